"""What can be seen on the board without a search."""

from ..rules import Move, Pick, Position, Quarto


def completed_by(position: Position, move: Move) -> Quarto | None:
    """What a placement completes, or what a picked piece lets the opponent complete at once."""
    after = position.play(move)
    ends = [after.play(reply) for reply in after.legal_moves] if isinstance(move, Pick) else [after]
    return next((quarto for end in ends if end.outcome for quarto in end.outcome.quartos), None)


def dangers(position: Position) -> list[Move]:
    """The picks that would lose at once."""
    picks = position.legal_moves if position.hand is None else []
    return [pick for pick in picks if completed_by(position, pick)]
