"""What a better move does differently. The review's sentences leave that move to be found."""

from collections.abc import Sequence

from ..coach.contrast import Contrast
from ..coach.threats import effect_of, safe_pieces
from ..i18n import N_, _
from ..rules import Move, Pick, Place, Position
from . import board
from .findings import line_names, lines_with_traits

_PLAN_FAILS = {
    Pick: N_("After a better move, that plan would give away a piece that wins in %(lines)s."),
    Place: N_(
        "After a better move, that plan would fail:"
        " with three in %(lines)s too, %(move)s would leave no safe piece."
    ),
}


def what_changes(found: Contrast) -> str:
    """Say what one better move changes, in the line where the two games part."""
    if not found.lines and found.saves:
        return _("A better move would save the piece with the red ring, to give later.")
    if not found.lines:
        return _("A better move would use up a piece that the other side gives later.")
    if not found.saves:
        message = _PLAN_FAILS[type(found.move)]
    elif found.blocked:
        message = N_("A better move would block %(lines)s.")
    elif found.real.moves[1:]:
        message = N_("After a better move, the same answers would not leave three in %(lines)s.")
    else:
        message = N_("A better move would avoid having three in %(lines)s.")
    return _(message, lines=lines_with_traits(found.lines), move=board.move(found.move))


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
