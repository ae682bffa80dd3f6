"""The questions that plain Python puts to the compiled search."""

import numpy as np
from numpy.typing import NDArray

from ...rules import Piece, Position
from .jit import entry_point, inlined
from .lanes import where
from .primitives import first
from .search import reaches
from .state import EVERYTHING, TWINS, State, initial_state, place
from .table import SLOTS
from .threats import safe_pieces

_NO_PIECE = -1


class Searcher:
    def __init__(self) -> None:
        self._table = np.zeros(SLOTS, np.int64)
        self._address = self._table.ctypes.data

    def at_least(self, position: Position, target: int) -> bool:
        """Can the player to move in an unfinished position score `target` or more?"""
        if position.hand is None:
            return _search(self._address, *_encode(position), _NO_PIECE, target)
        # Holding a piece is facing a picker who had no other to offer.
        return not _search(self._address, *_encode(position), position.hand, 1 - target)

    def mistake_rate(self, position: Position, piece: Piece, target: int) -> float:
        """After picking a safe piece, the share of safe replies that let the picker reach `target`.

        A reply is a whole turn: a cell for that piece, then a piece that does not lose at once.
        """
        return _mistake_rate(self._address, *_encode(position), piece, target)

    def clear_table(self) -> None:
        self._table.fill(0)


def _encode(position: Position) -> tuple[int, int, NDArray[np.int8]]:
    board = np.array([_NO_PIECE if piece is None else piece for piece in position.board], np.int8)
    return len(position.rules.groups), position.variant.mask, board


@inlined
def _twin(state: State, mask: int, piece: Piece) -> Piece:
    """The lowest unused piece that agrees on the traits that count. It stands for them all."""
    twin: Piece = first(state.unused & int(TWINS[mask, piece]))
    return twin


@inlined
def _decode(group_count: int, mask: int, board: NDArray[np.int8]) -> State:
    state = initial_state(group_count, mask)
    for cell in range(16):
        if board[cell] != _NO_PIECE:
            state = place(state, _twin(state, mask, int(board[cell])), cell)
    # A full group that still shares a trait went uncalled, and is void.
    return State(where(state.gaps != 0, state.live, 0), state.gaps, state.empty, state.unused)


@entry_point
def _search(
    table: int, groups: int, mask: int, board: NDArray[np.int8], hand: int, target: int
) -> bool:
    state = _decode(groups, mask, board)
    offered = EVERYTHING if hand == _NO_PIECE else 1 << _twin(state, mask, hand)
    return reaches(table, state, offered, target)


@entry_point
def _mistake_rate(
    table: int, groups: int, mask: int, board: NDArray[np.int8], hand: int, target: int
) -> float:
    state = _decode(groups, mask, board)
    hand = _twin(state, mask, hand)
    turns = mistakes = 0
    for cell in range(16):
        if board[cell] == _NO_PIECE:
            after = place(state, hand, cell)
            for piece in range(16):
                if safe_pieces(after) >> piece & 1:
                    turns += 1
                    offered = 1 << _twin(after, mask, piece)
                    mistakes += not reaches(table, after, offered, 1 - target)
    return mistakes / max(turns, 1)


searcher = Searcher()
# Compile now, so that no later search is slow for it.
searcher.at_least(Position(), 16)
searcher.mistake_rate(Position(), 0, 16)
