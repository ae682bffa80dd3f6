"""Why a game is won, in sentences that the reader can check on the board."""

from collections.abc import Sequence
from itertools import takewhile

from ..coach import proof
from ..coach.threats import (
    Effect,
    Threat,
    effect_of,
    holds_last_safe_piece,
    killed_by,
    pairs_made,
    safe_pieces,
    spoilers,
)
from ..i18n import N_, _
from ..rules import Group, Pick, Place, Player, Position, Record
from . import board, play
from .findings import line_names, lines_with_traits
from .lists import sentences, with_and, with_or
from .sides import Sides


def lines_changed(blocked: Sequence[Threat], made: Sequence[Threat]) -> str:
    """Say which lines a placement blocks or makes, or "" if none."""
    blocks, makes = blocked and line_names(blocked), lines_with_traits(made)
    if blocks and makes:
        return _(
            "That blocks %(blocks)s, and makes three in %(makes)s.", blocks=blocks, makes=makes
        )
    if blocks:
        return _("That blocks %(blocks)s.", blocks=blocks)
    return _("That makes three in %(makes)s.", makes=makes) if makes else ""


def _pairs_made(found: Effect, pairs: list[Group]) -> str:
    if pairs:
        return _("That makes a pair in %(lines)s.", lines=with_and(map(board.group, pairs)))
    return _("No other piece becomes unsafe.") if found.safe_after else ""


def _safe_pieces_changed(found: Effect) -> str:
    before, after = found.safe_before, found.safe_after
    if not (found.blocks or found.lines_after):
        return ""
    if not (found.blocks or found.makes):
        used = N_("One safe piece is used, so they go from %(before)d to %(after)d.")
        return _(used, before=before, after=after) if after == before - 1 else ""
    if before == after:
        return _("The number of safe pieces stays at %(count)d.", count=after)
    return _("The safe pieces go from %(before)d to %(after)d.", before=before, after=after)


def effect_at(record: Record, number: int, *, counted: bool = True) -> str:
    """Say what move `number` does to the lines and the safe pieces, if that needs saying."""
    move, (before, after) = record.moves[number - 1], record.positions[number - 1 : number + 1]
    if after.outcome or after.uncalled or after.full:
        return ""
    if isinstance(move, Place):
        effect = effect_of(before, move)
        count = _safe_pieces_changed(effect) if counted else ""
        lines = lines_changed(effect.blocks, effect.makes)
        return sentences(lines or _pairs_made(effect, pairs_made(before, move)), count)
    last = isinstance(move, Pick) and holds_last_safe_piece(after)
    return _("That is the last safe piece.") if last else ""


def explained(record: Record, number: int, sides: Sides, *, counted: bool = True) -> str:
    """Describe a move, and what it does."""
    told = play.told_briefly(record, number, sides)
    return sentences(told, effect_at(record, number, counted=counted))


def latest_moves(record: Record, winner: Player, sides: Sides) -> str:
    """Describe the winner's latest turn or, if the loser has moved since, that move."""
    last = len(record.moves)
    winners = takewhile(lambda it: record.positions[it - 1].turn is winner, range(last, 0, -1))
    if not (turn := sorted(winners)):
        return explained(record, last, sides, counted=False) if last else ""
    told = [explained(record, number, sides) for number in turn]
    if holds_last_safe_piece(record.position):
        theirs = _("%(name)s gave the last safe piece.", name=sides[winner].subject)
        told[-1] = _("You gave the last safe piece.") if sides[winner].you else theirs
    return sentences(*told)


def choices_left(position: Position) -> str:
    """Return the headline over the loser's choices, which counts those that do not lose at once."""
    choices = proof.defences(position)
    count = len(choices)
    if position.full or position.uncalled:
        return _("Every move loses")
    if position.hand is None and count > 1:
        return _("%(count)d pieces are safe, but each loses later", count=count)
    if position.hand is None:
        return _("Only one piece is safe to give") if count else _("No piece is safe to give")
    if not count:
        return _("A trap: no cell leaves a safe piece")
    cells = with_or(sorted(map(board.move, choices)))
    if proof.only_blocks_help(position):
        return _("Only a block on %(cells)s leaves a safe piece", cells=cells)
    if count == 1:
        return _("Only %(cell)s leaves a safe piece", cell=cells)
    return _("%(count)d cells leave a safe piece, but each loses later", count=count)


def too_large() -> str:
    """Say that a proof has too many moves to show them all."""
    count = proof.MOST_ENTRIES
    return _("The whole proof has over %(count)d moves, too many to show.", count=count)


def safe_only_now(position: Position) -> str:
    """Explain a trap whose picture still shows a safe piece to give. Otherwise return ""."""
    if position.hand is None or proof.defences(position) or not safe_pieces(position)[1:]:
        return ""
    return _("A piece with no cross is safe now, but every cell changes that.")


def why_cells_lose(position: Position) -> list[str]:
    """Say why placements lose at once, blocks first. Cells with one reason share a sentence."""
    cells: dict[tuple[str, str], list[str]] = {}
    for move in sorted(position.legal_moves, key=lambda move: not killed_by(position, move)):
        if isinstance(move, Place) and proof.loses_at_once(position, move):
            lines = spoilers(position, move)
            new = lines_with_traits([it for it in lines if move.cell in it.group.cells])
            old = lines_with_traits([it for it in lines if move.cell not in it.group.cells])
            cells.setdefault((new, old), []).append(board.move(move))
    return [_no_safe_piece(with_or(sorted(names)), *lines) for lines, names in cells.items()]


def _no_safe_piece(cells: str, new: str, old: str) -> str:
    if not new:
        message = N_("Placing on %(cells)s still leaves three in %(old)s, so no piece is safe.")
    elif old:
        message = N_("Placing on %(cells)s makes three in %(new)s. With %(old)s, no piece is safe.")
    else:
        message = N_("Placing on %(cells)s makes three in %(new)s, so no piece is safe.")
    return _(message, cells=cells, new=new, old=old)
