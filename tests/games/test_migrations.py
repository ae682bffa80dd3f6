"""Games stored by a release must open whole in every later one.

Each file in tests/data/releases holds the rows that a release wrote, under the revision of its
schema, and what those games then looked like. They are never edited; a new schema adds a file.
"""

import json
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.support.people import Person
from webapp.games import clock, database
from webapp.games.database import db

RELEASES = sorted((Path(__file__).parents[1] / "data" / "releases").glob("*.json"))


def test_the_migrations_build_the_schema_of_the_models_and_it_has_a_fixture(app):
    with app.app_context(), db.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, db.metadata) == []
        assert context.get_current_revision() == RELEASES[-1].stem
        if database.is_sqlite():
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(path, make_app, database_url, monkeypatch):
    release = json.loads(path.read_text(encoding="utf-8"))
    monkeypatch.setattr(clock, "now", lambda: release["now"])
    app = make_app(upgrade=False, DATABASE_URL=database_url)
    with app.app_context():
        database.upgrade(path.stem)
        with db.engine.begin() as connection:
            for name, rows in release["tables"].items():
                table = sa.Table(name, sa.MetaData(), autoload_with=connection)
                for row in rows:
                    connection.execute(
                        table.insert(), {k: v for k, v in row.items() if v is not None}
                    )
        database.upgrade()

    people = {name: Person(app, cookie) for name, cookie in release["cookies"].items()}
    for game, state in release["games"].items():
        assert state.items() <= people["alice"].state(game).items()
    for name, page, text in release["pages"]:
        assert text in people[name].read(page)
    for name, game, action, fields in release["posts"]:
        assert people[name].post(game, action, **fields).status_code == 303
