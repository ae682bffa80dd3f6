"""Part of the table, read out. `static/js/readout.js` does the same without asking the server."""

from ...rules import Group, Position, Rules, cell_name
from ...rules.board import Shape
from ...rules.notation import tidy
from . import board
from .language import N_, _

_LINES = {
    Shape.ROW: N_("Row {name}: {cells}."),
    Shape.COLUMN: N_("Column {name}: {cells}."),
    Shape.DIAGONAL: N_("Diagonal {name}: {cells}."),
}
# What a player types, in lower case. Commas part synonyms.
_ASKS = {
    "row": N_("row {name}"),
    "column": N_("column {name}"),
    "diagonal": N_("diagonal {name}"),
    "rows": N_("rows, row, board"),
    "columns": N_("columns, column"),
    "diagonals": N_("diagonals, diagonal"),
    "tray": N_("tray, hand"),
}


def script_words() -> dict[str, str]:
    return {
        **{shape.value: _(message) for shape, message in _LINES.items()},
        **{f"ask.{part}": _(message) for part, message in _ASKS.items()},
        "tray": _("Tray: {pieces}."),
        "emptyTray": _("The tray is empty."),
        "emptyHand": _("Nothing in hand."),
    }


def asked_for(text: str) -> list[Group] | None:
    """The lines that the text asks to hear: none for the tray, and None if it asks nothing."""
    request = " ".join(tidy(text).split())
    if request in _(_ASKS["tray"]).split(", "):
        return []
    return [
        group
        for group in Rules.STANDARD.groups
        if request in _(_ASKS[f"{group.shape}s"]).split(", ")
        or request == _(_ASKS[group.shape]).format(name=_name(group))
    ] or None


def read(position: Position, lines: list[Group]) -> str:
    if lines:
        return " ".join(_line(position, group) for group in lines)
    words, pieces = script_words(), "; ".join(map(board.piece, position.tray))
    hand = words["emptyHand"] if position.hand is None else f"{in_hand(position.hand)}."
    return f"{hand} {words['tray'].format(pieces=pieces) if pieces else words['emptyTray']}"


def in_hand(piece: int) -> str:
    return _("In hand: %(piece)s", piece=board.piece(piece))


def cell(number: int, piece: int | None) -> str:
    return f"{cell_name(number)}, {_('empty') if piece is None else board.piece(piece)}"


def _line(position: Position, group: Group) -> str:
    cells = "; ".join(cell(number, position.board[number]) for number in group.cells)
    return _(_LINES[group.shape]).format(name=_name(group), cells=cells)


def _name(group: Group) -> str:
    return group.label.partition("–")[0]
