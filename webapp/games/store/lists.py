"""Finding games: a visitor's, and those with something due."""

import sqlalchemy as sa

from ...storage.database import read, transaction
from ..game import UNSCORED, Game, Opponent
from .rows import SELECT_GAMES, game_from
from .tables import devices, games

_OPEN = games.c.ending.is_(None)
_SCORED = games.c.ending.not_in([ending.value for ending in UNSCORED])


def games_of(visitor: str, *, finished: bool, limit: int) -> list[Game]:
    """The visitor's finished or unfinished games, latest first."""
    query = SELECT_GAMES.where(_held_by(visitor), _SCORED if finished else _OPEN)
    return list(map(game_from, read(query.order_by(games.c.updated_at.desc()).limit(limit))))


def count_open(visitor: str) -> int:
    [(count,)] = read(sa.select(sa.func.count(games.c.id)).where(_held_by(visitor), _OPEN))
    return int(count)


def soonest_due(*, against_computer: bool, limit: int) -> list[tuple[str, int]]:
    """Ids and deadlines. A game against the computer has no clock, so its deadline is a reply."""
    kind = games.c.opponent == Opponent.COMPUTER.value
    query = sa.select(games.c.id, games.c.due_at).where(
        games.c.due_at.is_not(None), kind if against_computer else ~kind
    )
    return [(game_id, at) for game_id, at in read(query.order_by(games.c.due_at).limit(limit))]


def clear_due(game: Game) -> None:
    unchanged = (games.c.id == game.id) & (games.c.revision == game.revision)
    with transaction(one_statement=True) as within:
        within.execute(games.update().where(unchanged).values(due_at=None))


def ping() -> None:
    read(sa.select(games.c.id).limit(1))


def _held_by(visitor: str) -> sa.ColumnElement[bool]:
    held = sa.select(devices.c.seat_id).where(devices.c.visitor == visitor)
    mine = games.alias()
    by_seat = (
        sa.select(mine.c.id).where(seat.in_(held))
        for seat in (mine.c.seat_one_id, mine.c.seat_two_id)
    )
    return games.c.id.in_(sa.union_all(*by_seat))
