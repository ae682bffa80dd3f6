"""The exact search."""

import numpy as np

from webapp.rules import Position

from .jit import entry_point, inlined, recursive
from .lanes import *

FAMILIES = [
    [(0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11), (12, 13, 14, 15)],
    [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)],
    [(0, 5, 10, 15), (3, 6, 9, 12)],
] + [[(c, c + 1, c + 4, c + 5) for c in cs] for cs in [(0, 2, 8, 10), (1, 9), (4, 6), (5,)]]
TOUCHED = np.zeros((16, 8, 16), np.uint8)
OTHERS = np.full((16, 8, 16), 255, np.uint8)
START = np.zeros((2, 8, 16), np.uint8)
for f, fam in enumerate(FAMILIES):
    for g in fam:
        for c in g:
            TOUCHED[c, f, list(g)] = 255
            OTHERS[c, :, c] = 0
            START[1, f, c] = 255
START[0, :3] = START[1, :3]
TRAITS = np.array([p | (15 - p) << 4 for p in range(16)])
HAVING = np.array([sum(1 << p for p in range(16) if TRAITS[p] >> t & 1) for t in range(8)])
SHARING = np.array(
    [[HAVING[a if p >> a & 1 else a + 4] for a in range(4)] for p in range(16)], np.uint16
)
SAFE = np.array(
    [sum(1 << p for p in range(16) if not TRAITS[p] & t) for t in range(256)], np.uint16
)
TWINS = np.array(
    [
        [sum(1 << q for q in range(16) if TRAITS[q] & t == TRAITS[p] & t) for p in range(16)]
        for t in range(256)
    ],
    np.uint16,
)
_sets = np.arange(65536)
SUPPLY = np.zeros((65536, 4), np.uint8)
for t in range(8):
    for k in range(4):
        SUPPLY[:, k] |= (np.bitwise_count(_sets & HAVING[t]) > k).astype(np.uint8) << t
IOTA = np.arange(16, dtype=np.uint16)
SALT = np.array([pow(0x9E3779B97F4A7C15, i + 1, 2**64) for i in range(16)], np.uint64)
load_groups = loader(128, 8)
load_cells = loader(16, 16)
load_words = loader(16, 64)


@inlined
def place(live, gaps, cell, piece):
    touched = load_groups(TOUCHED.ctypes.data, cell)
    return live & ((touched ^ 255) | TRAITS[piece]) & load_groups(
        OTHERS.ctypes.data, cell
    ), gaps + touched


@inlined
def prune(live, gaps, unused):
    supply = full_like(live, SUPPLY[unused, 0])
    supply = where(gaps != 2, supply, SUPPLY[unused, 1])
    supply = where(gaps != 3, supply, SUPPLY[unused, 2])
    supply = where(gaps != 4, supply, SUPPLY[unused, 3])
    return live & supply


@inlined
def key(live, unused):
    w = (as_words(live) ^ load_words(SALT.ctypes.data, 0)) * 0x2545F4914F6CDD1D
    w = (w ^ (w >> 32)) * 0x5851F42D4C957F2D
    w = w ^ (w >> 29)
    u = unused * 0x2545F4914F6CDD1D
    return parity(w) + (u >> 32), total(w) + u


@inlined
def safe_elsewhere(threats, unused):
    safe = full_like(threats, unused)
    for t in range(8):
        safe = where((threats & (1 << t)) == 0, safe, safe & ~HAVING[t])
    return safe


@inlined
def safe_after(base, pairs, piece):
    made = pairs & TRAITS[piece]
    safe = base & ~(1 << piece)
    for a in range(4):
        safe = where((made & (0x11 << a)) == 0, safe, safe & ~SHARING[piece, a])
    return safe


@recursive
def reaches(table, mask, live, gaps, empty, unused, offered, target):
    n = size(unused)
    live = prune(live, gaps, unused)
    by_cell = fold_union(live)
    alive = union(by_cell)
    if alive == 0:
        return target <= 0
    singles = fold_union(where(gaps == 1, live, 0))
    safe = offered & SAFE[union(singles)]
    if safe == 0:
        return target <= -n
    if target <= min(0, 2 - n):
        return True
    if target >= n:
        return False
    slot = check = 0
    lower, upper = -16, 15
    if n >= 5:
        index, check = key(live, unused | offered << 16)
        slot = table + (index & mask) * 8
        check &= ~1023
        entry = read_word(slot)
        if entry & ~1023 == check:
            lower, upper = (entry & 31) - 16, (entry >> 5 & 31) - 16
            if lower >= target:
                return True
            if upper < target:
                return False
    dead = empty & to_set(by_cell == 0)
    cells = empty ^ (dead & (dead - 1))
    pairs = widen(fold_union(where(gaps == 2, live, 0)))
    base = where(from_set(cells), safe_elsewhere(widen(union_of_others(singles)), unused), 0)
    iota = load_cells(IOTA.ctypes.data, 0)
    order = full_like(iota, 0xFFFF)
    while safe:
        piece = first(safe)
        safe &= ~np.int64(TWINS[alive, piece])
        replies = to_set(safe_after(base, pairs, piece) != 0)
        if replies == 0:
            return True
        order = where(iota != piece, order, size(replies) << 4 | piece)
    if target > max(0, n - 3):
        return False
    found = False
    while not found:
        best = smallest(order)
        if best == 0xFFFF:
            break
        order = where(order != best, order, 0xFFFF)
        piece = best & 15
        left = safe_after(base, pairs, piece)
        kills = widen(fold_total(bit_counts(live & ~TRAITS[piece])))
        if target > 0:
            kills = kills ^ 63
        replies = where(left != 0, bit_counts(left) << 10 | kills << 4 | iota, 0xFFFF)
        rest = unused ^ 1 << piece
        found = True
        while found:
            best = smallest(replies)
            if best == 0xFFFF:
                break
            replies = where(replies != best, replies, 0xFFFF)
            cell = best & 15
            l, g = place(live, gaps, cell, piece)
            found = not reaches(table, mask, l, g, empty ^ 1 << cell, rest, rest, 1 - target)
    if n >= 5:
        if found:
            lower = target
        else:
            upper = target - 1
        write_word(slot, check | (upper + 16) << 5 | lower + 16)
    return found


@entry_point
def search(table, squares, board, offered, target):
    live = load_groups(START.ctypes.data, squares)
    gaps = full_like(live, 4)
    empty = unused = 0xFFFF
    for cell in range(16):
        if board[cell] >= 0:
            live, gaps = place(live, gaps, cell, board[cell])
            empty ^= 1 << cell
            unused ^= 1 << board[cell]
    return reaches(
        np.int64(table.ctypes.data),
        len(table) - 1,
        live,
        gaps,
        empty,
        unused,
        offered & unused,
        target,
    )


TABLE = np.zeros(1 << 21, np.int64)


def at_least(position: Position, target: int) -> bool:
    board = np.array([-1 if p is None else p for p in position.board])
    squares = int(position.rules == "squares")
    if position.hand is None:
        return search(TABLE, squares, board, 0xFFFF, target)
    return not search(TABLE, squares, board, 1 << position.hand, 1 - target)
