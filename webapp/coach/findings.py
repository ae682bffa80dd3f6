"""Why a move is bad or good, each worked out from the position and its values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ..engine.value import Result, Value
from ..rules import Move, Pick, Place, Position, Quarto
from .threats import completed_by


class Flaw(Enum):
    GIFT = auto()  # a piece that wins at once
    MISSED_WIN = auto()  # on the spot
    SLOWER_WIN = auto()
    WIN_SLIPS = auto()  # to a draw
    FORCED_LOSS = auto()


@dataclass(frozen=True)
class Fault:
    """What is wrong with a move that is worth less than the best. It names no better one."""

    flaw: Flaw
    move: Move
    played: Value
    best: Value
    quarto: Quarto | None = None  # that a gift completes


@dataclass(frozen=True)
class Advice:
    """A best move, and how it stands among the others."""

    move: Move
    value: Value
    equals: int  # other moves as good
    choices: int
    quarto: Quarto | None  # that it completes


def fault(position: Position, move: Move, played: Value, best: Value) -> Fault:
    if isinstance(move, Pick) and (quarto := completed_by(position, move)):
        return Fault(Flaw.GIFT, move, played, best, quarto)
    if best == Value(Result.WIN, 1):
        return Fault(Flaw.MISSED_WIN, move, played, best)
    flaws = {Result.WIN: Flaw.SLOWER_WIN, Result.DRAW: Flaw.WIN_SLIPS}
    return Fault(flaws.get(played.result, Flaw.FORCED_LOSS), move, played, best)


def advice(position: Position, best_moves: Sequence[Move], best: Value) -> Advice:
    move = best_moves[0]
    quarto = completed_by(position, move) if isinstance(move, Place) else None
    return Advice(move, best, len(best_moves) - 1, len(position.legal_moves), quarto)


def hint(position: Position, values: Mapping[Move, Value]) -> Advice:
    best = max(values.values())
    return advice(position, [move for move in values if values[move] == best], best)
