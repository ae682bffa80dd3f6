"""Where a mistake starts to matter: the same moves are played after it, and after a better move.

The loser makes moves that hold in the better game, and the winner makes moves that win in the real
one. The two games end differently, so at some point one move loses at once in only one of them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine.solver import move_values
from ..engine.value import Result
from ..rules import Move, Pick, Place, Position, Record
from .findings import best_of
from .proof import answer, defences, loses_at_once
from .threats import Threat, killed_by, safe_pieces, threats


class Contrast(NamedTuple):
    """A move that loses at once in only one of the two games."""

    real: Record  # from the mistake, until just before `move`
    other: Record  # the same, from the better move
    move: Move
    saves: bool  # The loser needs this move. Otherwise the winner plays it, and could not have.
    lines: list[Threat]  # what makes `move` lose at once, in the game where it does

    @property
    def swapped(self) -> bool:
        """Whether the real game has used the better move too, so two pieces have changed places."""
        return self.other.moves[0] in self.real.moves

    @property
    def visible(self) -> bool:
        """Whether the board after the mistake is enough to see what the better move changes."""
        return self.saves and (self.blocked or not self.real.moves[1:])

    @property
    def blocked(self) -> bool:
        """Whether the better move itself blocks all the `lines`."""
        blocks = {line.group for line in killed_by(self.other.start, self.other.moves[0])}
        return all(line.group in blocks for line in self.lines)


def first_placement(moves: Iterable[Move]) -> Place | None:
    return next((move for move in moves if isinstance(move, Place)), None)


def contrast(position: Position, mistake: Move) -> Contrast | None:
    """Return the clearest comparison of a mistake that loses with a best move, if there is one."""
    values = move_values(position)
    best = [move for move in best_of(position, values) if type(move) is type(mistake)]
    if not best or values[best[0]].result is Result.LOSS:
        return None
    real = Record(position, (mistake,))
    # A block comes first, because the review and its lesson recommend one.
    best = [move for move in best if killed_by(position, move)] or best
    found = [it for move in best for it in _partings(real, Record(position, (move,)))]
    return min(found, key=_effort, default=None)


def _partings(real: Record, other: Record) -> Iterator[Contrast]:
    """Play on in both games, and yield each place where they part."""
    here, there = real.position, other.position
    if any(it.outcome or it.uncalled or it.full for it in (here, there)):
        return
    # Where one game uses the cell or the piece that the other has used, they swap the two.
    twins = {real.moves[0]: other.moves[0], other.moves[0]: real.moves[0]}
    if saves := here.turn is real.start.turn:
        values = move_values(there)
        moves = [
            it for it in here.legal_moves if values[twins.get(it, it)].result is not Result.LOSS
        ]
    else:
        moves = [answer(here)]
    for move in moves:
        twin = twins.get(move, move)
        if loses_at_once(here, move) == loses_at_once(there, twin):
            yield from _partings(real.play(move), other.play(twin))
        elif twin == move:
            bad, good = (here, there) if saves else (there, here)
            yield Contrast(real, other, move, saves, _difference(bad, good, move))


def _effort(found: Contrast) -> int:
    """Return how hard a comparison is to learn from: the moves to follow, and more if it is weak.

    A move that is merely missing from the loser's choices shows less than a trap that has a way
    out, or a winning move that fails.
    """
    moves = len(found.other.moves)
    merely_missing = found.saves and defences(found.real.position)
    weakness = (8 if isinstance(found.move, Pick) else 4) if merely_missing else 0
    return moves + weakness + (0 if found.lines else 4) + found.swapped


def _difference(bad: Position, good: Position, move: Move) -> list[Threat]:
    """Return the lines of `bad`, with only those traits that take a piece which `good` spares."""
    if isinstance(move, Pick):
        spared = {move.piece}
    else:
        bad, spared = bad.play(move), set(safe_pieces(good.play(move))) & set(bad.tray)
    narrowed = [
        line._replace(traits=tuple(it for it in line.traits if any(map(it.describes, spared))))
        for line in threats(bad)
    ]
    return [line for line in narrowed if line.traits]
