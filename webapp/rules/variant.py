from dataclasses import dataclass

from .board import CELLS, Board, Cell, Group, Rules
from .outcome import Quarto
from .pieces import shared_traits

_GROUPS_THROUGH = {
    rules: [tuple(group for group in rules.groups if cell in group.cells) for cell in CELLS]
    for rules in Rules
}


@dataclass(frozen=True, slots=True)
class Variant:
    """What wins. Every position carries one, and nothing else decides it."""

    rules: Rules = Rules.STANDARD

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.rules.groups

    def quartos(self, board: Board, through: Cell | None = None) -> tuple[Quarto, ...]:
        """The groups that have won: all of them, or those through one cell."""
        found = []
        for group in self.groups if through is None else _GROUPS_THROUGH[self.rules][through]:
            pieces = []
            for cell in group.cells:
                if (piece := board[cell]) is None:
                    break
                pieces.append(piece)
            else:
                if traits := shared_traits(pieces):
                    found.append(Quarto(group, traits))
        return tuple(found)


DEFAULT = Variant()
