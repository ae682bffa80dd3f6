"""The rules page and its four-step lesson."""

from dataclasses import dataclass

from flask import Blueprint, Response, url_for

from ..engine import explain
from ..rules import Move, Record, Rules, RulesError, parse_record
from .presenters import words
from .presenters.table import Controls, Table
from .support import forms
from .support.errors import status_of
from .support.stage import render_stage

bp = Blueprint("lesson", __name__)


@dataclass(frozen=True)
class Step:
    start: Record
    task: str
    advice: str
    praise: str


STEPS = (
    Step(
        Record(),
        "Hand over a piece",
        "You never choose your own. Pick any piece for your opponent.",
        "Your opponent has to place that one, then picks yours.",
    ),
    Step(
        parse_record(".....d.......... 2"),
        "Place a piece",
        "You were handed this one. Put it on any empty cell.",
        "That is a turn: place the piece you got, then pick one.",
    ),
    Step(
        parse_record("1...4d.e...29... 7"),
        "Spot the win",
        "Make a line of four that share a trait: any one will do.",
        "Whoever places the fourth piece wins, whatever the colours.",
    ),
    Step(
        parse_record("1...4d.e...29... -"),
        "Avoid a losing gift",
        "Row 2 has three tall pieces. Hand over one that cannot finish it.",
        "A short piece cannot finish row 2. You are ready to play.",
    ),
)

_EXAMPLES = {
    "line": parse_record("8...5d.e2.0.1... -").position,
    "block": parse_record("4....19..3b....e -", Rules.SQUARES).position,
}


@bp.get("/rules")
def show() -> Response:
    number = max(1, forms.number("step", len(STEPS), default=1))
    step = STEPS[number - 1]
    controls = Controls(lambda _: url_for(".show"), "get", {"step": number})
    table, status, notice = Table(step.start, step.task, step.advice, controls), 200, ""
    try:
        if move := forms.any_move():
            table = _answer(step, move)
    except RulesError as error:
        status, notice = status_of(error), str(error)
    response = render_stage(
        "lesson", status, table=table, step=number, steps=len(STEPS), notice=notice, **_EXAMPLES
    )
    response.headers["HX-Replace-Url"] = url_for(".show", step=number)
    return response


def _answer(step: Step, move: Move) -> Table:
    position, after = step.start.position, step.start.play(move)
    if outcome := after.position.outcome:
        quarto = words.conclusion(outcome, words.NUMBERED)[1]
        return Table(after, "Quarto!", f"{quarto}. {step.praise}", tone="good")
    if position.hand is None and (gift := explain.completed_by(position, move)):
        return Table(after, "That gift loses", f"Your opponent completes {gift}.", tone="fault")
    if position.hand is not None and any(
        explain.completed_by(position, other) for other in position.legal_moves
    ):
        advice = "Your piece is tall. Which line has three tall pieces?"
        return Table(after, "No four in a line there", advice, tone="fault")
    return Table(after, "Well done", step.praise, tone="good")
