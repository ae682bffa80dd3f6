"""Reading games, and the one transactional path by which a game changes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass

import sqlalchemy as sa

from ..rules import Player
from . import live
from .database import db, is_sqlite
from .errors import ConflictError, NotYoursError, UnknownGameError
from .models import Device, Ending, Game, Status

# SQLite makes a waiting writer sleep and poll; a lock hands over at once.
_sqlite_writer = threading.Lock()

_GAME = sa.select(Game).where(Game.id == sa.bindparam("game_id"))
_LOCK = sa.text("UPDATE games SET revision = revision + 1 WHERE id = :game_id")


@dataclass(frozen=True)
class Ticket:
    """Who asks to change which game, looking at which version, in which browser tab."""

    game_id: str
    visitor: str
    version: int
    tab: str = ""


@contextmanager
def writing() -> Iterator[None]:
    """One transaction: committed if the block ends well, otherwise rolled back."""
    with _sqlite_writer if is_sqlite() else nullcontext(), db.session():
        yield
        db.session.commit()


def _fetch(game_id: str) -> Game:
    game = db.session.scalars(_GAME, {"game_id": game_id}).unique().one_or_none()
    if game is None:
        raise UnknownGameError
    return game


def load(game_id: str) -> Game:
    """The game as it stands now. It holds no connection, so the caller is free to wait."""
    with db.session():
        game = _fetch(game_id)
    if not game.overdue:
        return game
    with suppress(ConflictError), changing(game_id):
        pass
    return load(game_id)


@contextmanager
def changing(game_id: str, tab: str = "") -> Iterator[Game]:
    """Lock the game, yield it, commit, and tell whoever is watching."""
    with writing():
        # Writing first takes the row's lock on PostgreSQL and the file's on SQLite.
        db.session.connection().execute(_LOCK, {"game_id": game_id})
        game = _fetch(game_id)
        if overdue := game.overdue:
            game.lapse()
        else:
            yield game
        live.hub().changing(game_id)
    live.hub().wake(game_id, game, tab)
    if overdue:
        raise ConflictError(_why_not_playing(game))


@contextmanager
def acting(
    ticket: Ticket, status: Status | None = Status.PLAYING, *, exact: bool = False
) -> Iterator[tuple[Game, Player]]:
    """`changing`, for a seated player whose page is current and whose game has this status.

    Unless `exact`, a request that merely crossed with the opponent's move still counts.
    """
    with changing(ticket.game_id, ticket.tab) as game:
        player = seated(game, ticket.visitor)
        if status is Status.PLAYING and game.status is not status:
            raise ConflictError(_why_not_playing(game))
        crossed = not exact and game.only_opponent_moved(player, since=ticket.version)
        if ticket.version != game.version and not crossed:
            raise ConflictError("The game had already moved on. This is the current board.")
        if status not in (None, game.status):
            raise ConflictError(f"That cannot be done while the game is {game.status}.")
        yield game, player


def seated(game: Game, visitor: str) -> Player:
    if player := game.player_of(visitor):
        return player
    raise NotYoursError("This is someone else’s game: you can watch, but not play.")


def _why_not_playing(game: Game) -> str:
    if game.waiting:
        return "The game starts when your friend joins."
    return {
        Ending.CANCELLED: "This invite was cancelled.",
        Ending.EXPIRED: "This invite has expired.",
        Ending.TIME: "The game is over: time ran out.",
    }.get(game.ending or Ending.QUARTO, "The game is over.")


def _ids_of(visitor: str) -> sa.CompoundSelect[str]:
    seats = sa.select(Device.seat_id).where(Device.visitor == visitor)
    return sa.union_all(
        sa.select(Game.id).where(Game.seat_one_id.in_(seats)),
        sa.select(Game.id).where(Game.seat_two_id.in_(seats)),
    )


def count_open(visitor: str) -> int:
    query = sa.select(sa.func.count()).where(Game.id.in_(_ids_of(visitor)), Game.ending.is_(None))
    with db.session():
        return db.session.scalars(query).one()


def games_of(visitor: str, *, finished: bool, limit: int) -> list[Game]:
    """The visitor's finished or unfinished games, latest first."""
    mine = _ids_of(visitor)
    played = Game.ending.not_in([Ending.CANCELLED, Ending.EXPIRED])
    query = sa.select(Game).where(Game.id.in_(mine), played if finished else Game.ending.is_(None))
    with db.session():
        games = list(
            db.session.scalars(query.order_by(Game.updated_at.desc()).limit(limit)).unique()
        )
    games = [load(game.id) if game.overdue else game for game in games]
    return [game for game in games if game.finished == finished]


def ping() -> None:
    with db.session():
        db.session.execute(sa.select(Game.id).limit(1))
