"""Removing old games, which happens only when the host asks."""

import sqlalchemy as sa

from . import clock
from .database import db
from .models import INVITE_LIFE, Game, Seat, Status
from .store import writing


def prune(days: int, *, unfinished: bool, dry_run: bool) -> int:
    """Remove the games untouched for so many days, and say how many those are."""
    old = Game.updated_at < clock.now() - days * clock.DAY
    if not unfinished:
        old &= (Game.status == Status.FINISHED) | (
            (Game.status == Status.WAITING) & (Game.created_at < clock.now() - INVITE_LIFE)
        )
    with writing():
        count = db.session.scalars(sa.select(sa.func.count(Game.id)).where(old)).one()
        if not dry_run:
            db.session.execute(sa.delete(Game).where(old))
            db.session.execute(
                sa.delete(Seat).where(
                    ~sa.exists().where(Game.seat_one_id == Seat.id),
                    ~sa.exists().where(Game.seat_two_id == Seat.id),
                )
            )
    return count
