"""The sentences of a proof in pictures. Its moves were never played, so they are in the present."""

from ..coach.contrast import Contrast
from ..coach.threats import holds_last_safe_piece
from ..i18n import N_, _
from ..rules import Move, Pick, Place, Record
from . import board, play
from .lists import sentences
from .proof import effect_at, too_large
from .sides import Side, Sides


def told(record: Record, number: int, sides: Sides) -> str:
    """Describe a move, and what it does. After a pick, the page shows the piece."""
    move, side = record.moves[number - 1], sides[record.positions[number - 1].turn]
    if isinstance(move, Place):
        placing = N_("You place on %(cell)s.") if side.you else N_("%(name)s places on %(cell)s.")
        placed = _(placing, name=side.subject, cell=board.move(move))
        return sentences(placed, effect_at(record, number))
    if not isinstance(move, Pick):
        return play.told(record, number, sides)
    if holds_last_safe_piece(record.positions[number]):
        theirs = _("%(name)s gives the only safe piece:", name=side.subject)
        return _("You give the only safe piece:") if side.you else theirs
    theirs = _("%(name)s gives this piece:", name=side.subject)
    return _("You give this piece:") if side.you else theirs


def only_an_example() -> str:
    """Say that just the main line of a proof follows."""
    return sentences(too_large(), _("Few people can see that far. Here is one example."))


def same_moves(found: Contrast) -> str:
    """Say how the games with and without a mistake go on."""
    if found.swapped:
        return _(
            "Here is one way to go on."
            " The moves are the same in both games, but two pieces change places."
        )
    same = _("Here is one way to go on, with the same moves in both games.")
    return same if found.other.moves[1:] else ""


def verdict(move: Move, giver: Side, *, fails: bool) -> str:
    """Say whether the move by which two games are compared loses at once. A piece is shown."""
    if isinstance(move, Pick):
        return _("This piece is not safe to give:") if fails else _("This piece is safe to give:")
    if giver.you:
        return _("You have no safe piece to give") if fails else _("You have a safe piece to give")
    if fails:
        return _("%(name)s has no safe piece to give", name=giver.subject)
    return _("%(name)s has a safe piece to give", name=giver.subject)


def what_it_means(found: Contrast, *, better: bool) -> str:
    """Say what a `verdict` means for the game with the `better` move, or with the mistake."""
    if found.saves and better:
        return _("So there is a way out here, and it does not lose later.")
    if found.saves:
        return _("So this way out is closed, and every other move loses too.")
    if better:
        return _("So that plan fails here, and so does every other plan.")
    return _("So the plan can go on, and it ends in a trap.")
