from typing import NamedTuple

from ...rules import Player


class Score(NamedTuple):
    """The points in a series of whoever moves first in this game, and of the other."""

    first: float = 0
    second: float = 0

    def of(self, player: Player) -> float:
        return self[player - 1]

    def after(self, winner: Player | None) -> "Score":
        point = 0.5 if winner is None else float(winner is Player.ONE)
        return Score(self.first + point, self.second + 1 - point)

    def swapped(self) -> "Score":
        return Score(self.second, self.first)
