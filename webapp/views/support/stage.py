"""The stage is the part of a page that htmx swaps. One URL gives it alone or in its page."""

from typing import Any

from flask import Response, make_response, redirect, render_template, request


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers


def render_stage(area: str, status: int = 200, **context: Any) -> Response:
    template = "_stage.html" if wants_fragment() else "page.html"
    response = make_response(render_template(f"{area}/{template}", **context), status)
    response.vary.add("HX-Request")
    return response


def go_to(url: str) -> Response:
    """Load a whole page, whether or not htmx is asking."""
    if wants_fragment():
        return Response(status=204, headers={"HX-Redirect": url})
    return make_response(redirect(url, 303))
