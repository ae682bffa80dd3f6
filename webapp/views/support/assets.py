"""Static files carry a hash of their content in the URL, and can then be cached for good."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request

from ...settings import ROOT


def init_app(app: Flask) -> None:
    app.url_defaults(_add_fingerprint)
    app.after_request(_cache_for_good)


@lru_cache(maxsize=64)
def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]


def _fingerprint(filename: str) -> str:
    if current_app.debug:
        _hash.cache_clear()
    return _hash(ROOT / "static" / filename)


def _add_fingerprint(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = _fingerprint(values["filename"])


def _cache_for_good(response: Response) -> Response:
    served = request.endpoint == "static" and response.status_code in (200, 304)
    # Mid-deploy, an old instance may be asked for a new fingerprint; that must not stick.
    if served and request.args.get("v") == _fingerprint((request.view_args or {})["filename"]):
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
