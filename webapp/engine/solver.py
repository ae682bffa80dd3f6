"""Exact values of positions and moves. Safe to call from several threads."""

from webapp.rules import Move, Pick, Position

from . import book
from .value import Value


def solve(position: Position) -> Value:
    """The value of an unfinished position for the player to move."""
    return Value.from_score(_score(position), len(position.empty_cells))


def move_values(position: Position) -> dict[Move, Value]:
    """Every legal move, valued for the player who makes it."""
    empty_cells = len(position.empty_cells)
    return {
        move: Value.from_score(_move_score(position, move), empty_cells)
        for move in position.legal_moves
    }


def warm_up() -> None:
    """Load or compile the search."""
    from .native.search import at_least

    at_least(Position(), 16)


def _move_score(position: Position, move: Move) -> int:
    after = position.play(move)
    if after.outcome:
        return len(position.empty_cells) if after.outcome.winner else 0
    return -_score(after) if isinstance(move, Pick) else _score(after)


def _score(position: Position) -> int:
    from .native.search import at_least

    if position.placed < book.DEPTH:
        return book.score(position)
    empty = len(position.empty_cells)
    quickest_win = empty - (position.hand is None)
    if at_least(position, 1):
        return next(s for s in range(quickest_win, 0, -2) if s <= 2 or at_least(position, s))
    if at_least(position, 0):
        return 0
    quickest_loss = empty - (position.hand is not None)
    return -next(s for s in range(quickest_loss, 0, -2) if s <= 2 or not at_least(position, 1 - s))
