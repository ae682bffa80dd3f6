"""Boards that differ only by a symmetry of the cells or of the pieces have the same value."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations, product

from ..rules import CELLS, Board, Cell, Piece, Position, Rules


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


def canonical(board: Board, rules: Rules) -> Board:
    """The one board that stands for all those symmetric to this one. Meant for the opening."""
    pieces = {cell: piece for cell, piece in enumerate(board) if piece is not None}
    cells, orders = _canonical_cells(tuple(pieces), rules)
    best = min(_canonical_pieces(tuple(pieces[cell] for cell in order)) for order in orders)
    return tuple(map(dict(zip(cells, best, strict=True)).get, CELLS))


@cache
def _canonical_cells(cells: tuple[Cell, ...], rules: Rules) -> tuple[list[Cell], list[list[Cell]]]:
    """The lowest cells that these can move to, and each order in which they can land there."""
    images = [
        (sorted(moved[cell] for cell in cells), sorted(cells, key=moved.__getitem__))
        for moved in cell_symmetries(rules)
    ]
    lowest = min(image for image, _ in images)
    return lowest, [order for image, order in images if image == lowest]


@lru_cache(1 << 13)
def _canonical_pieces(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """Flip traits until the first piece is 0, then sort the traits by which pieces have them."""
    planes = sorted([(piece ^ pieces[0]) >> bit & 1 for piece in pieces] for bit in range(4))
    return tuple(8 * a + 4 * b + 2 * c + d for a, b, c, d in zip(*planes, strict=True))


def boards_after(position: Position, piece: Piece) -> frozenset[Board]:
    """The canonical boards that placing a piece can lead to."""
    board = position.board
    return frozenset(
        canonical((*board[:cell], piece, *board[cell + 1 :]), position.rules)
        for cell in position.empty_cells
    )


def distinct_boards(rules: Rules, placed: int) -> set[Board]:
    """Every canonical board with that many pieces, won ones included."""
    if placed == 0:
        return {Position(rules).board}
    positions = (Position(rules, board) for board in distinct_boards(rules, placed - 1))
    return {
        board
        for position in positions
        for piece in position.tray
        for board in boards_after(position, piece)
    }
