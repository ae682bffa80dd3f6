"""Exact values of positions and moves. Any number of threads may ask at once.

Scores are those of `Value.from_score`, and always for the player to move.
"""

from collections.abc import Callable
from functools import partial

from ..rules import Board, Move, Pick, Position, Rules
from . import book, native
from .symmetry import boards_after
from .value import Value


def solve(position: Position, *, use_book: bool = True) -> Value:
    """The value of an unfinished position for the player to move."""
    score = exact_score(position) if use_book else search_score(position)
    return Value.from_score(score, len(position.empty_cells))


def move_values(position: Position) -> dict[Move, Value]:
    """Every legal move, valued for the player who makes it."""
    stand_ins = _stand_ins(position)
    scores = {move: move_score(position, move) for move in set(stand_ins.values())}
    empty_cells = len(position.empty_cells)
    return {move: Value.from_score(scores[like], empty_cells) for move, like in stand_ins.items()}


def _stand_ins(position: Position) -> dict[Move, Move]:
    """For each legal move, the move to search in its place.

    The first picks past the book are the slowest to value, above all on symmetric boards. There,
    one piece stands in for all that lead to the same boards.
    """
    moves = position.legal_moves
    if not moves or position.placed != book.DEPTH or position.hand is not None:
        return {move: move for move in moves}
    firsts: dict[frozenset[Board], Move] = {}
    return {
        Pick(piece): firsts.setdefault(boards_after(position, piece), Pick(piece))
        for piece in position.tray
    }


def warm_up() -> None:
    """Load or compile the search, and read both books. Raises `BookError`."""
    native.load()
    for rules in Rules:
        book.load(rules)


def exact_score(position: Position) -> int:
    """From the book where it reaches, else by search."""
    if not book.covers(position):
        return search_score(position)
    if position.hand is None:
        return book.look_up(position)
    return max(map(partial(move_score, position), position.legal_moves))


def search_score(position: Position, least: int = 1) -> int:
    """By search alone. Wins and losses worth less than `least` are too far off to see: 0."""
    at_least = partial(native.load().at_least, position)
    next_placement = len(position.empty_cells)
    own, other = next_placement, next_placement - 1
    if position.hand is None:
        own, other = other, own
    if at_least(least):
        return _quickest(range(own, least - 1, -2), at_least)
    if at_least(1 - least):
        return 0
    return -_quickest(range(other, least - 1, -2), lambda score: not at_least(1 - score))


def least_score_within(position: Position, placements: int) -> int:
    """The score of a win that many placements after the mover's turn ends."""
    return max(1, len(position.tray) + 1 - placements)


def _quickest(scores: range, is_forced: Callable[[int], bool]) -> int:
    """Short wins are cheap to refute, so try them first. The longest is already proven."""
    return next(filter(is_forced, scores[:-1]), scores[-1])


def move_score(
    position: Position, move: Move, score: Callable[[Position], int] = exact_score
) -> int:
    after = position.play(move)
    if after.outcome:
        return len(position.empty_cells) if after.outcome.winner else 0
    return -score(after) if isinstance(move, Pick) else score(after)


def move_reaches(position: Position, move: Move, target: int) -> bool:
    """Does the move score `target` or more? One search, where `move_score` takes several."""
    after = position.play(move)
    if after.outcome:
        return move_score(position, move) >= target
    if isinstance(move, Pick):
        return not native.load().at_least(after, 1 - target)
    return native.load().at_least(after, target)
