"""Which puzzles a visitor has solved."""

from contextlib import suppress

import sqlalchemy as sa

from ..storage.database import db, read, transaction

solved_puzzles = sa.Table(
    "solved_puzzles",
    db.metadata,
    sa.Column("visitor", sa.String(64), primary_key=True),
    sa.Column("puzzle_id", sa.String(16), primary_key=True),
)


def solved_by(visitor: str) -> set[str]:
    query = sa.select(solved_puzzles.c.puzzle_id).where(solved_puzzles.c.visitor == visitor)
    return {puzzle_id for (puzzle_id,) in read(query)}


def mark_solved(visitor: str, puzzle_id: str) -> None:
    with suppress(sa.exc.IntegrityError), transaction(one_statement=True) as within:
        within.execute(solved_puzzles.insert(), {"visitor": visitor, "puzzle_id": puzzle_id})
