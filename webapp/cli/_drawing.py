"""The board and the tray as text, with every trait spelled out."""

import click

from ..rules import Piece, Position, Trait, piece_name
from ..rules.board import COLUMN_LETTERS

_CELL_WIDTH = len(" hollow square ")


def draw_board(position: Position) -> str:
    winning = position.outcome.cells if position.outcome else frozenset()
    rule = "  +" + ("-" * _CELL_WIDTH + "+") * 4
    heading = " ".join(letter.center(_CELL_WIDTH) for letter in COLUMN_LETTERS)
    lines = [f"   {heading}".rstrip(), rule]
    for row in range(4):
        cells = [_cell(position.board[c], c in winning) for c in range(4 * row, 4 * row + 4)]
        top, bottom = map("|".join, zip(*cells, strict=True))
        lines += [f"{row + 1} |{top}|", f"  |{bottom}|", rule]
    return "\n".join(lines)


def draw_tray(position: Position) -> str:
    entries = [_paint(f"{piece:4}  {piece_name(piece):24}", piece) for piece in position.tray]
    half = (len(entries) + 1) // 2
    return "\n".join("".join(entries[row::half]) for row in range(half))


def _cell(piece: Piece | None, winning: bool) -> list[str]:
    if piece is None:
        return [" " * _CELL_WIDTH] * 2
    words = piece_name(piece).split()
    halves = [" ".join(words[:2]), " ".join(words[2:])]
    return [
        _paint((half.upper() if winning else half).center(_CELL_WIDTH), piece) for half in halves
    ]


def _paint(text: str, piece: Piece) -> str:
    return click.style(text, fg="bright_blue" if Trait.BLUE.describes(piece) else "bright_red")
