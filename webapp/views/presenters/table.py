"""What the table shows: a board, a piece in hand, a tray and a line saying what to do."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine import explain
from ...engine.pool import BusyError, pool
from ...engine.solver import move_values
from ...engine.value import Result, Value
from ...rules import PIECES, Cell, Move, Pick, Piece, Place, Position, Record

WORKING = "Working out the values: the engine is busy, retrying…"


class Badge(NamedTuple):
    """A label on an empty cell or a tray piece. `short` fits a tray slot on a phone."""

    kind: str
    text: str
    short: str


class CellButton(NamedTuple):
    cell: Cell
    piece: Piece | None
    offered: Piece | None  # the piece that may be put here now
    badge: Badge | None
    marked: bool
    lit: bool
    last: bool


class TrayButton(NamedTuple):
    piece: Piece
    offered: bool
    badge: Badge | None
    marked: bool


@dataclass(frozen=True)
class Controls:
    """Where the tray, the board and a typed move are sent."""

    url: Callable[[str], str]  # given "pick", "place" or "move"
    method: str
    fields: Mapping[str, object]


@dataclass
class Table:
    record: Record
    headline: str
    detail: str = ""
    controls: Controls | None = None
    badges: Mapping[Move, Badge] = field(default_factory=dict)
    marked: Move | None = None
    tone: str = ""  # "good", "bad", or "fault" while a mistake is being explained
    news: Sequence[str] = ()  # read out, ahead of the headline

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def cells(self) -> list[CellButton]:
        position, last = self.position, self.last_cell
        hand = position.hand if self.controls else None
        lit = position.outcome.cells if position.outcome else frozenset()
        return [
            CellButton(
                cell,
                piece,
                hand if piece is None else None,
                *self._notes(Place, cell),
                cell in lit,
                cell == last,
            )
            for cell, piece in enumerate(position.board)
        ]

    @property
    def slots(self) -> list[TrayButton | None]:
        """Every piece keeps its slot, which is None once it has left."""
        tray, offered = self.position.tray, bool(self.controls) and self.position.hand is None
        return [
            TrayButton(piece, offered, *self._notes(Pick, piece)) if piece in tray else None
            for piece in PIECES
        ]

    def _notes(self, kind: type[Move], number: int) -> tuple[Badge | None, bool]:
        if not (self.badges or self.marked):
            return None, False
        return self.badges.get(kind(number)), kind(number) == self.marked

    @property
    def last_cell(self) -> Cell | None:
        placements = (move for move in reversed(self.record.moves) if isinstance(move, Place))
        return next((move.cell for move in placements), None)

    @property
    def threat(self) -> tuple[Cell, ...]:
        """When a losing gift is being explained, the group that it completes."""
        moves = self.record.moves
        if not (self.tone == "fault" and moves and isinstance(moves[-1], Pick)):
            return ()
        quarto = explain.completed_by(self.record.positions[-2], moves[-1])
        return quarto.group.cells if quarto else ()


def values_within(position: Position, seconds: float) -> dict[Move, Value] | None:
    """None means that the page should say `WORKING` and ask again."""
    with suppress(BusyError):
        return pool.analyse(move_values, position, wait=seconds)
    return None


def value_badges(values: Mapping[Move, Value]) -> dict[Move, Badge]:
    return {
        move: Badge(
            value.result,
            explain.in_words(value),
            "draw" if value.result is Result.DRAW else f"{value.result} {explain.turns(value)}",
        )
        for move, value in values.items()
    }


def danger_badges(position: Position) -> dict[Move, Badge]:
    return dict.fromkeys(explain.dangers(position), Badge("loss", "loses at once", "loses"))
