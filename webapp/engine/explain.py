"""Values, mistakes and hints in plain words, each worked out from the position."""

from collections.abc import Mapping, Sequence

from ..rules import Move, Pick, Place, Position, Quarto
from .value import Result, Value


def turns(value: Value) -> int:
    """The winner's own placements until the game is won; 0 for a draw."""
    return ((value.placements or 0) + 1) // 2


def in_words(value: Value) -> str:
    return "draw" if value.result is Result.DRAW else f"{value.result} in {turns(value)}"


def completed_by(position: Position, move: Move) -> Quarto | None:
    """What a placement completes, or what a picked piece lets the opponent complete at once."""
    after = position.play(move)
    ends = [after.play(reply) for reply in after.legal_moves] if isinstance(move, Pick) else [after]
    return next((quarto for end in ends if end.outcome for quarto in end.outcome.quartos), None)


def dangers(position: Position) -> list[Move]:
    """The picks that would lose at once."""
    picks = position.legal_moves if position.hand is None else []
    return [pick for pick in picks if completed_by(position, pick)]


def fault(position: Position, move: Move, played: Value, best: Value, mover: str = "you") -> str:
    """What is wrong with a move that is worth less than the best, without naming a better one."""
    if isinstance(move, Pick) and (quarto := completed_by(position, move)):
        return f"This piece completes {quarto}."
    subject = "This piece" if isinstance(move, Pick) else "That placement"
    if best == Value(Result.WIN, 1):
        return f"{subject} misses a win on the spot."
    if played.result is Result.WIN:
        return f"{subject} still wins, but in {turns(played)} instead of {turns(best)}."
    if played.result is Result.DRAW:
        return f"{subject} lets a forced win slip to a draw."
    if isinstance(move, Pick):
        return f"This piece gives the other side a forced win in {turns(played)}."
    when = "at once" if turns(played) == 1 else f"within {turns(played)} turns"
    return f"After {move.name}, every piece {mover} can hand over loses {when}."


def remedy(position: Position, better: Sequence[Move], best: Value) -> str:
    """What the best moves would have done."""
    move = better[0]
    if isinstance(move, Place) and (quarto := completed_by(position, move)):
        return f"{move.name} completed {quarto}."
    deed = "held the draw" if best.result is Result.DRAW else f"won in {turns(best)}"
    others = len(better) - 1
    also = f", as did {others} other move{'s' * (others > 1)}" if others else ""
    label = f"The {move.name} piece" if isinstance(move, Pick) else move.name
    return f"{label} {deed}{also}."


def hint(position: Position, values: Mapping[Move, Value]) -> tuple[Move, str]:
    """A best move and the reason for it."""
    move = max(values, key=values.__getitem__)
    best = values[move]
    if isinstance(move, Place) and (quarto := completed_by(position, move)):
        return move, f"It completes {quarto}."
    if best.result is Result.WIN:
        return move, f"It forces a win in {turns(best)}."
    if best.result is Result.LOSS:
        return move, f"Every move loses, at best in {turns(best)}."
    if losing := sum(value < best for value in values.values()):
        return move, f"It holds the draw; {losing} of {len(values)} choices would lose."
    return move, "Here every choice holds the draw."
