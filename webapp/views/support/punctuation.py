"""A link that took the end of its sentence with it still leads where it was meant to."""

from urllib.parse import quote, unquote

from flask import Flask, Response, current_app, request

from .stage import go_to

_PUNCTUATION = "/.,;:!?)]}>\"'`*_~|\\ …”“’‘»«›。、，；：！？）」』】"  # noqa: RUF001

# A board ends in dots, and a typed move is for its own reader to judge.
_FREE_TEXT = ("board=", "move=")


def init_app(app: Flask) -> None:
    app.before_request(_mend)


def trimmed(link: str) -> str:
    return link.strip().rstrip(_PUNCTUATION)


def _mend() -> Response | None:
    if request.method not in ("GET", "HEAD"):
        return None
    query = request.query_string.decode(errors="replace")
    *fields, last = query.split("&")
    typed = unquote(last)
    meant = typed if last.startswith(_FREE_TEXT) else trimmed(typed)
    path = trimmed(request.path) or "/"
    if (path, meant) == (request.path, typed) or not current_app.url_map.bind("").test(path):
        return None
    query = "&".join([*(quote(field, safe="%=+") for field in fields), quote(meant, safe="=+")])
    return go_to(f"{request.script_root}{quote(path)}?{query}".rstrip("?&"))
