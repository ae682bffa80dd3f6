"""Saving what an action did to a game's seats."""

import sqlalchemy as sa

from ...storage.database import Transaction
from ..errors import ConflictError, Why
from ..game import Game
from .tables import devices, seats

BROWSERS_PER_SEAT = 10


def save_seats(within: Transaction, before: Game, after: Game) -> None:
    for old, new in zip(before.seats, after.seats, strict=True):
        if old == new:
            continue
        # A seat is shared with rematches, so its own lock and a fresh look settle who fits in it.
        changes = {"link_hash": new.link_hash} if new.link_hash != old.link_hash else {}
        within.execute(seats.update().where(seats.c.id == new.id), {"name": new.name, **changes})
        held = sa.select(devices.c.visitor).where(devices.c.seat_id == new.id)
        browsers = set(within.execute(held).scalars())
        for visitor in new.browsers - browsers:
            if len(browsers) >= BROWSERS_PER_SEAT:
                raise ConflictError(Why.SEAT_FULL, limit=BROWSERS_PER_SEAT)
            within.execute(devices.insert(), {"seat_id": new.id, "visitor": visitor})
