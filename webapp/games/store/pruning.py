"""Removing old games, which happens only when the host asks."""

import sqlalchemy as sa

from ... import moment
from ...storage.database import transaction
from ..game import INVITE_LIFE, Ending, Status
from .tables import games, seats


def prune(days: int, *, unfinished: bool, dry_run: bool) -> int:
    """Remove the games untouched for so many days, and say how many those are."""
    now = moment.now()
    cutoff = now - days * moment.DAY
    # Nobody touched an invite when it expired.
    dead_invite = (games.c.ending == Ending.EXPIRED.value) | (
        (games.c.status == Status.WAITING.value) & (games.c.created_at < now - INVITE_LIFE)
    )
    ripe = sa.true() if unfinished else games.c.status == Status.FINISHED.value
    old = (ripe & (games.c.updated_at < cutoff)) | (dead_invite & (games.c.created_at < cutoff))
    with transaction() as within:
        within.lift_time_limit()
        count: int = within.execute(sa.select(sa.func.count(games.c.id)).where(old)).scalar_one()
        if not dry_run:
            within.execute(games.delete().where(old))
            within.execute(
                seats.delete().where(
                    ~sa.exists().where(games.c.seat_one_id == seats.c.id),
                    ~sa.exists().where(games.c.seat_two_id == seats.c.id),
                )
            )
    return count
