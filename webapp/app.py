import os
from collections.abc import Mapping

from flask import Flask

from . import games, views
from .settings import ROOT, read_settings


def create_app(environ: Mapping[str, str] = os.environ) -> Flask:
    settings = read_settings(environ)
    instance = str(settings["QUARTO_INSTANCE"])
    app = Flask(__name__, root_path=str(ROOT), instance_path=instance, static_folder=None)
    app.config.update(settings)
    games.init_app(app)
    views.init_app(app)
    return app
