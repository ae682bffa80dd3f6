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
        """The moves, led by the starting position or, from the empty board, just its variant."""
        variant = self.start.variant
        lead = variant if self.start == Position(variant) else self.start
        return " ".join(map(str, [lead, *self.moves])).lstrip()

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, then the position after each move."""
        return tuple(accumulate(self.moves, Position.play, initial=self.start))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move) -> "Record":
        """The record with one more move. Raises `IllegalMoveError`."""
        return self._with((*self.moves, move), (*self.positions, self.position.play(move)))

    def until(self, ply: int) -> "Record":
        """The record of the first `ply` moves."""
        moves = self.moves[:ply]
        return self._with(moves, self.positions[: len(moves) + 1])

    @property
    def turns_played(self) -> int:
        """A turn ends with its pick."""
        start, end = self.start, self.position
        return end.placed + (end.hand is not None) - start.placed - (start.hand is not None)

    def last_ply_of(self, player: Player) -> int | None:
        """How many moves came before this player's latest one, if they have made any."""
        plies = reversed(range(len(self.moves)))
        return next((ply for ply in plies if self.positions[ply].turn is player), None)

    def _with(self, moves: tuple[Move, ...], positions: tuple[Position, ...]) -> "Record":
        record = Record(self.start, moves)
        vars(record)["positions"] = positions  # spares a replay
        return record
