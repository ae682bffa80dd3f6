"""Play at a glance: no looking ahead, and a trait or a diagonal can slip the mind."""

from random import Random
from typing import NamedTuple

from ..rules import Cell, Move, Pick, Piece, Place, Position, shared_traits
from ..rules.board import COLUMNS, ROWS


class Attention(NamedTuple):
    """The chances of remembering to check something, drawn afresh for every move."""

    traits: float  # Each of colour, height, top and shape.
    odd_groups: float  # Each diagonal and block. Rows and columns are always checked.


def glance(position: Position, attention: Attention, rng: Random) -> Move:
    """Take a win if one is noticed, and hand over a piece that is not noticed to win."""
    noticed_bits = {bit for bit in (1, 2, 4, 8) if rng.random() < attention.traits}
    noticed_groups = [
        group
        for group in position.variant.groups
        if group in ROWS + COLUMNS or rng.random() < attention.odd_groups
    ]

    def winning_cells(piece: Piece) -> list[Cell]:
        cells = []
        for group in noticed_groups:
            row = [position.board[cell] for cell in group.cells]
            if row.count(None) == 1:
                traits = shared_traits([piece if each is None else each for each in row])
                if any(trait.bit in noticed_bits for trait in traits):
                    cells.append(group.cells[row.index(None)])
        return cells

    if position.hand is not None:
        return Place(rng.choice(winning_cells(position.hand) or position.empty_cells))
    safe = [piece for piece in position.tray if not winning_cells(piece)]
    return Pick(rng.choice(safe or position.tray))
