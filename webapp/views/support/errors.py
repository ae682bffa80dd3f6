"""Every failure becomes a sentence: as a page, or as JSON for scripts and htmx."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from werkzeug.exceptions import BadHost, HTTPException, ServiceUnavailable

from ...engine.book import BookError
from ...engine.pool import BusyError
from ...games.database import UNAVAILABLE
from ...games.errors import ConflictError, GameError, NotYoursError, UnknownGameError
from ...rules import IllegalMoveError, RulesError
from ...settings import MAX_BODY_BYTES
from .stage import wants_fragment

REFUSALS = (GameError, RulesError)

_STATUS = {UnknownGameError: 404, NotYoursError: 403, ConflictError: 409, IllegalMoveError: 409}
_WORDING = {
    404: "There is nothing at this address. Check that the whole link was copied.",
    405: "This address cannot be opened that way.",
    413: f"That is too much to send: the limit is {MAX_BODY_BYTES // 1024} KB.",
    500: "Something went wrong on our side. Your games are safe.",
}


def init_app(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(BusyError, _busy)
    app.register_error_handler(BookError, _broken_book)
    for refusal in REFUSALS:
        app.register_error_handler(refusal, refused)
    for outage in UNAVAILABLE:
        app.register_error_handler(outage, _database_down)


def status_of(refusal: Exception) -> int:
    return _STATUS.get(type(refusal), 400)


def refused(error: Exception) -> Response:
    return _respond(status_of(error), str(error))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, BadHost):  # no page can be drawn, since no link can be built
        return Response("The Host header is not a valid name.", status, mimetype="text/plain")
    response = _respond(status, _WORDING.get(status, str(error.description)))
    response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
    if status == 503 and request.method == "GET":
        response.headers["Refresh"] = response.headers["Retry-After"]
    return response


def _busy(_error: BusyError) -> Response:
    return _http_error(ServiceUnavailable("The engine is busy, retrying…", retry_after=1))


def _broken_book(error: BookError) -> Response:
    current_app.logger.error("%s", error)
    message = "The opening book on this server is missing or damaged. Its host needs to reinstall."
    return _http_error(ServiceUnavailable(message, retry_after=60))


def _database_down(error: Exception) -> Response:
    current_app.logger.error("The database is unavailable: %s", getattr(error, "orig", error))
    message = "Games cannot be loaded or saved just now. Nothing is lost: try again in a moment."
    return _http_error(ServiceUnavailable(message, retry_after=3))


def _respond(status: int, message: str) -> Response:
    if wants_fragment() or request.path.endswith((".json", "/healthz")):
        return make_response(jsonify(error=message), status)
    return make_response(render_template("error.html", status=status, message=message), status)
