"""Pieces, groups and variants."""

from ...rules import Group, Move, Pick, Piece, Quarto, Rules, Trait, Variant, cell_name
from ...rules.board import Shape
from .language import N_, _, pgettext

# Whole phrases, so that a language can make them agree.
_PIECES = (
    N_("short red hollow round"),
    N_("short red hollow square"),
    N_("short red solid round"),
    N_("short red solid square"),
    N_("tall red hollow round"),
    N_("tall red hollow square"),
    N_("tall red solid round"),
    N_("tall red solid square"),
    N_("short blue hollow round"),
    N_("short blue hollow square"),
    N_("short blue solid round"),
    N_("short blue solid square"),
    N_("tall blue hollow round"),
    N_("tall blue hollow square"),
    N_("tall blue solid round"),
    N_("tall blue solid square"),
)
_TRAITS = {
    Trait.TALL: N_("tall"),
    Trait.SHORT: N_("short"),
    Trait.BLUE: N_("blue"),
    Trait.RED: N_("red"),
    Trait.SOLID: N_("solid"),
    Trait.HOLLOW: N_("hollow"),
    Trait.SQUARE: N_("square"),
    Trait.ROUND: N_("round"),
}
_GROUPS = {
    Shape.ROW: N_("row %(label)s"),
    Shape.COLUMN: N_("column %(label)s"),
    Shape.DIAGONAL: N_("diagonal %(label)s"),
    Shape.BLOCK: N_("block %(label)s"),
}


def piece(number: Piece) -> str:
    return _(_PIECES[number])


def move(played: Move) -> str:
    return piece(played.piece) if isinstance(played, Pick) else cell_name(played.cell)


def trait(value: Trait) -> str:
    return _(_TRAITS[value])


def group(cells: Group) -> str:
    return _(_GROUPS[cells.shape], label=cells.label)


def quarto(won: Quarto) -> str:
    traits = " ".join(_of_four(value) for value in won.traits)
    return _("%(group)s: four %(traits)s pieces", group=group(won.group), traits=traits)


def variant(played: Variant) -> str:
    return _("2×2 squares") if played.rules is Rules.SQUARES else _("Standard rules")


def ways_to_win(played: Variant) -> str:
    if played.rules is Rules.SQUARES:
        return _("Rows, columns, diagonals and 2×2 blocks win.")
    return _("Rows, columns and diagonals win.")


def _of_four(value: Trait) -> str:
    return {
        Trait.TALL: pgettext("four pieces", "tall"),
        Trait.SHORT: pgettext("four pieces", "short"),
        Trait.BLUE: pgettext("four pieces", "blue"),
        Trait.RED: pgettext("four pieces", "red"),
        Trait.SOLID: pgettext("four pieces", "solid"),
        Trait.HOLLOW: pgettext("four pieces", "hollow"),
        Trait.SQUARE: pgettext("four pieces", "square"),
        Trait.ROUND: pgettext("four pieces", "round"),
    }[value]
