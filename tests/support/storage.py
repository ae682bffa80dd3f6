from contextlib import contextmanager

import sqlalchemy as sa

from webapp.games.database import db


@contextmanager
def statements(app):
    """Collects each statement that the app sends to its database, with its parameters."""
    sent = []

    def note(_connection, _cursor, statement, parameters, *_):
        sent.append((statement, parameters))

    with app.app_context():
        engine = db.engine
    sa.event.listen(engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        sa.event.remove(engine, "before_cursor_execute", note)
