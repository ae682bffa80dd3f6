"""gzip for pages, fragments and static text: small hosts add none of their own."""

import zlib
from functools import lru_cache

from flask import Flask, Response, request

_TEXT = ("text/", "image/svg+xml", "application/json", "application/javascript")
_WORTHWHILE_BYTES = 300
_GZIP = 16


def init_app(app: Flask) -> None:
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    if response.is_streamed or not (response.mimetype or "").startswith(_TEXT):
        return response
    response.headers["Vary"] = ", ".join([*response.headers.getlist("Vary"), "Accept-Encoding"])
    data = response.get_data()
    if len(data) >= _WORTHWHILE_BYTES and request.accept_encodings["gzip"]:
        etag = response.get_etag()[0]  # only a static file has one
        response.set_data(_packed_once(data) if etag else _packed(data))
        response.content_encoding = "gzip"
        if etag:
            response.set_etag(etag, weak=True)
    return response


def _packed(data: bytes) -> bytes:
    """A window and tables that suit a page: clearing zlib's usual ones takes as long as packing."""
    packer = zlib.compressobj(level=5, wbits=_GZIP + 14, memLevel=5)
    return packer.compress(data) + packer.flush()


@lru_cache(maxsize=256)
def _packed_once(data: bytes) -> bytes:
    return zlib.compress(data, level=9, wbits=_GZIP + zlib.MAX_WBITS)
