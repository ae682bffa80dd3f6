"""Boards that differ only by a symmetry of the cells or of the pieces have the same value."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations, product

from ..rules import CELLS, PIECES, Board, Cell, Piece, Rules, Variant
from ..rules.board import EMPTY_BOARD, with_piece


@cache
def cell_symmetries(rules: Rules) -> list[tuple[Cell, ...]]:
    """The ways to move the cells that turn groups into groups, each as a cell's destination."""
    groups = {frozenset(group.cells) for group in rules.groups}
    return [
        moved
        for moved in _shuffles_of_rows_and_columns()
        if all(frozenset(moved[cell] for cell in group) in groups for group in groups)
    ]


def _shuffles_of_rows_and_columns() -> Iterator[tuple[Cell, ...]]:
    for rows, columns in product(permutations(range(4)), repeat=2):
        yield tuple(4 * row + column for row in rows for column in columns)
        yield tuple(4 * column + row for row in rows for column in columns)


def canonical(variant: Variant, board: Board, hand: Piece | None = None) -> str:
    """The text that stands for all positions symmetric to this one. Meant for the opening.

    It is 16 cells and then the hand, if any, which never affects those cells. The traits that
    count become the lowest bits and the rest are dropped, so a digit may appear more than once.
    """
    mask = variant.mask
    pieces = {cell: piece & mask for cell, piece in enumerate(board) if piece is not None}
    held = () if hand is None else (hand & mask,)
    layout, orders = _canonical_cells(tuple(pieces), variant.rules)
    best = min(_canonical_pieces((*map(pieces.__getitem__, order), *held)) for order in orders)
    return layout.format(*best) + best[len(pieces) :]


def board_of(text: str) -> Board:
    return tuple(None if char == "." else int(char, 16) for char in text)


@lru_cache(1 << 12)
def _canonical_cells(cells: tuple[Cell, ...], rules: Rules) -> tuple[str, list[list[Cell]]]:
    """The lowest cells that these can move to, as a format, and each order of landing there."""
    images = [
        (sorted(moved[cell] for cell in cells), sorted(cells, key=moved.__getitem__))
        for moved in cell_symmetries(rules)
    ]
    lowest = min(image for image, _ in images)
    layout = "".join("{}" if cell in lowest else "." for cell in CELLS)
    return layout, [order for image, order in images if image == lowest]


@lru_cache(1 << 13)
def _canonical_pieces(pieces: tuple[Piece, ...]) -> str:
    """Flip traits until the first piece is 0, then sort the traits by which pieces have them."""
    planes = sorted([(piece ^ pieces[0]) >> bit & 1 for piece in pieces] for bit in range(4))
    return "".join(f"{8 * a + 4 * b + 2 * c + d:x}" for a, b, c, d in zip(*planes, strict=True))


def kinds_left(variant: Variant, board: Board) -> list[Piece]:
    """The unused pieces, once each, when told apart only by the traits that count."""
    unused = Counter(piece & variant.mask for piece in PIECES)
    unused -= Counter(piece & variant.mask for piece in board if piece is not None)
    return list(unused)


def distinct_boards(variant: Variant, depth: int) -> list[list[str]]:
    """The canonical boards with no piece, with one, and so on up to `depth`. Won ones count."""
    layers = [[canonical(variant, EMPTY_BOARD)]]
    for _ in range(depth):
        boards = {
            canonical(variant, with_piece(board, piece, cell))
            for board in map(board_of, layers[-1])
            for piece in kinds_left(variant, board)
            for cell in CELLS
            if board[cell] is None
        }
        layers.append(sorted(boards))
    return layers
