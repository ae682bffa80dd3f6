"""Which puzzles a visitor has solved."""

from contextlib import suppress

import sqlalchemy as sa

from .database import db
from .models import SolvedPuzzle
from .store import writing


def solved_by(visitor: str) -> set[str]:
    query = sa.select(SolvedPuzzle.puzzle_id).where(SolvedPuzzle.visitor == visitor)
    with db.session():
        return set(db.session.scalars(query))


def mark_solved(visitor: str, puzzle_id: str) -> None:
    with suppress(sa.exc.IntegrityError), writing():
        db.session.add(SolvedPuzzle(visitor=visitor, puzzle_id=puzzle_id))
