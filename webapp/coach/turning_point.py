"""The turning point in a line of best play that begins with a mistake."""

from itertools import dropwhile, starmap, takewhile
from typing import NamedTuple

from ..rules import Pick, Place, Record
from .proof import defences, only_blocks_help
from .threats import Effect, Threat, effect_of, holds_last_safe_piece, killed_by, safe_pieces


class TurningPoint(NamedTuple):
    """How a forced win begins: the winner's reply, and the moment when the loser has to block."""

    reply: Place  # the winner's next placement
    effect: Effect  # of the reply
    gift: Pick  # the piece that the winner gives after it
    safe: int  # how many pieces the loser could give first
    example: Pick | None  # the one of them that the line gives, if it begins with a placement
    runs_down: bool  # No line changes until the loser holds the last of those.
    forced: list[Threat]  # The loser must block one of these. With none, no cell helps.
    at_once: bool  # whether that moment is the loser's next turn


def turning_point(line: Record) -> TurningPoint | None:
    """Read a line of best play. Return None unless it ends with the safe pieces running out."""
    steps = list(zip(line.positions, line.moves, strict=False))
    picks = [position for position, move in steps if isinstance(move, Pick)]
    if len(picks) < 2 or picks[-1].uncalled or safe_pieces(picks[-1]):
        return None
    loser = picks[-1].turn
    placements = [(position, move) for position, move in steps if isinstance(move, Place)]
    (position, reply), *later = dropwhile(lambda step: step[0].turn is loser, placements)
    turns = [at for at, _move in later if at.turn is loser]
    if not (forced := next(filter(only_blocks_help, turns), None)):
        return None
    until_then = takewhile(lambda step: step[0] is not forced, later)
    effects = [effect_of(position, reply), *starmap(effect_of, until_then)]
    quiet = not any(it.makes or it.blocks for it in effects)
    gift = next(
        move for at, move in steps if isinstance(move, Pick) and at.placed > position.placed
    )
    safe, (first, second, *_rest) = len(safe_pieces(picks[0])), line.moves
    one_of_several = isinstance(first, Place) and safe > 1
    return TurningPoint(
        reply,
        effects[0],
        gift,
        safe,
        second if one_of_several and isinstance(second, Pick) else None,
        quiet and holds_last_safe_piece(forced),
        [killed_by(forced, move)[0] for move in defences(forced)],
        forced is turns[0],
    )
