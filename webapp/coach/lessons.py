"""The first lesson: a position for each step, and what became of an answer to it."""

from enum import Enum, auto

from ..rules import Move, Position, parse_position
from .threats import completed_by


class Step(Enum):
    PICK = "................ -"
    PLACE = ".....d.......... 2"
    WIN = "1...4d.e...29... 7"
    AVOID = "1...4d.e...29... -"

    @property
    def start(self) -> Position:
        return parse_position(self.value)


class Mark(Enum):
    RIGHT = auto()
    MISSED_WIN = auto()
    GIFT = auto()


def mark(position: Position, move: Move) -> Mark:
    if position.hand is None:
        return Mark.GIFT if completed_by(position, move) else Mark.RIGHT
    wins = [other for other in position.legal_moves if completed_by(position, other)]
    return Mark.MISSED_WIN if wins and move not in wins else Mark.RIGHT
