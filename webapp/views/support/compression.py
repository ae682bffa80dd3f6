"""gzip for pages, fragments, static text and event streams: small hosts add none of their own."""

import struct
import zlib
from collections.abc import Generator, Iterable

from flask import Flask, Response, request

_TEXT = ("text/", "image/svg+xml", "application/json", "application/javascript")
_WORTHWHILE_BYTES = 500
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


def init_app(app: Flask) -> None:
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    if not (response.mimetype or "").startswith(_TEXT) or response.status_code in (206, 304):
        return response
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return response
    if response.mimetype == "text/event-stream":
        source = Response(response.response)
        response.response = _gzip(source.iter_encoded())
        response.call_on_close(source.close)
    elif (response.content_length or 0) >= _WORTHWHILE_BYTES:
        response.direct_passthrough = False
        response.set_data(b"".join(_gzip([response.get_data()])))
        if etag := response.get_etag()[0]:
            response.set_etag(etag, weak=True)
    else:
        return response
    response.content_encoding = "gzip"
    return response


def _gzip(parts: Iterable[bytes]) -> Generator[bytes, None, None]:
    """One gzip stream whose parts are packed apart, so an idle stream holds no compressor."""
    checksum = size = 0
    yield _GZIP_HEADER
    for part in parts:
        checksum, size = zlib.crc32(part, checksum), size + len(part)
        yield _deflate(part)
    yield _LAST_BLOCK + struct.pack("<II", checksum, size % 2**32)


def _deflate(data: bytes) -> bytes:
    packer = zlib.compressobj(wbits=-13, memLevel=5)
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)
