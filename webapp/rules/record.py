from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from .moves import Move, Player
from .position import Position


@dataclass(frozen=True)
class Record:
    """A starting position and the moves played from it."""

    start: Position = field(default_factory=Position)
    moves: tuple[Move, ...] = ()

    def __str__(self) -> str:
        """The moves, led by the starting position unless that is the empty board."""
        lead = [] if self.start == Position(self.start.rules) else [self.start]
        return " ".join(map(str, [*lead, *self.moves]))

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, Position.play, initial=self.start))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> "Record":
        """The record with one more move. Raises `IllegalMoveError`."""
        record = Record(self.start, (*self.moves, move))
        vars(record)["positions"] = (*self.positions, self.position.play(move))  # spares a replay
        return record

    def until(self, ply: int) -> "Record":
        """The record of the first `ply` moves."""
        return Record(self.start, self.moves[:ply])

    def last_ply_of(self, player: Player) -> int | None:
        """How many moves came before this player's latest one, if they have made any."""
        plies = [ply for ply in range(len(self.moves)) if self.positions[ply].turn is player]
        return max(plies, default=None)
