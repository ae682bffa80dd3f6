"""The connection to SQLite or PostgreSQL, and the migrations that run on it."""

import sqlite3
import time
from enum import StrEnum
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from flask import Flask
from flask_migrate import Migrate
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, registry

from ..rules import Player
from ..settings import PACKAGE

# What either database raises when it is down, full, read-only or out of connections.
UNAVAILABLE = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
)

POSTGRES_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 30,
}

_MIGRATIONS = PACKAGE / "migrations"
_PATIENCE_SECONDS = 5
_MIGRATION_LOCK = int.from_bytes(b"quarto")


class PlayerNumber(sa.TypeDecorator[Player]):
    impl = sa.SmallInteger
    cache_ok = True

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> Player | None:
        return None if value is None else Player(value)


class Model(DeclarativeBase):
    registry = registry(
        metadata=sa.MetaData(
            naming_convention={
                "ix": "ix_%(column_0_label)s",
                "fk": "fk_%(table_name)s_%(column_0_name)s",
                "pk": "pk_%(table_name)s",
            }
        ),
        type_annotation_map={
            Player: PlayerNumber,
            # Plain text, so that a new level or rule set needs no migration.
            StrEnum: sa.Enum(
                StrEnum,
                native_enum=False,
                length=20,
                values_callable=lambda members: [member.value for member in members],
            ),
        },
    )


db = SQLAlchemy(model_class=Model, session_options={"expire_on_commit": False, "autoflush": False})
migrate = Migrate(db=db, directory=str(_MIGRATIONS))


def init_app(app: Flask) -> None:
    sqlite = app.config["SQLALCHEMY_DATABASE_URI"].startswith("sqlite")
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "hide_parameters": True,
        "pool_size": 6,
        "max_overflow": 0,
        "pool_timeout": _PATIENCE_SECONDS,
        "pool_pre_ping": not sqlite,
        "connect_args": {"timeout": _PATIENCE_SECONDS} if sqlite else POSTGRES_TIMEOUTS,
    }
    db.init_app(app)
    migrate.init_app(app)
    if sqlite:
        with app.app_context():
            sa.event.listen(db.engine, "connect", _configure_sqlite)


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    # Switching a new file to WAL fails at once, not after the timeout, if another process has it.
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def upgrade(revision: str = "head") -> None:
    """Bring the schema up to date in one transaction. A second instance waits its turn."""
    with db.engine.begin() as connection:
        if is_sqlite():
            # Altering a table in SQLite drops and remakes it, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config = Config(_MIGRATIONS / "alembic.ini", attributes={"connection": connection})
        command.upgrade(config, revision)
    db.engine.dispose()
