from typing import NamedTuple

from .board import Cell, cell_name


class Window(NamedTuple):
    """The chance to call by hand. It opens with a placement and closes with the next.

    All of it is public: it reads the same whether or not that placement completed a group.
    """

    last: Cell | None = None  # Groups through it can be called. Any other full group is void.
    spent: bool = False  # The mover has called wrongly this turn.
    passes: int = 0  # Since the board filled.
    called: bool = False  # Rightly, by the mover, who has won.

    def __str__(self) -> str:
        words = [
            "" if self.last is None else f"last={cell_name(self.last)}",
            f"passes={self.passes}" if self.passes else "",
            "spent" if self.spent else "",
            "called" if self.called else "",
        ]
        return " ".join(filter(None, words))


CLOSED = Window()
