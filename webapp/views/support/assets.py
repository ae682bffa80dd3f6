"""The shipped static files, read once. A request picks from that list, and never names a path.

A file's URL carries a hash of its content, so it can be cached for good.
"""

import hashlib
import mimetypes
from functools import cache
from typing import Any, NamedTuple

from flask import Flask, Response, current_app, request
from werkzeug.routing import BaseConverter, ValidationError

from ...settings import ROOT

_FOLDER = ROOT / "static"
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's can be wrong about scripts


class Asset(NamedTuple):
    content: bytes
    fingerprint: str

    @classmethod
    def of(cls, content: bytes) -> "Asset":
        return cls(content, hashlib.sha256(content).hexdigest()[:10])


@cache
def shipped() -> dict[str, Asset]:
    files = (path for path in sorted(_FOLDER.rglob("*")) if path.is_file())
    return {path.relative_to(_FOLDER).as_posix(): Asset.of(path.read_bytes()) for path in files}


class _Name(BaseConverter):
    regex = ".+"
    part_isolating = False

    def to_python(self, value: str) -> str:
        if value not in shipped():
            raise ValidationError
        return value


def init_app(app: Flask) -> None:
    app.url_map.converters["asset"] = _Name
    app.add_url_rule("/static/<asset:filename>", "static", _serve)
    app.url_defaults(_add_fingerprint)


def _add_fingerprint(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        if current_app.debug:
            shipped.cache_clear()
        values["v"] = shipped()[values["filename"]].fingerprint


def _serve(filename: str) -> Response:
    asset = shipped()[filename]
    response = Response(asset.content, mimetype=_TYPES.guess_type(filename)[0] or "text/plain")
    # Mid-deploy, an old instance may be asked for a new fingerprint; that must not stick.
    current = request.args.get("v") == asset.fingerprint
    response.headers["Cache-Control"] = (
        "public, max-age=31536000, immutable" if current else "no-cache"
    )
    response.set_etag(asset.fingerprint)
    response.make_conditional(request)
    return response
