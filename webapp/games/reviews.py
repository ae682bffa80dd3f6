"""A finished game's review, worked out once and kept with the game."""

import time
from contextlib import suppress

import sqlalchemy as sa

from ..engine.pool import BusyError, pool
from ..engine.review import Review, Verdict, judge
from .database import db
from .errors import ConflictError
from .models import Game
from .store import writing


def review(game: Game, wait: float) -> Review:
    """As much of the review as is stored, or can be added within `wait` seconds."""
    if not game.finished:
        raise ConflictError("A game can be reviewed once it is over.")
    if game.called_off:
        raise ConflictError("This game was never played, so there is nothing to review.")
    record = game.record
    stored = game.review or [None] * len(record.moves)
    verdicts = [entry and Verdict.from_json(entry) for entry in stored]
    deadline = time.monotonic() + wait
    # Backwards: late positions are quick, and they fill the table for the early ones.
    missing = [ply for ply in reversed(range(len(verdicts))) if verdicts[ply] is None]
    with suppress(BusyError):
        for ply in missing:
            verdicts[ply] = pool.analyse(
                judge, record.positions[ply], record.moves[ply], wait=deadline - time.monotonic()
            )
    if verdicts.count(None) < len(missing):
        with writing():
            db.session.execute(
                sa.update(Game)
                .where(Game.id == game.id, Game.version == game.version)
                .values(review=[verdict and verdict.to_json() for verdict in verdicts])
            )
    return Review(record, tuple(verdicts))
