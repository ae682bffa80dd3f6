"""The sentences of a review: who was winning, and how the game was decided."""

from collections.abc import Sequence

from ..coach.contrast import Contrast
from ..coach.findings import Flaw
from ..coach.outline import Answer
from ..coach.review import Praise, Review
from ..engine.value import Result
from ..i18n import _
from ..rules import Pick, Record
from . import contrast, findings, outline, play
from .lists import sentences, with_full_stop
from .sides import Side, Sides


def standing(review: Review, number: int, sides: Sides) -> str:
    """Say who can win after move `number`."""
    if review.verdicts[number - 1] is None:
        return _("Still checking…")
    leader = review.leader(number)
    if leader and review.record.positions[number].outcome:
        return play.wins(sides[leader])
    return outlook(sides[leader] if leader else None, review.turns_to_win(number))


def outlook(side: Side | None, turns: int) -> str:
    """Say that a side can win in so many turns, or by a call if that is 0. None is a draw."""
    if side is None:
        return _("A draw, if nobody makes a mistake")
    if not turns:
        theirs = _("%(name)s can win by calling", name=side.subject)
        return _("You can win by calling") if side.you else theirs
    span = findings.turns_text(turns)
    theirs = _("%(name)s can win in %(turns)s", name=side.subject, turns=span)
    return _("You can win in %(turns)s", turns=span) if side.you else theirs


def blame(side: Side) -> str:
    """Say whose mistake it was."""
    return _("Your mistake") if side.you else _("Mistake by: %(name)s", name=side.label)


def lost_start(review: Review, sides: Sides) -> str:
    """Say who began in a lost position, or return "" if nobody did."""
    if not review.favourite:
        return ""
    loser = sides[review.favourite.opponent]
    theirs = _("%(name)s was already losing at the start.", name=loser.subject)
    return _("You were already losing at the start.") if loser.you else theirs


def already_lost(review: Review, number: int, sides: Sides) -> str:
    """Say when the game was lost, if this mistake only made the loss quicker. Else return ""."""
    if review.leader(number) is review.mover(number) or review.mistakes[number].lowers_result:
        return ""
    earlier = [n for n, verdict in review.mistakes.items() if n < number and verdict.lowers_result]
    if earlier:
        return _("The game was already lost after move %(number)d.", number=max(earlier))
    return lost_start(review, sides)


def undecided(review: Review, sides: Sides) -> str:
    """Sum up a game that no mistake decided."""
    if not review.verdicts:
        return _("No moves were played.")
    if not review.record.position.outcome:
        last = standing(review, len(review.verdicts), sides)
        return _(
            "The game stopped before anyone made a line. At the end: %(standing)s.", standing=last
        )
    if review.favourite:
        return _("No move changed the result.")
    return _("Neither side made a mistake.")


def move_made(record: Record, sides: Sides) -> str:
    """Say briefly what a record's last move was, beside a board that shows its piece."""
    if not isinstance(record.moves[-1], Pick):
        return play.told_briefly(record, len(record.moves), sides)
    side = sides[record.positions[-2].turn]
    theirs = _("%(name)s gave this piece.", name=side.subject)
    return _("You gave this piece.") if side.you else theirs


def why(
    review: Review,
    number: int,
    sides: Sides,
    answers: Sequence[Answer],
    found: Contrast | None = None,
) -> str:
    """Explain a mistake: how it loses or what it missed, and what a better move does instead.

    `answers` are the winner's next turns, for a mistake that `loses_later`.
    """
    if not answers:
        return sentences(findings.fault(review.fault(number)), difference(review, number))
    winner = sides[review.mover(number).opponent]
    slowly = outlook(winner, review.turns_to_win(number))
    won = review.mistakes[number].best.result is Result.WIN
    return sentences(
        outline.safe_left(review.record.positions[number]),
        outline.turning_point(answers, winner),
        with_full_stop(slowly) if any(it.escapes for it in answers) else "",
        _what_changes(found) if found else difference(review, number),
        _("A better move would even have won.") if won else "",
    )


def _what_changes(found: Contrast) -> str:
    if found.visible:
        return contrast.what_changes(found)
    return contrast.difference(found.other.start, found.real.moves[0], found.other.moves[:1])


def difference(review: Review, number: int) -> str:
    """Say what a better move does differently, unless the mistake is plain without that."""
    fault, position = review.fault(number), review.record.positions[number - 1]
    if fault.flaw not in (Flaw.FORCED_LOSS, Flaw.WIN_SLIPS) or position.uncalled:
        return ""
    return contrast.difference(position, fault.move, review.mistakes[number].best_moves)


def praise(kind: Praise, side: Side) -> str:
    """Return the headline of a good move."""
    if kind is Praise.ONLY_MOVE:
        return _("The only move that did not lose")
    return _("You found the win") if side.you else _("%(name)s found the win", name=side.subject)
