"""Between a `Game` and its row."""

from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from ...engine.levels import Level
from ...rules import CELLS, PIECES, Move, Pick, Place, Player, Position, Record, Rules
from ...rules.notation import parse_move, parse_position
from ..events import deadline_of
from ..game import Ending, Game, Opponent, Seat, Status
from ..values.clock import Clock, Pace
from ..values.help import Help
from ..values.offers import Answer, Offer, Offers, Proposal
from ..values.score import Score
from .tables import devices, games, seats

_ALL_MOVES: list[Move] = [*map(Pick, PIECES), *map(Place, CELLS)]
_MOVES = {str(move): move for move in _ALL_MOVES}

_one, _two = seats.alias("one"), seats.alias("two")


def _seat_columns(seat: sa.FromClause) -> list[sa.ColumnElement[Any]]:
    browsers = sa.select(sa.func.aggregate_strings(devices.c.visitor, " "))
    held_by = browsers.where(devices.c.seat_id == seat.c.id).scalar_subquery()
    return [seat.c.id, seat.c.number, seat.c.name, seat.c.level, seat.c.link_hash, held_by]


# One row for each game, however many browsers its seats have.
SELECT_GAMES = (
    sa.select(games, *_seat_columns(_one), *_seat_columns(_two))
    .join(_one, _one.c.id == games.c.seat_one_id)
    .join(_two, _two.c.id == games.c.seat_two_id)
)


def game_from(row: Any) -> Game:
    moves = tuple(_MOVES.get(move) or parse_move(move) for move in row.moves.split())
    clock = row.clock
    return Game(
        id=row.id,
        opponent=Opponent(row.opponent),
        record=Record(_start(row.start, row.rules), moves),
        seats=(_seat(*row[-12:-6]), _seat(*row[-6:])),
        status=Status(row.status),
        created_at=row.created_at,
        updated_at=row.updated_at,
        ending=row.ending and Ending(row.ending),
        winner=row.winner and Player(row.winner),
        rematch_id=row.rematch_id,
        clock=Clock(Pace(clock["pace"]), tuple(clock["used"]), clock["since"], (*clock["spent"],)),
        offers=_offers(**row.offers),
        earlier=Score(*row.score),
        help=Help(**row.help),
        version=row.version,
        revision=row.revision,
        only_moves_since=row.only_moves_since,
    )


def fixed_columns(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "opponent": game.opponent.value,
        "seat_one_id": game.seats[0].id,
        "seat_two_id": game.seats[1].id,
        "rules": game.position.rules.value,
        "start": str(game.record.start),
        "score": game.earlier,
        "created_at": game.created_at,
    }


def changing_columns(game: Game) -> dict[str, Any]:
    clock, offers, deadline = game.clock, game.offers, deadline_of(game)
    return {
        "moves": " ".join(map(str, game.record.moves)),
        "status": game.status.value,
        "ending": game.ending and game.ending.value,
        "winner": game.winner and game.winner.value,
        "rematch_id": game.rematch_id,
        "clock": {
            "pace": clock.pace,
            "used": clock.used,
            "since": clock.since,
            "spent": clock.spent,
        },
        "offers": {
            "open": offers.open and offers.open._asdict(),
            "answers": [answer._asdict() for answer in offers.answers],
        },
        "help": game.help._asdict(),
        "updated_at": game.updated_at,
        "due_at": deadline and deadline.at,
        "version": game.version,
        "revision": game.revision,
        "only_moves_since": game.only_moves_since,
    }


@lru_cache(maxsize=16)  # nearly every game starts from an empty board
def _start(text: str, rules: str) -> Position:
    return parse_position(text, Rules(rules))


def _seat(
    id: int, number: int, name: str, level: str | None, link_hash: str | None, browsers: str | None
) -> Seat:
    held_by = frozenset((browsers or "").split())
    return Seat(number, name, Level(level) if level else None, held_by, link_hash, id)


def _offers(open: Any, answers: list[Any]) -> Offers:
    return Offers(
        open and Offer(Proposal(open["kind"]), Player(open["by"])),
        tuple(Answer(Proposal(a["kind"]), Player(a["to"]), a["accepted"]) for a in answers),
    )
