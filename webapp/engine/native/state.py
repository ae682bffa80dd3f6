"""A position as the search sees it: not which piece stands where, but what can still happen.

Sets of cells and of pieces are 16-bit integers. A set of traits is a byte:

    bit     7     6      5       4      3     2     1      0
            red   short  hollow  round  blue  tall  solid  square

`State.live` and `State.gaps` have a byte for each group, in the order of `Rules.groups`:

    lane    0 … 3   4 … 7     8 9         10 … 18   19 … 31
            rows    columns   diagonals   blocks    always dead

The standard rules are the squares rules with the blocks dead from the start. So is a trait that
does not count, in every group.
"""

from typing import NamedTuple

import numpy as np

from ...rules import CELLS, PIECES, Cell, Piece, Rules
from .jit import inlined
from .lanes import Lanes, full_like, gatherer, row_reader, where

EVERYTHING = 0xFFFF

TRAITS = np.array([piece | (15 - piece) << 4 for piece in PIECES])
PIECES_WITH = np.array([sum(1 << p for p in PIECES if TRAITS[p] >> bit & 1) for bit in range(8)])

# At [traits, piece], the pieces that agree with it on those traits.
TWINS = np.array(
    [
        [sum(1 << p for p in PIECES if not (TRAITS[p] ^ mine) & traits) for mine in TRAITS]
        for traits in range(256)
    ],
    np.uint16,
)

_GROUPS = Rules.SQUARES.groups
_LANES = np.arange(32)
_GROUPS_AT = [[i for i, group in enumerate(_GROUPS) if cell in group.cells] for cell in CELLS]
_PADDED_GROUPS_AT = [(*groups, *[31] * (8 - len(groups))) for groups in _GROUPS_AT]

# From a byte for each group to a byte for each cell.
union_by_cell = gatherer(_PADDED_GROUPS_AT, "or_")
total_by_cell = gatherer(_PADDED_GROUPS_AT, "add")

_groups_at = row_reader(np.array([np.isin(_LANES, groups) for groups in _GROUPS_AT], np.uint8))
_first_groups = row_reader(np.array([count > _LANES for count in range(32)], np.uint8))


def _supply() -> np.typing.NDArray[np.uint8]:
    """At [pieces, n], the traits that more than n of a set of pieces have."""
    supply = np.zeros((1 << 16, 4), np.uint8)
    for bit, pieces in enumerate(PIECES_WITH):
        counts = np.bitwise_count(np.arange(1 << 16) & pieces)
        supply[counts[:, None] > np.arange(4)] |= 1 << bit
    return supply


_SUPPLY = _supply()


class State(NamedTuple):
    live: Lanes  # The traits on which each group can still be won.
    gaps: Lanes  # The number of empty cells in each group.
    empty: int
    unused: int  # Every piece off the board, the one in hand included.


@inlined
def initial_state(group_count: int, mask: int) -> State:
    live = _first_groups(group_count) * (mask * 0x11)
    all_sixteen = int(EVERYTHING)  # Numba would compile the search again for a literal.
    return State(live, full_like(live, 4), all_sixteen, all_sixteen)


@inlined
def place(state: State, piece: Piece, cell: Cell) -> State:
    touched = _groups_at(cell)
    return State(
        where(touched == 0, state.live, state.live & TRAITS[piece]),
        state.gaps - touched,
        state.empty ^ 1 << cell,
        state.unused ^ 1 << piece,
    )


@inlined
def drop_hopeless(state: State) -> State:
    """Clear from each group the traits that too few unused pieces have to fill it."""
    supply = full_like(state.live, _SUPPLY[state.unused, 0])
    for gaps in range(2, 5):
        supply = where(state.gaps != gaps, supply, _SUPPLY[state.unused, gaps - 1])
    return State(state.live & supply, state.gaps, state.empty, state.unused)


@inlined
def live_with_gaps(state: State, gaps: int) -> Lanes:
    return where(state.gaps == gaps, state.live, 0)
