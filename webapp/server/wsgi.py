"""One whole request in, one whole reply out: the part of serving that needs a thread."""

import io
import logging
import sys
import time
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from uvicorn._types import HTTPScope

from ..views.streaming import FEED, Feed

log = logging.getLogger("quarto.access")


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""
    feed: Feed | None = None  # the rest of the body, which whoever sends it must close


class _Name(bytes):
    """uvicorn would lower-case a header's name, and scripts that grep for `Location` would miss."""

    def lower(self) -> bytes:
        return self


class _LengthName(_Name):
    """The one that uvicorn has to recognise."""

    __hash__ = bytes.__hash__

    def __eq__(self, other: object) -> bool:
        return other == b"content-length"


@cache
def _name(text: str) -> bytes:
    return (_LengthName if text == "Content-Length" else _Name)(text.encode())


def refusal(status: int, why: str) -> Reply:
    headers = [(b"Content-Type", b"text/plain"), (b"Content-Length", b"%d" % len(why))]
    return Reply(status, headers + [(b"Retry-After", b"3")] * (status == 503), why.encode())


def environment(scope: HTTPScope, body: bytes, length: int) -> WSGIEnvironment:
    host, port = scope["server"] or ("localhost", None)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"], "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 80),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stdout,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        # X_Real_IP would pass a proxy as another header, and read here as X-Real-IP.
        if b"_" in name or name in (b"content-length", b"transfer-encoding"):
            continue
        key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
        key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{text}" if key in environ else text
    return environ


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    began, path = time.monotonic(), environ["PATH_INFO"]
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], _: object = None) -> None:
        # uvicorn writes a Date of its own.
        encoded = [(_name(k), v.encode("latin-1")) for k, v in headers if k != "Date"]
        started[:] = int(status[:3]), encoded

    parts = app(environ, start_response)  # type: ignore[arg-type]
    status, headers = started
    if (feed := environ.get(FEED)) and status == 200 and environ["REQUEST_METHOD"] != "HEAD":
        reply = Reply(status, headers, feed=feed)
    else:
        try:
            reply = Reply(status, headers, b"".join(parts))
        finally:
            if hasattr(parts, "close"):
                parts.close()
            if feed:  # a later error may have replaced its response
                feed.close()
    milliseconds = 1000 * (time.monotonic() - began)
    log.info('"%s %s" %d %dms', environ["REQUEST_METHOD"], path, status, milliseconds)
    return reply
