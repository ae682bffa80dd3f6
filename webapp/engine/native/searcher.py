"""The questions that plain Python puts to the compiled search."""

import numpy as np
from numpy.typing import NDArray

from ...rules import Piece, Position
from .jit import entry_point, inlined
from .search import reaches
from .state import EVERYTHING, State, initial_state, place
from .table import SLOTS
from .threats import safe_pieces


class Searcher:
    def __init__(self) -> None:
        self._table = np.zeros(SLOTS, np.int64)
        self._address = self._table.ctypes.data

    def at_least(self, position: Position, target: int) -> bool:
        """Can the player to move in an unfinished position score `target` or more?"""
        if position.hand is None:
            return _search(self._address, *_encode(position), EVERYTHING, target)
        # Holding a piece is facing a picker who had no other to offer.
        return not _search(self._address, *_encode(position), 1 << position.hand, 1 - target)

    def mistake_rate(self, position: Position, piece: Piece, target: int) -> float:
        """After picking a safe piece, the share of safe replies that let the picker reach `target`.

        A reply is a whole turn: a cell for that piece, then a piece that does not lose at once.
        """
        return _mistake_rate(self._address, *_encode(position), piece, target)

    def clear_table(self) -> None:
        self._table.fill(0)


def _encode(position: Position) -> tuple[int, NDArray[np.int8]]:
    board = np.array([-1 if piece is None else piece for piece in position.board], np.int8)
    return len(position.rules.groups), board


@inlined
def _decode(group_count: int, board: NDArray[np.int8]) -> State:
    state = initial_state(group_count)
    for cell in range(16):
        if board[cell] >= 0:
            state = place(state, int(board[cell]), cell)
    return state


@entry_point
def _search(table: int, groups: int, board: NDArray[np.int8], offered: int, target: int) -> bool:
    return reaches(table, _decode(groups, board), offered, target)


@entry_point
def _mistake_rate(
    table: int, groups: int, board: NDArray[np.int8], hand: int, target: int
) -> float:
    state = _decode(groups, board)
    turns = mistakes = 0
    for cell in range(16):
        if board[cell] < 0:
            after = place(state, hand, cell)
            for piece in range(16):
                if safe_pieces(after) >> piece & 1:
                    turns += 1
                    mistakes += not reaches(table, after, 1 << piece, 1 - target)
    return mistakes / max(turns, 1)


searcher = Searcher()
# Compile now, so that no later search is slow for it.
searcher.at_least(Position(), 16)
searcher.mistake_rate(Position(), 0, 16)
