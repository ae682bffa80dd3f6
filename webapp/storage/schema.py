"""Bringing a database up to date, at start-up or through `flask db`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from flask_migrate import Migrate

from .database import Transaction, db, is_sqlite

_FOLDER = Path(__file__).with_name("migrations")
_LOCK = int.from_bytes(b"quarto")

migrate = Migrate(db=db, directory=str(_FOLDER))


def upgrade(revision: str = "head") -> None:
    command.upgrade(Config(_FOLDER / "alembic.ini"), revision)


@contextmanager
def migrating() -> Iterator[sa.Connection]:
    """One transaction for all the migrations. A second instance waits its turn."""
    with db.engine.begin() as connection:
        Transaction(connection).lift_time_limit()
        if is_sqlite():
            # Altering a table in SQLite drops and remakes it, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
        yield connection
    db.engine.dispose()  # the others may remember the old tables
