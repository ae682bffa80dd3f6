"""What the table shows: a board, a piece in hand, a tray and a line saying what to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ...rules import PIECES, Cell, Move, Pick, Piece, Place, Position, Record


class Tone(StrEnum):
    PLAIN = ""
    GOOD = "good"
    BAD = "bad"
    FAULT = "fault"  # a mistake is being explained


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


# There are few different buttons, and finding one is quicker than making it.
_cell_button = lru_cache(maxsize=2048)(CellButton)
_tray_button = lru_cache(maxsize=512)(TrayButton)


class Controls(NamedTuple):
    """Where the tray, the board, a typed move and a call are sent."""

    method: str
    pick: str
    place: str
    move: str
    call: str

    @classmethod
    def all_to(cls, url: str, method: str = "get") -> "Controls":
        return cls(method, url, url, url, url)


@dataclass
class Table:
    record: Record
    headline: str
    detail: str = ""
    controls: Controls | None = None
    fields: Mapping[str, object] = field(default_factory=dict)  # that its forms carry
    badges: Mapping[Move, Badge] = field(default_factory=dict)
    marked: Move | None = None
    threat: tuple[Cell, ...] = ()
    tone: Tone = Tone.PLAIN
    news: Sequence[str] = ()  # read out, ahead of the headline
    pointed: Sequence[str] = ()  # the cells of a call that was refused

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def may_call(self) -> bool:
        return self.controls is not None and self.position.may_call

    @property
    def speech(self) -> list[str]:
        return [*self.news, self.headline, self.detail]

    @property
    def last_cell(self) -> Cell | None:
        return next((m.cell for m in reversed(self.record.moves) if isinstance(m, Place)), None)

    @property
    def rows(self) -> list[list[CellButton]]:
        position, last = self.position, self.last_cell
        hand = position.hand if self.controls else None
        lit = position.outcome.cells if position.outcome else frozenset()
        notes = self._notes(Place)
        cells = [
            _cell_button(
                cell,
                piece,
                hand if piece is None else None,
                *notes[cell],
                cell in lit,
                cell == last,
            )
            for cell, piece in enumerate(position.board)
        ]
        return [cells[start : start + 4] for start in range(0, 16, 4)]

    @property
    def slots(self) -> list[TrayButton | None]:
        """Every piece keeps its slot, which is None once it has left."""
        tray, offered = self.position.tray, bool(self.controls) and self.position.hand is None
        notes = self._notes(Pick)
        return [
            _tray_button(piece, offered, *notes[piece]) if piece in tray else None
            for piece in PIECES
        ]

    def _notes(self, kind: type[Pick | Place]) -> list[tuple[Badge | None, bool]]:
        """The badge of each piece or cell, and whether it is marked."""
        if not (self.badges or self.marked):
            return [(None, False)] * 16
        moves: list[Move] = [kind(number) for number in range(16)]
        return [(self.badges.get(move), move == self.marked) for move in moves]
