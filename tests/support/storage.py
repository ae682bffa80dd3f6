import threading
from contextlib import contextmanager

import sqlalchemy as sa

from webapp.games.store.rows import SELECT_GAMES, game_from
from webapp.games.store.tables import games
from webapp.storage.database import db, read


@contextmanager
def statements(app):
    """Collects each statement that this thread sends to the database, with its parameters."""
    sent, own = [], threading.current_thread()

    def note(_connection, _cursor, statement, parameters, *_):
        if threading.current_thread() is own:
            sent.append((statement, parameters))

    with app.app_context():
        engine = db.engine
    sa.event.listen(engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        sa.event.remove(engine, "before_cursor_execute", note)


def stored(app, path):
    """The game at a path, as its row has it: unlike a request, this ends and moves nothing."""
    with app.app_context():
        [row] = read(SELECT_GAMES.where(games.c.id == path.removeprefix("/g/")))
    return game_from(row)
