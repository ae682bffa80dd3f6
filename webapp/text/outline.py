"""How a forced win works, in sentences that are true of every answer that they are about."""

from collections.abc import Sequence
from itertools import pairwise

from ..coach.outline import Answer, common_escapes, common_spoiled_blocks, key_cells, key_lines
from ..coach.proof import only_blocks_help
from ..coach.threats import holds_last_safe_piece, safe_pieces
from ..i18n import N_, _, ngettext
from ..rules import Position
from . import board
from .findings import lines_with_traits
from .lists import sentences, with_or
from .proof import lines_changed
from .sides import Side


def safe_left(position: Position) -> str:
    """Say how many pieces are safe to give after a placement. After a pick, return ""."""
    if position.hand is not None:
        return ""
    count = len(safe_pieces(position))
    return ngettext(
        "That leaves %(count)d safe piece.", "That leaves %(count)d safe pieces.", count
    )


def turning_point(answers: Sequence[Answer], winner: Side) -> str:
    """Say briefly what the winner does next, and what that leaves the loser."""
    means = _threes(answers) or _last_piece(answers, winner)
    return sentences(_placement(answers, winner), means, _cells_left(answers))


def turn(answers: Sequence[Answer], winner: Side) -> str:
    """Say in full what the winner does next, and what that leaves the loser."""
    message = N_("A block on %(cell)s would make three in %(line)s.")
    blocks = [
        _(message, cell=board.move(block), line=lines_with_traits([line]))
        for block, line in common_spoiled_blocks(answers).items()
    ]
    means = _threes(answers), _last_piece(answers, winner)
    return sentences(_placement(answers, winner), *means, *blocks, _cells_left(answers))


def steps(turns: Sequence[Sequence[Answer]], winner: Side) -> list[str]:
    """Tell each turn of an outline. If the last is not a trap, say that the branches part."""
    told = [turn(turns[0], winner)]
    for earlier, answers in pairwise(turns):
        told.append(sentences(_safe_after(earlier), turn(answers, winner)))
    if any(it.escapes for it in turns[-1]):
        told.append(_("From there, the choices lose in different ways. Each ends in a trap."))
    return told


def _safe_after(answers: Sequence[Answer]) -> str:
    """Say how many pieces are safe once the loser has placed."""
    counts = {len(safe_pieces(it.after.play(move))) for it in answers for move in it.escapes}
    if len(counts) > 1:
        return _("After that, up to %(count)d pieces are safe to give.", count=max(counts))
    return ngettext(
        "After that, %(count)d piece is safe to give.",
        "After that, %(count)d pieces are safe to give.",
        *counts,
    )


def _placement(answers: Sequence[Answer], winner: Side) -> str:
    cells = key_cells(answers)
    if not cells:
        yours = N_("You have an answer to every choice.")
        theirs = N_("%(name)s has an answer to every choice.")
    elif cells[1:]:
        yours = N_("You have an answer to every choice, on %(cells)s.")
        theirs = N_("%(name)s has an answer to every choice, on %(cells)s.")
    elif len({it.before.hand for it in answers}) > 1:
        yours = N_("You can place any of those pieces on %(cells)s.")
        theirs = N_("%(name)s can place any of those pieces on %(cells)s.")
    else:
        yours = N_("You can place that piece on %(cells)s.")
        theirs = N_("%(name)s can place that piece on %(cells)s.")
    named = cells and with_or(map(board.move, cells))
    return _(yours if winner.you else theirs, name=winner.subject, cells=named)


def _threes(answers: Sequence[Answer]) -> str:
    """Say which lines of three all the answers block or make."""
    first, *others = (it.effect for it in answers)
    blocks = [line for line in first.blocks if all(line in it.blocks for it in others)]
    makes = [line for line in first.makes if all(line in it.makes for it in others)]
    if makes or not all(it.makes for it in (first, *others)):
        return lines_changed(blocks, makes)
    if lines := sorted(lines_with_traits([line]) for line in key_lines(answers)):
        three = _("Each piece turns a pair into three, in %(lines)s.", lines=with_or(lines))
    else:
        three = _("Each piece turns a pair into three.")
    return sentences(lines_changed(blocks, []), three)


def _last_piece(answers: Sequence[Answer], winner: Side) -> str:
    if not all(holds_last_safe_piece(it.after) for it in answers):
        return ""
    theirs = _("%(name)s gives back the last safe piece.", name=winner.subject)
    return _("You give back the last safe piece.") if winner.you else theirs


def _cells_left(answers: Sequence[Answer]) -> str:
    """Say which cells do not lose at once, or "" if that differs from answer to answer."""
    if not any(it.escapes for it in answers):
        return _("Then comes a trap: no cell leaves a safe piece.")
    forced = all(only_blocks_help(it.after) for it in answers)
    if cells := sorted(map(board.move, common_escapes(answers))):
        block = N_("That forces a block on %(cells)s.")
        other = N_("Then every cell but %(cells)s loses at once.")
        return _(block if forced else other, cells=with_or(cells))
    return _("That sets a trap, or forces a block.") if forced else ""
