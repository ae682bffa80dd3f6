from alembic import context
from sqlalchemy import Connection

from webapp.games import models
from webapp.games.database import db


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=models.Game.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


# At start-up the connection comes locked from `upgrade`; `flask db` brings none.
if locked := context.config.attributes.get("connection"):
    run(locked)
else:
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.commit()
        run(connection)
