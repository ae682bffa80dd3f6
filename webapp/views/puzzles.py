from datetime import UTC, datetime

from flask import Blueprint, Response, abort, flash, render_template, url_for

from ..engine import puzzles
from ..engine.puzzles import Grade, Puzzle
from ..games import progress
from . import exercises
from .support import forms, visitor
from .support.stage import go_to

bp = Blueprint("puzzles", __name__, url_prefix="/puzzles")


def _url(puzzle: Puzzle) -> str:
    return url_for(".show", puzzle_id=puzzle.id)


def _todays() -> Puzzle:
    return puzzles.daily(datetime.now(UTC).date())


def _load(puzzle_id: str) -> Puzzle:
    return puzzles.shipped().get(puzzle_id.lower()) or abort(404)


@bp.get("")
def index() -> str:
    everything = puzzles.shipped().values()
    return render_template(
        "puzzles.html",
        daily=_todays(),
        grades={grade: [p for p in everything if p.grade is grade] for grade in Grade},
        solved=progress.solved_by(visitor.current()),
    )


@bp.get("/daily")
def daily() -> Response:
    return go_to(_url(_todays()))


@bp.get("/next")
def next_unsolved() -> Response:
    """The next one that is unsolved, in order of difficulty, coming round to the start."""
    order = list(puzzles.shipped().values())
    if forms.given("after"):
        index = order.index(_load(forms.text("after"))) + 1
        order = order[index:] + order[:index]
    solved = progress.solved_by(visitor.current())
    if puzzle := next((puzzle for puzzle in order if puzzle.id not in solved), None):
        return go_to(_url(puzzle))
    flash("You have solved every puzzle. Well done!")
    return go_to(url_for(".index"))


@bp.route("/<puzzle_id>", methods=["GET", "POST"])
def show(puzzle_id: str) -> Response:
    puzzle = _load(puzzle_id)
    return exercises.respond(
        exercises.Exercise(
            _url(puzzle), puzzle.position, puzzle.goal, puzzle.result, puzzle.task, puzzle
        )
    )
