"""The hub that suits the app's database."""

from flask import Flask, current_app

from .database import db, is_sqlite
from .hub import Hub


def init_app(app: Flask) -> None:
    with app.app_context():
        if is_sqlite():
            app.extensions["hub"] = Hub()
        else:
            from .relay import Relay  # spares SQLite sites the memory of psycopg

            app.extensions["hub"] = Relay(db.engine)


def hub() -> Hub:
    found: Hub = current_app.extensions["hub"]
    return found
