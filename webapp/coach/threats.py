"""What can be seen on the board without a search. None of it tells of a group left uncalled."""

from ..rules import Move, Pick, Place, Position, Quarto


def completed_by(position: Position, move: Move) -> Quarto | None:
    """What a placement completes, or what a picked piece lets the opponent complete at once."""
    position.play(move)  # An illegal move is refused, not judged.
    if isinstance(move, Pick):
        piece, cells = move.piece, position.empty_cells
    elif isinstance(move, Place) and position.hand is not None:
        piece, cells = position.hand, [move.cell]
    else:
        return None
    return next((quarto for cell in cells for quarto in position.completes(piece, cell)), None)


def dangers(position: Position) -> list[Move]:
    """The picks that the opponent could complete a group with."""
    picks = position.legal_moves if position.hand is None else []
    return [pick for pick in picks if completed_by(position, pick)]
