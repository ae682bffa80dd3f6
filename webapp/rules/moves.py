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


Move: TypeAlias = Pick | Place
