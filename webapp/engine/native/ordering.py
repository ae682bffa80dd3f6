"""Which moves to try, and in what order. Forcing moves come first: their trees are small.

A queue has a 16-bit lane for each piece or cell. The smallest lane is the next to try:

    bits    15 … 4   3 … 0
            rank     piece or cell        (all ones: nothing to try)
"""

import numpy as np

from ...rules import Piece
from .jit import inlined
from .lanes import Lanes, full_like, row_reader, sizes, smallest, to_set, total, union, where, widen
from .primitives import first, size
from .state import TRAITS, TWINS, State, total_by_cell, union_by_cell
from .threats import Outlook, safe_after

DONE = 0xFFFF

_lane_numbers = row_reader(np.arange(16, dtype=np.uint16).reshape(1, 16))


@inlined
def distinct_cells(state: State) -> int:
    """The empty cells, with one standing in for all that lie on no live group."""
    dead: int = state.empty & to_set(union_by_cell(state.live) == 0)
    return state.empty ^ (dead & (dead - 1))


@inlined
def queue_pieces(state: State, outlook: Outlook, pieces: int) -> Lanes:
    """One piece of each kind that still matters, by how few safe replies it leaves."""
    numbers = _lane_numbers(0)
    queue = full_like(numbers, DONE)
    live_traits = union(state.live)
    while pieces:
        piece = first(pieces)
        pieces &= ~int(TWINS[live_traits, piece])
        safe = safe_after(outlook, piece)
        rank = 4 * size(to_set(safe != 0)) + total(sizes(safe))
        queue = where(numbers != piece, queue, rank << 4 | piece)
    return queue


@inlined
def queue_cells(state: State, outlook: Outlook, piece: Piece) -> Lanes:
    """The cells that leave a safe piece: first those that leave few and keep groups alive."""
    safe = safe_after(outlook, piece)
    kept = sizes(state.live & TRAITS[piece])
    spoiled = sizes(state.live) - kept
    # The weights were fitted to node counts on random positions.
    calm = where(state.gaps < 3, spoiled, 0)
    tension = where(state.gaps == 2, kept * 2, where(state.gaps == 3, kept, 0))
    rank = sizes(safe) * 4 + widen(total_by_cell(calm - tension) + 128)
    return where(safe != 0, rank << 4 | _lane_numbers(0), DONE)


@inlined
def pop(queue: Lanes) -> tuple[int, Lanes]:
    """The next piece or cell, or -1 if there is none, and the rest of the queue."""
    head = smallest(queue)
    return -1 if head == DONE else head & 15, where(queue != head, queue, DONE)
