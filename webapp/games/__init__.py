"""Stored games: their models, the actions that change them, and news of those changes."""

from flask import Flask

from . import database, live


def init_app(app: Flask) -> None:
    database.init_app(app)
    live.init_app(app)
