"""The connection to SQLite or PostgreSQL. A statement commits by itself, outside `transaction`."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy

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

_PATIENCE_SECONDS = 5

# SQLite makes a waiting writer sleep and poll; a lock hands over at once.
_sqlite_writer = threading.Lock()

db = SQLAlchemy(
    metadata=sa.MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
)


def init_app(app: Flask) -> None:
    sqlite = app.config["SQLALCHEMY_DATABASE_URI"].startswith("sqlite")
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "pool_size": 6,
        "max_overflow": 0,
        "pool_timeout": _PATIENCE_SECONDS,
        "pool_pre_ping": not sqlite,
        "connect_args": {"timeout": _PATIENCE_SECONDS} if sqlite else POSTGRES_TIMEOUTS,
    }
    db.init_app(app)
    if sqlite:
        with app.app_context():
            sa.event.listen(db.engine, "connect", _configure_sqlite)


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def read(query: sa.Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
    """A query's rows. No connection is kept, so the caller is free to wait."""
    with db.engine.connect() as connection:
        return connection.execute(query, values).all()


@dataclass
class Transaction:
    connection: sa.Connection
    after_commit: list[Callable[[], None]] = field(default_factory=list)

    def execute(self, statement: sa.Executable, values: Any = None) -> sa.CursorResult[Any]:
        return self.connection.execute(statement, values)


@contextmanager
def transaction(*, one_statement: bool = False) -> Iterator[Transaction]:
    """Committed if the block ends well, otherwise rolled back.

    One statement is atomic by itself, which saves the round trips for BEGIN and COMMIT.
    """
    with _turn_to_write(), db.engine.begin() as connection:
        if not one_statement:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite() else "BEGIN")
        yield (opened := Transaction(connection))
    for callback in opened.after_commit:
        callback()


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if not is_sqlite():
        yield
        return
    if not _sqlite_writer.acquire(timeout=_PATIENCE_SECONDS):
        raise sa.exc.TimeoutError("SQLite is locked")
    try:
        yield
    finally:
        _sqlite_writer.release()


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
