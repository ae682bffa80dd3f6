"""Loading a game, and the one path by which it is added or changed and then announced."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import sqlalchemy as sa

from ... import live, moment
from ...storage.database import Transaction, read, transaction
from ..errors import UnknownGameError, Why
from ..events import Changed, Finished, topic_of
from ..game import Game, Seat
from .rows import SELECT_GAMES, changing_columns, fixed_columns, game_from
from .tables import devices, games, seats

Action: TypeAlias = Callable[[Game, int], Game]  # given the game and the time
Alongside: TypeAlias = Callable[[Transaction, Game, Game], None]  # given it before and after

_SELECT = SELECT_GAMES.where(games.c.id == sa.bindparam("game_id"))
_INSERT = games.insert()
_UPDATE = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.revision == sa.bindparam("seen")
)


def load(game_id: str) -> Game:
    """The game as it stands now, even if the sweeper has yet to get to it."""
    while True:
        rows = read(_SELECT, {"game_id": game_id})
        if not rows:
            raise UnknownGameError(Why.NO_SUCH_GAME)
        game = game_from(rows[0])
        if (lapsed := game.lapsed(moment.now())) is game:
            return game
        if saved := _save(game, lapsed):
            return saved


def change(game_id: str, action: Action, tab: str = "", alongside: Alongside | None = None) -> Game:
    """One read and one conditional write. If another change came between them, start again.

    `alongside` makes further writes in the same transaction.
    """
    while True:
        game = load(game_id)
        if (changed := action(game, moment.now())) is game:
            return game
        if saved := _save(game, changed, tab, alongside):
            return saved


def add(within: Transaction, game: Game) -> Game:
    """Store a new game, and any new seats, in the caller's transaction."""
    one, two = (_stored(within, seat) for seat in game.seats)
    game = replace(game, seats=(one, two))
    values = fixed_columns(game) | changing_columns(game)
    live.hub().write(within, _INSERT, values, Changed(topic_of(game.id), game))
    return game


def _save(
    before: Game, after: Game, tab: str = "", alongside: Alongside | None = None
) -> Game | None:
    after = replace(after, revision=before.revision + 1)
    event = Finished if after.finished and not before.finished else Changed
    unchanged = {"game_id": before.id, "seen": before.revision}
    with transaction(row=before.id, one_statement=alongside is None) as within:
        if alongside:
            # Takes the row's lock, so that the further writes are made only by the winner.
            if not within.execute(_UPDATE, unchanged | {"revision": before.revision}).rowcount:
                return None
            alongside(within, before, after)
        values = changing_columns(after) | unchanged
        saved = live.hub().write(within, _UPDATE, values, event(topic_of(after.id), after, tab))
    return after if saved else None


def _stored(within: Transaction, seat: Seat) -> Seat:
    if seat.id is not None:
        return seat
    values = {"number": seat.number, "name": seat.name, "level": seat.level and seat.level.value}
    seat_id = within.execute(seats.insert().returning(seats.c.id), values).scalar_one()
    for visitor in seat.browsers:
        within.execute(devices.insert(), {"seat_id": seat_id, "visitor": visitor})
    return replace(seat, id=seat_id)
