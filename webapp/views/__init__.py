"""One blueprint per area. A view parses the request, calls one action and renders."""

from flask import Flask
from werkzeug.routing import BaseConverter

from ..games.models import ID_LENGTH
from . import analysis, game, home, lesson, puzzles, review, seats, site, stream
from .support import assets, compression, errors, limits, punctuation, security, templating, visitor


class GameId(BaseConverter):
    regex = f"[A-Za-z0-9]{{{ID_LENGTH}}}"


def init_app(app: Flask) -> None:
    app.url_map.converters["game"] = GameId
    for extension in (
        compression,
        security,
        punctuation,
        visitor,
        assets,
        limits,
        errors,
        templating,
    ):
        extension.init_app(app)
    for area in (home, game, seats, stream, review, analysis, puzzles, lesson, site):
        app.register_blueprint(area.bp)
