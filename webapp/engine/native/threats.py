"""Which pieces are safe to hand over, now and one placement ahead."""

from typing import NamedTuple

import numpy as np

from ...rules import PIECES, Piece
from .jit import inlined
from .lanes import Lanes, from_set, full_like, union, union_of_others, where, widen
from .state import PIECES_WITH, TRAITS, State, live_with_gaps, union_by_cell

_PIECES_WITHOUT = np.array(
    [sum(1 << p for p in PIECES if not TRAITS[p] & traits) for traits in range(256)], np.uint16
)
# At [piece, n], the pieces that differ from it in bit n.
_UNLIKE = np.array(
    [[sum(1 << p for p in PIECES if (p ^ piece) >> n & 1) for n in range(4)] for piece in PIECES],
    np.uint16,
)


class Outlook(NamedTuple):
    """What filling each cell would do, whatever the piece. One lane for each cell."""

    safe: Lanes  # The pieces that the threats on other cells leave safe.
    pairs: Lanes  # The traits that would become threats, if the piece has them.


@inlined
def safe_pieces(state: State) -> int:
    """The unused pieces that win on no cell."""
    return state.unused & int(_PIECES_WITHOUT[union(live_with_gaps(state, 1))])


@inlined
def look_ahead(state: State, cells: int) -> Outlook:
    """The outlook for some of the empty cells. On any other cell, no piece counts as safe."""
    threats = where(from_set(state.empty), union_by_cell(live_with_gaps(state, 1)), 0)
    elsewhere = widen(union_of_others(threats))
    safe = where(from_set(cells), full_like(elsewhere, state.unused), 0)
    for bit in range(8):
        safe = where(elsewhere & 1 << bit == 0, safe, safe & ~PIECES_WITH[bit])
    return Outlook(safe, widen(union_by_cell(live_with_gaps(state, 2))))


@inlined
def safe_after(outlook: Outlook, piece: Piece) -> Lanes:
    """For each cell, the pieces that are safe once a safe `piece` has been placed there."""
    new_threats = outlook.pairs & TRAITS[piece]
    safe = outlook.safe & ~(1 << piece)
    for n in range(4):
        safe = where(new_threats & 0x11 << n == 0, safe, safe & _UNLIKE[piece, n])
    return safe
