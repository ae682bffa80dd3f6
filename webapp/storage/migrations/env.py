from alembic import context

from webapp.storage.database import db
from webapp.storage.schema import migrating

with migrating() as connection:
    context.configure(connection, target_metadata=db.metadata, render_as_batch=True)
    context.run_migrations()
