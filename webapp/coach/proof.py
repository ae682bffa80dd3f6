"""Proofs of forced wins: every choice that the loser has, and the winner's answer to each."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeAlias

from ..engine.solver import exact_score, move_reaches, move_values
from ..rules import Move, Pick, Place, Player, Position, Record
from .threats import completed_by, killed_by, safe_from, safe_pieces, threats

MOST_ENTRIES = 500


class Entry(NamedTuple):
    """A move, and the moves that can follow it."""

    move: Move
    then: "Proof"


Proof: TypeAlias = tuple[Entry, ...]


class _TooLargeError(Exception):
    pass


def winner_from(position: Position) -> Player | None:
    """Return who wins with perfect play, or None for a draw."""
    if position.outcome:
        return position.outcome.winner
    score = exact_score(position)
    return None if score == 0 else position.turn if score > 0 else position.turn.opponent


def prove(position: Position, winner: Player) -> Proof | None:
    """Return the proof that `winner` wins, or None if it has more than `MOST_ENTRIES` entries.

    It has one move wherever the winner moves, and all the loser's `defences` elsewhere.
    """
    entries = count(1)

    def after(position: Position) -> Proof:
        if position.outcome:
            return ()
        moves = [answer(position)] if position.turn is winner else defences(position)
        if any(next(entries) > MOST_ENTRIES for _ in moves):
            raise _TooLargeError
        return tuple(Entry(move, after(position.play(move))) for move in moves)

    try:
        return after(position)
    except _TooLargeError:
        return None


def only_blocks_help(position: Position) -> bool:
    """Return whether every placement that blocks no line loses at once."""
    return all(killed_by(position, move) for move in defences(position))


def is_small(position: Position, winner: Player) -> bool:
    """Return whether `prove` would give a proof."""
    return prove(position, winner) is not None


def loses_at_once(position: Position, move: Move) -> bool:
    """Return whether a move gives a piece that wins, or leaves only such pieces to give."""
    if isinstance(move, Pick):
        return completed_by(position, move) is not None
    after = position.play(move)
    return isinstance(move, Place) and not (after.full or after.uncalled or safe_pieces(after))


def defences(position: Position) -> list[Move]:
    """Return the loser's moves that do not lose at once."""
    return [move for move in position.legal_moves if not loses_at_once(position, move)]


@lru_cache(maxsize=MOST_ENTRIES)
def answer(position: Position) -> Move:
    """Return a quickest win for the player to move, chosen to keep the proof simple.

    It prefers a cell that would do for every safe piece, and then a move that leaves few choices.
    """
    if calls := position.winning_calls:
        return calls[0]
    quickest = shared = _quickest_wins(position, position.legal_moves)
    if quickest[1:] and position.hand in (safe := safe_pieces(position)):
        for piece in safe:
            if shared and piece != position.hand:
                shared = _quickest_wins(replace(position, hand=piece), shared)

    def choices_left(move: Move) -> int:
        after = position.play(move)
        return len(defences(after) if isinstance(move, Pick) else safe_pieces(after))

    return min(shared or quickest, key=choices_left) if quickest[1:] else quickest[0]


def _quickest_wins(position: Position, moves: list[Move]) -> list[Move]:
    """Return those of the moves that win as quickly as any legal move does."""
    score = exact_score(position)
    return [move for move in moves if score > 0 and move_reaches(position, move, score)]


def best_defence(position: Position) -> Move:
    """Return the move that loses most slowly. Of equals, the block that looks most promising."""
    values, lines = move_values(position), threats(position)

    def promise(move: Move) -> tuple[int, int]:
        blocked = killed_by(position, move)
        unblocked = [line for line in lines if line not in blocked]
        return len(safe_from(unblocked, position.tray)), len(blocked)

    return max(values, key=lambda move: (values[move], promise(move)))


def forced_line(position: Position) -> tuple[Move, ...]:
    """Return a proof's main line, to the end of the game. A draw has no moves."""
    record, winner = Record(position), winner_from(position)
    while winner and not record.position.outcome:
        choose = answer if record.position.turn is winner else best_defence
        record = record.play(choose(record.position))
    return record.moves


def follow(start: Position, winner: Player, choices: tuple[Move, ...]) -> Record:
    """Play the loser's choices in order, and the winner's answers. Raises `IllegalMoveError`."""

    def answered(record: Record) -> Record:
        while not record.position.outcome and record.position.turn is winner:
            record = record.play(answer(record.position))
        return record

    record = answered(Record(start))
    for choice in choices:
        record = answered(record.play(choice))
    return record
