"""Telling browsers apart, without accounts: a random cookie, of which only a hash is stored."""

import re
from datetime import timedelta

from flask import Flask, Response, g, request

from ...people.secrets import hashed, new_secret
from ...refusal import Refusal
from ..stage import wants_fragment
from ..text.refusals import BadForm

COOKIE = "visitor"
_LIFE = timedelta(days=400)  # the longest that browsers allow


def init_app(app: Flask) -> None:
    app.after_request(_renew)


def _sent() -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if re.fullmatch("[0-9a-f]{32}", secret) else None


def _secret() -> str:
    secret: str = g.setdefault("visitor_secret", _sent() or new_secret())
    return secret


def current() -> str:
    return hashed(_secret())


def require_cookie() -> None:
    """Refuse to seat a browser that could not be recognised afterwards."""
    if not _sent():
        raise Refusal(BadForm.NO_COOKIE)


def remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, _LIFE, httponly=True, samesite="Lax", secure=request.is_secure)


def _renew(response: Response) -> Response:
    """Every page sets the cookie, and so does a fragment when it is missing."""
    # A refused cross-site post comes without the cookie; a new one would unseat its owner.
    is_page = response.mimetype == "text/html" and response.status_code != 403
    if is_page and not (wants_fragment() and _sent()):
        remember(response, COOKIE, _secret())
    return response
