"""Telling browsers apart, without accounts: a random cookie, of which only a hash is stored."""

import re
from datetime import timedelta

from flask import Flask, Response, g, request

from ...games.errors import InputError
from ...games.seats import hashed, new_secret

COOKIE = "visitor"
_LIFE = timedelta(days=400)  # the longest that browsers allow


def init_app(app: Flask) -> None:
    app.after_request(_renew)


def _sent() -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else None


def current() -> str:
    if "visitor_secret" not in g:
        g.visitor_secret = _sent() or new_secret()
    return hashed(g.visitor_secret)


def require_cookie() -> None:
    """Refuse to seat a browser that could not be recognised afterwards."""
    if not _sent():
        current()
        raise InputError(
            "Your browser is blocking cookies, so it could not keep your seat."
            " Allow cookies for this site, or open the link in another browser, and try again."
        )


def _renew(response: Response) -> Response:
    # A cross-site request comes without the cookie; answering with a new one would unseat people.
    foreign = (
        request.headers.get("Sec-Fetch-Site") == "cross-site"
        and request.headers.get("Sec-Fetch-Dest") != "document"
    )
    if "visitor_secret" in g and not foreign and "HX-Request" not in request.headers:
        response.set_cookie(
            COOKIE, g.visitor_secret, _LIFE, httponly=True, samesite="Lax", secure=request.is_secure
        )
    return response
