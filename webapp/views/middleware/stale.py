"""A tab left open across an upgrade has the old styles and scripts, so it is told to reload."""

from flask import Flask, Response, request

from ..stage import wants_fragment
from .assets import build


def init_app(app: Flask) -> None:
    app.after_request(_reload_if_stale)


def _reload_if_stale(response: Response) -> Response:
    """Whatever it asked for has been done by now."""
    if not (wants_fragment() and _is_stale()) or response.status_code >= 500:
        return response
    response.close()
    url = response.headers.get("HX-Redirect") or response.headers.get("HX-Push-Url")
    return Response(status=204, headers={"HX-Redirect": url} if url else {"HX-Refresh": "true"})


def _is_stale() -> bool:
    if (loaded := request.environ.get("HTTP_QUARTO_BUILD")) is not None:
        return bool(loaded != build())
    # The first release's pages name no build. Like any page, and unlike a script, they refer.
    return "HTTP_REFERER" in request.environ
