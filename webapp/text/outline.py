"""How a forced win works, in sentences that are true of every answer that they are about."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..coach.outline import MOST_NAMED, Answer, common_escapes, key_cells, key_lines
from ..coach.proof import only_blocks_help
from ..coach.threats import holds_last_safe_piece, safe_pieces
from ..i18n import N_, _, ngettext
from ..rules import Position
from . import board
from .findings import line_names, lines_with_traits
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
    means = _threes(answers), _last_piece(answers, winner)
    left = _cells_left(answers) or _cells_counted(answers), *_spoiled_blocks(answers)
    return sentences(_placement(answers, winner), *means, *left)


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
    if lines := sorted(map(board.group, key_lines(answers))):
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
    """Say which cells do not lose at once, or "" if they are many or differ between answers."""
    if not any(it.escapes for it in answers):
        return _("Then comes a trap: no cell leaves a safe piece.")
    cells = sorted(map(board.move, common_escapes(answers)))
    if not all(only_blocks_help(it.after) for it in answers):
        message = N_("Then every cell but %(cells)s loses at once.")
        return _(message, cells=with_or(cells)) if cells else ""
    if cells:
        return _("Then a block on %(cells)s is forced.", cells=with_or(cells))
    if all(it.escapes for it in answers):
        return _("Then a block is forced.")
    return _("That sets a trap, or forces a block.")


def _cells_counted(answers: Sequence[Answer]) -> str:
    """Count the cells that do not lose at once, if all the answers leave the same large number."""
    count, *others = {len(it.escapes) for it in answers}
    if others or count <= MOST_NAMED:
        return ""
    return _("Then %(count)d cells leave a safe piece, but each loses later.", count=count)


def _spoiled_blocks(answers: Sequence[Answer]) -> Iterator[str]:
    """Say which blocks fail after all the answers. Traits are named only if they are the same."""
    first, *others = (it.spoiled_blocks for it in answers)
    for block, lines in first.items():
        made = [it.get(block, []) for it in others]
        if lines and all(it and line_names(it) == line_names(lines) for it in made):
            named = lines_with_traits if all(it == lines for it in made) else line_names
            message = N_("A block on %(cell)s would make three in %(line)s.")
            yield _(message, cell=board.move(block), line=named(lines))
