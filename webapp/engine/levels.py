"""The five computer players."""

from enum import StrEnum
from random import Random

from webapp.rules import Move, Position

from . import book
from .solver import move_values


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"
    PERFECT = "perfect"


_EXACT_FROM = dict(zip(Level, (14, 11, 9, 7, book.DEPTH), strict=True))


def choose_move(position: Position, level: Level, rng: Random) -> Move:
    """One pick or one placement in an unfinished position."""
    if position.placed < _EXACT_FROM[level]:
        moves = position.legal_moves
        return rng.choice([move for move in moves if position.play(move).outcome] or moves)
    values = move_values(position)
    best = max(values.values())
    return rng.choice([move for move, value in values.items() if value == best])
