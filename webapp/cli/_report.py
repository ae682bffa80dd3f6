"""A game's review as plain data, which is what `review --json` prints."""

from typing import Any, TypeAlias

from ..coach.outline import next_answers
from ..coach.proof import Proof, prove
from ..coach.review import Review, judge
from ..coach.themes import themes_in
from ..engine.value import Result, Value
from ..rules import Pick, Place, Position, Record
from ..rules.protocol import write_environment, write_reply, write_request
from ..text import play
from ..text import review as review_text
from ..text.sides import Role, Side, Sides

Report: TypeAlias = dict[str, Any]


def report_on(record: Record) -> Report:
    """Judge every move of a game, and return the review as data for JSON."""
    # Backwards: late positions are quick, and they fill the search's table for the early ones.
    verdicts = list(map(judge, record.positions[-2::-1], record.moves[::-1]))
    review = Review(record, tuple(reversed(verdicts)))
    turn, outcome = record.position.turn, record.position.outcome
    sides = {player: Side(Role.PERSON, number=player) for player in (turn, turn.opponent)}
    decisive = review.decisive(review.leader(len(verdicts)) if verdicts else None)
    mistakes = {
        number: _mistake(review, number, sides) | {"kind": theme.value}
        for number, theme in themes_in(review).items()
    }
    remarks = [
        review_text.lost_start(review, sides),
        "" if decisive else review_text.undecided(review, sides),
    ]
    return {
        "record": str(record),
        "finished": outcome is not None,
        "winner": outcome and outcome.winner,
        "remark": " ".join(filter(None, remarks)),
        "deciding": mistakes[decisive] if decisive else None,
        "mistakes": list(mistakes.values()),
        "environment": write_environment(record.start.variant),
        "stopped_at": None if outcome else {"player": turn, **_situation(record.position)},
    }


def _mistake(review: Review, number: int, sides: Sides) -> Report:
    verdict = review.mistakes[number]
    before, move = review.record.positions[number - 1], review.record.moves[number - 1]
    after, lost = review.record.positions[number], verdict.played.result is Result.LOSS
    answers = next_answers(after, before.turn.opponent) if review.loses_later(number) else []
    askable = [each for each in verdict.best_moves if isinstance(each, Pick | Place)]
    return {
        "number": number,
        "player": before.turn,
        "move": str(move),
        "told": play.told(review.record, number, sides),
        "value": _value(verdict.played),
        "why": review_text.why(review, number, sides, answers),
        "line": list(map(str, review.line(number))),
        "proof": _entries(prove(after, before.turn.opponent)) if lost else None,
        "better": list(map(str, verdict.best_moves)),
        "better_value": _value(verdict.best),
        "better_replies": list(map(write_reply, askable)),
        **_situation(before),
    }


def _entries(proof: Proof | None) -> list[Report] | None:
    if proof is None:
        return None
    return [{"move": str(move), "then": _entries(then)} for move, then in proof]


def _situation(position: Position) -> Report:
    """Return the position and its bot request.

    The request is None if the board is full or has a complete group, which no request can express.
    """
    askable = not (position.full or position.variant.quartos(position.board))
    return {"position": str(position), "request": write_request(position) if askable else None}


def _value(value: Value) -> Report:
    return {"result": value.result, "placements": value.placements}
