"""The exact search. It answers one question: can the player about to pick score `target` or more?

A draw scores 0, a win 1 + the cells left empty, and a loss the negative of that. With `n` pieces
unused, a picker who has no safe piece therefore scores -n, and one who corners the opponent
into that scores n - 1. The next chances are -(n - 2) and n - 3, and so on towards 0.

Only safe pieces are ever handed over, so the search never sees a completed group.
"""

from .jit import inlined, recursive
from .lanes import lane, to_set, union
from .ordering import distinct_cells, pop, queue_cells, queue_pieces
from .primitives import first, size
from .state import State, drop_hopeless, place
from .table import Entry, look_up, record
from .threats import look_ahead, safe_after, safe_pieces

# With fewer pieces left, searching again is quicker than a trip to main memory.
_TABLE_FROM = 7


@inlined
def _can_corner(state: State, pieces: int) -> bool:
    """Does one of these safe pieces leave the opponent no safe piece, wherever it goes?"""
    outlook = look_ahead(state, state.empty)
    while pieces and to_set(safe_after(outlook, first(pieces)) != 0):
        pieces &= pieces - 1
    return pieces != 0


@inlined
def _can_avoid_corner(state: State, pieces: int) -> bool:
    """Does one of these safe pieces keep the opponent from cornering the picker in reply?"""
    outlook = look_ahead(state, state.empty)
    while pieces:
        piece = first(pieces)
        safe = safe_after(outlook, piece)
        cells = to_set(safe != 0)
        while cells:
            cell = first(cells)
            if _can_corner(place(state, piece, cell), lane(safe, cell)):
                break
            cells &= cells - 1
        if not cells:
            return True
        pieces &= pieces - 1
    return False


@recursive
def reaches(table: int, state: State, offered: int, target: int) -> bool:
    """Can the picker score at least `target` by handing over one of the `offered` pieces?"""
    left: int = size(state.unused)
    pieces = offered & safe_pieces(state)
    if not pieces:
        return target <= -left

    # Targets that are decided within two turns need neither ordering nor recursion.
    if target > max(0, left - 3):
        return target < left and _can_corner(state, pieces)
    if target <= min(0, 4 - left):
        return target <= 2 - left or _can_avoid_corner(state, pieces)

    state = drop_hopeless(state)
    if not union(state.live):
        return target <= 0

    entry = Entry(0, 0, -left, left)
    if left >= _TABLE_FROM:
        entry = look_up(table, state, pieces)
        if not entry.lower < target <= entry.upper:
            return target <= entry.lower

    outlook = look_ahead(state, distinct_cells(state))
    piece, picks = pop(queue_pieces(state, outlook, pieces))
    while piece >= 0:
        cell, replies = pop(queue_cells(state, outlook, piece))
        while cell >= 0:
            after = place(state, piece, cell)
            if reaches(table, after, after.unused, 1 - target):
                break
            cell, replies = pop(replies)
        if cell < 0:
            break
        piece, picks = pop(picks)

    reached: bool = piece >= 0
    if left >= _TABLE_FROM:
        record(entry, target, reached)
    return reached
