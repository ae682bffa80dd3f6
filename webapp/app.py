import os
from collections.abc import Mapping

from flask import Flask

from . import live
from .games import computer, timekeeper
from .settings import ROOT, read_settings
from .storage import database, schema
from .views import middleware, site, templating
from .views.analysis import routes as analysis
from .views.exercise import routes as exercise
from .views.game import audience, seats
from .views.game import routes as game
from .views.home import routes as home
from .views.lesson import routes as lesson
from .views.review import routes as review


def create_app(environ: Mapping[str, str] = os.environ) -> Flask:
    settings = read_settings(environ)
    instance = str(settings["QUARTO_INSTANCE"])
    app = Flask(__name__, root_path=str(ROOT), instance_path=instance, static_folder=None)
    app.config.update(settings)
    for part in (database, schema.migrate, live, computer, timekeeper, middleware, templating):
        part.init_app(app)
    for area in (home, game, seats, audience, review, analysis, exercise, lesson, site):
        app.register_blueprint(area.bp)
    return app
