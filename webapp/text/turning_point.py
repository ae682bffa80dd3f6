"""The two things to say about a deep mistake: how it loses, and what a better move changes."""

from collections.abc import Sequence

from ..coach.contrast import Contrast
from ..coach.threats import effect_of, safe_pieces, threats
from ..coach.turning_point import TurningPoint
from ..i18n import N_, _
from ..rules import Move, Pick, Place, Position, cell_name
from . import board
from .findings import line_names, lines_with_traits
from .lists import sentences, with_or
from .proof import lines_changed

_FAILS = {
    Pick: N_(
        "After that move, the same plan fails. A piece that the plan gives would win in %(lines)s."
    ),
    Place: N_(
        "After that move, the same plan fails."
        " With three in %(lines)s too, placing on %(move)s would leave no safe piece."
    ),
}


def how_it_loses(point: TurningPoint) -> str:
    """Say how the winner takes away the choices after a move."""
    cell, effect = board.move(point.reply), point.effect
    reply = _("The winning answer is %(cell)s.", cell=cell)
    if point.example:
        reply = sentences(
            _("That leaves %(count)d safe pieces, and each loses later.", count=point.safe),
            _("For one of them, the winning answer is %(cell)s.", cell=cell),
        )
    changed = lines_changed(effect, []) if effect.makes or effect.blocks else ""
    if point.runs_down:
        changed = _("The safe pieces are given in turn, and the winner gives the last.")
    return sentences(reply, changed, _forced_move(point))


def _forced_move(point: TurningPoint) -> str:
    if not (point.at_once or point.runs_down):
        return _("After that, every move loses.")
    if not point.forced:
        return _("Then comes a trap: no cell leaves a safe piece.")
    cells = with_or(cell_name(line.cell) for line in point.forced)
    return _("Then a block on %(cells)s is forced, which only delays the trap.", cells=cells)


def what_changes(found: Contrast) -> str:
    """Say what one better move does differently. The sentence before has to mention that move."""
    if not found.lines and found.saves:
        return _("That move would save the piece with the red ring, to give later.")
    if not found.lines:
        return _("That move would use up a piece that the other side gives later.")
    threes = {line.group for line in threats(found.other.start)}
    if not found.saves:
        message = _FAILS[type(found.move)]
    elif found.helped:
        message = N_("That move would not help to make three in %(lines)s.")
    elif found.left_open and all(line.group in threes for line in found.left_open):
        message = N_("That move would block %(lines)s.")
    else:
        message = N_("After that move, the same answers would not leave three in %(lines)s.")
    lines = lines_with_traits(found.helped or found.left_open or found.lines)
    return _(message, lines=lines, move=board.move(found.move))


def difference(position: Position, played: Move, best: Sequence[Move]) -> str:
    """Say what sets the best moves apart from a mistake, or "" if nothing simple does."""
    if isinstance(played, Place) and isinstance(best[0], Place):
        bad, good = effect_of(position, played), effect_of(position, best[0])
        if good.blocks:
            return _("It was better to block %(line)s.", line=line_names(good.blocks))
        if good.makes and not bad.makes:
            return _("It was better to make three in %(line)s.", line=line_names(good.makes))
    if isinstance(played, Pick) and len(best) == len(safe_pieces(position)) - 1:
        other = _("It was better to give the other safe piece.")
        return _("It was better to give any other safe piece.") if best[1:] else other
    return ""
