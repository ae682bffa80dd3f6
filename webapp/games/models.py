"""The tables. Times are milliseconds since 1970, and a visitor is the hash of a cookie."""

import secrets
import string
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from ..engine.levels import Level
from ..rules import Move, Pick, Player, Position, Record, Rules, parse_move, parse_position
from . import clock as time
from .clock import Clock
from .database import Model

ID_LENGTH = 12
INVITE_LIFE = 30 * time.DAY

# Each side's first turn is off the clock: an invite may be accepted while its host is away.
_FREE_TURNS = 2


class Opponent(StrEnum):
    COMPUTER = "computer"
    FRIEND = "friend"
    LOCAL = "local"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Ending(StrEnum):
    QUARTO = "quarto"
    FULL_BOARD = "full_board"
    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Offer(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class Answer(StrEnum):
    """The answers to an offer that the board does not make plain."""

    DECLINED_DRAW = "declined_draw"
    DECLINED_TAKEBACK = "declined_takeback"
    DECLINED_REMATCH = "declined_rematch"
    ACCEPTED_TAKEBACK = "accepted_takeback"


class Device(Model):
    """A browser that may play from a seat."""

    __tablename__ = "devices"

    seat_id: Mapped[int] = mapped_column(
        ForeignKey("seats.id", ondelete="CASCADE"), primary_key=True
    )
    visitor: Mapped[str] = mapped_column(String(64), primary_key=True, index=True)


class Seat(Model):
    """One side of a game and of its rematches: a person, the computer, or still open."""

    __tablename__ = "seats"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    level: Mapped[Level | None]
    link_hash: Mapped[str | None] = mapped_column(String(64))
    devices: Mapped[list[Device]] = relationship(lazy="selectin", cascade="all, delete-orphan")

    def held_by(self, visitor: str) -> bool:
        return any(device.visitor == visitor for device in self.devices)


class SolvedPuzzle(Model):
    __tablename__ = "solved_puzzles"

    visitor: Mapped[str] = mapped_column(String(64), primary_key=True)
    puzzle_id: Mapped[str] = mapped_column(String(16), primary_key=True)


def _new_id() -> str:
    """Without capitals, which some apps and people drop."""
    alphabet = string.ascii_lowercase + string.digits
    return "".join(secrets.choice(alphabet) for _ in range(ID_LENGTH))


class Game(Model):
    __tablename__ = "games"

    id: Mapped[str] = mapped_column(String(ID_LENGTH), primary_key=True, default=_new_id)
    opponent: Mapped[Opponent]
    rules: Mapped[Rules]
    start: Mapped[str]
    moves: Mapped[str] = mapped_column(default="")
    status: Mapped[Status]
    ending: Mapped[Ending | None]
    winner: Mapped[Player | None]
    created_at: Mapped[int] = mapped_column(BigInteger, default=lambda: time.now())
    updated_at: Mapped[int] = mapped_column(BigInteger, default=lambda: time.now())

    # Forms carry the version, which rises with the board and the status. The revision rises with
    # anything at all, so that an offer updates both screens without outdating the other's move.
    version: Mapped[int] = mapped_column(default=0)
    revision: Mapped[int] = mapped_column(default=0)
    only_moves_since: Mapped[int] = mapped_column(default=0)  # a version

    seat_one_id: Mapped[int] = mapped_column(ForeignKey("seats.id"), index=True)
    seat_two_id: Mapped[int] = mapped_column(ForeignKey("seats.id"), index=True)
    seat_one: Mapped[Seat] = relationship(foreign_keys=seat_one_id, lazy="joined", innerjoin=True)
    seat_two: Mapped[Seat] = relationship(foreign_keys=seat_two_id, lazy="joined", innerjoin=True)

    clock: Mapped[Clock]
    time_used_one: Mapped[int] = mapped_column(default=0)
    time_used_two: Mapped[int] = mapped_column(default=0)
    ticking_since: Mapped[int | None] = mapped_column(BigInteger)

    offer: Mapped[Offer | None]
    offered_by: Mapped[Player | None]
    answer: Mapped[Answer | None]
    answered_by: Mapped[Player | None]
    rematch_id: Mapped[str | None] = mapped_column(
        ForeignKey("games.id", ondelete="SET NULL"), index=True
    )
    earlier_points_one: Mapped[float] = mapped_column(default=0)
    earlier_points_two: Mapped[float] = mapped_column(default=0)

    show_dangers: Mapped[bool] = mapped_column(default=False)
    show_values: Mapped[bool] = mapped_column(default=False)
    hinted_version: Mapped[int | None]
    used_help: Mapped[bool] = mapped_column(default=False)
    used_undo: Mapped[bool] = mapped_column(default=False)

    review: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))

    @cached_property
    def record(self) -> Record:
        start = parse_position(self.start, self.rules)
        return Record(start, tuple(map(parse_move, self.moves.split())))

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def turn(self) -> Player | None:
        return self.position.turn if self.status is Status.PLAYING else None

    @property
    def waiting(self) -> bool:
        return self.status is Status.WAITING

    @property
    def finished(self) -> bool:
        return self.status is Status.FINISHED

    @property
    def called_off(self) -> bool:
        return self.ending in (Ending.CANCELLED, Ending.EXPIRED)

    @property
    def level(self) -> Level | None:
        return self.seat_one.level or self.seat_two.level

    @property
    def computer_to_move(self) -> bool:
        return self.turn is not None and self.seat(self.turn).level is not None

    @property
    def host(self) -> Player:
        """Who sent the invite, for as long as the other seat is open."""
        return Player.ONE if self.seat_one.devices else Player.TWO

    def seat(self, player: Player) -> Seat:
        return self.seat_one if player is Player.ONE else self.seat_two

    def player_of(self, visitor: str) -> Player | None:
        """The visitor's side. Someone who holds both is whoever is to move."""
        mover = self.position.turn
        return next((p for p in (mover, mover.opponent) if self.seat(p).held_by(visitor)), None)

    def only_opponent_moved(self, player: Player, since: int) -> bool:
        """Whether all that has happened after that version is moves by the other side."""
        if self.opponent is Opponent.LOCAL or not self.only_moves_since <= since <= self.version:
            return False
        movers = self.record.positions[since - self.version - 1 : -1]
        return all(position.turn is not player for position in movers)

    def points(self, player: Player) -> float:
        """The player's score in the series, this game included once it is over."""
        earlier = self.earlier_points_one if player is Player.ONE else self.earlier_points_two
        if not self.finished or self.called_off:
            return earlier
        return earlier + (0.5 if self.winner is None else self.winner is player)

    def time_left(self, player: Player) -> int:
        used = self.time_used_one if player is Player.ONE else self.time_used_two
        if self.ticking_since is not None and player is self.turn:
            used += max(0, time.now() - self.ticking_since)
        return max(0, self.clock.allowance - used)

    @property
    def deadline(self) -> int | None:
        """When the invite expires or the mover's time runs out."""
        if self.waiting:
            return self.created_at + INVITE_LIFE
        if self.ticking_since is None:
            return None
        return time.now() + self.time_left(self.position.turn)

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= time.now()

    def begin(self) -> None:
        self.status = Status.PLAYING
        self._advance()

    def play(self, move: Move) -> None:
        """Raises `IllegalMoveError`."""
        mover = self.position.turn
        record = self.record.play(move)
        if self.offer is Offer.TAKEBACK or self.offered_by is not mover:
            self.clear_offer()
        self._charge_mover()
        if isinstance(move, Pick) and self.ticking_since is not None:
            self._charge(mover, -self.clock.increment)
        self._set_moves(record)
        self._advance(by_move=True)
        if outcome := self.position.outcome:
            self.finish(Ending.QUARTO if outcome.winner else Ending.FULL_BOARD, outcome.winner)
        elif self.clock is not Clock.NONE and len(self._picks()) >= _FREE_TURNS:
            self.ticking_since = time.now()

    def rewind(self, ply: int) -> None:
        self._charge_mover()
        for pick in self._picks()[_FREE_TURNS:]:
            if pick >= ply:
                self._charge(self.record.positions[pick].turn, self.clock.increment)
        self._set_moves(self.record.until(ply))
        self._advance()
        self.status, self.ending, self.winner = Status.PLAYING, None, None
        self.review = self.rematch_id = None
        self.used_undo = True
        self.clear_offer()

    def finish(self, ending: Ending, winner: Player | None = None) -> None:
        self._charge_mover()
        self.status, self.ending, self.winner = Status.FINISHED, ending, winner
        self.ticking_since = None
        self.clear_offer()
        self._advance()

    def lapse(self) -> None:
        """End a game whose deadline has passed."""
        if self.waiting:
            self.finish(Ending.EXPIRED)
        else:
            self.finish(Ending.TIME, self.position.turn.opponent)

    def clear_offer(self) -> None:
        self.offer = self.offered_by = None

    def _picks(self) -> list[int]:
        return [ply for ply, move in enumerate(self.record.moves) if isinstance(move, Pick)]

    def _set_moves(self, record: Record) -> None:
        self.record = record
        self.moves = " ".join(map(str, record.moves))

    def _advance(self, *, by_move: bool = False) -> None:
        self.version += 1
        if not by_move:
            self.only_moves_since = self.version
        self.answer = self.answered_by = None
        self.updated_at = time.now()

    def _charge_mover(self) -> None:
        if self.ticking_since is not None:
            self._charge(self.position.turn, max(0, time.now() - self.ticking_since))
            self.ticking_since = time.now()

    def _charge(self, player: Player, milliseconds: int) -> None:
        if player is Player.ONE:
            self.time_used_one = min(self.clock.allowance, self.time_used_one + milliseconds)
        else:
            self.time_used_two = min(self.clock.allowance, self.time_used_two + milliseconds)
