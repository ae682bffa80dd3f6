from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from .board import Cell, cell_name
from .pieces import Piece, piece_name


class Player(IntEnum):
    """Player 1 makes the first pick; player 2 places the first piece."""

    ONE = 1
    TWO = 2

    @property
    def opponent(self) -> "Player":
        return Player(3 - self)


@dataclass(frozen=True, slots=True)
class Pick:
    piece: Piece

    def __str__(self) -> str:
        return f"{self.piece:x}"

    @property
    def name(self) -> str:
        return piece_name(self.piece)


@dataclass(frozen=True, slots=True)
class Place:
    cell: Cell

    def __str__(self) -> str:
        return cell_name(self.cell)

    @property
    def name(self) -> str:
        return cell_name(self.cell)


@dataclass(frozen=True, slots=True)
class Call:
    """Saying "Quarto!" and pointing at four cells, rightly or not. Their order does not matter."""

    cells: tuple[Cell, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))

    def __str__(self) -> str:
        return "-".join(map(cell_name, self.cells))

    @property
    def name(self) -> str:
        return " ".join(map(cell_name, self.cells))


@dataclass(frozen=True, slots=True)
class Pass:
    """Declining to call, once the board is full."""

    def __str__(self) -> str:
        return "pass"

    @property
    def name(self) -> str:
        return str(self)


Move: TypeAlias = Pick | Place | Call | Pass
