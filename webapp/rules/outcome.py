from dataclasses import dataclass

from .board import Board, Cell, Group, Rules
from .moves import Player
from .pieces import Trait, shared_traits


@dataclass(frozen=True, slots=True)
class Quarto:
    """A full group and every trait that its pieces share."""

    group: Group
    traits: tuple[Trait, ...]

    def __str__(self) -> str:
        return f"{self.group.name}: four {' '.join(map(str, self.traits))} pieces"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended on the board. A draw has no winner and no quartos."""

    winner: Player | None
    quartos: tuple[Quarto, ...] = ()

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell for quarto in self.quartos for cell in quarto.group.cells)


def find_quartos(board: Board, rules: Rules) -> tuple[Quarto, ...]:
    quartos = []
    for group in rules.groups:
        pieces = []
        for cell in group.cells:
            if (piece := board[cell]) is None:
                break
            pieces.append(piece)
        else:
            if traits := shared_traits(pieces):
                quartos.append(Quarto(group, traits))
    return tuple(quartos)
