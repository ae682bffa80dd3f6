"""gzip for pages, fragments and static text: small hosts add none of their own."""

import zlib

from flask import Flask, Response, request

_TEXT = ("text/", "image/svg+xml", "application/json", "application/javascript")
_WORTHWHILE_BYTES = 300


def init_app(app: Flask) -> None:
    app.after_request(_compress)


def _compress(response: Response) -> Response:
    if response.is_streamed or not (response.mimetype or "").startswith(_TEXT):
        return response
    response.vary.add("Accept-Encoding")
    data = response.get_data()
    if len(data) >= _WORTHWHILE_BYTES and request.accept_encodings["gzip"]:
        response.set_data(zlib.compress(data, level=5, wbits=16 + zlib.MAX_WBITS))
        response.content_encoding = "gzip"
        if etag := response.get_etag()[0]:
            response.set_etag(etag, weak=True)
    return response
