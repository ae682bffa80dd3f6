"""Events by topic, their relay between instances, who is present, and deadlines."""

from flask import Flask, current_app

from ..storage.database import db, is_sqlite
from . import outbox as outbox  # its table is in the schema on both databases
from .hub import Hub
from .presence import Presence
from .sweeper import Sweeper


def init_app(app: Flask) -> None:
    with app.app_context():
        if is_sqlite():
            made = Hub()
        else:
            from .relay import Relay  # spares SQLite sites the memory of psycopg

            made = Relay(app, db.engine)
    sweeping = Sweeper(app, made)
    app.extensions.update(hub=made, sweeper=sweeping, presence=Presence(made, sweeping))


def hub() -> Hub:
    found: Hub = current_app.extensions["hub"]
    return found


def sweeper() -> Sweeper:
    found: Sweeper = current_app.extensions["sweeper"]
    return found


def presence() -> Presence:
    found: Presence = current_app.extensions["presence"]
    return found
