"""Perfect play, as a move and as a line."""

from ..rules import Move, Position, Record
from .solver import move_values


def best_move(position: Position) -> Move:
    values = move_values(position)
    return max(values, key=values.__getitem__)


def best_line(position: Position) -> tuple[Move, ...]:
    """Both sides' moves to the end of the game."""
    record = Record(position)
    while not record.position.outcome:
        record = record.play(best_move(record.position))
    return record.moves
