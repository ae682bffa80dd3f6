"""The page that puzzles and retried mistakes share. The tries so far travel in its forms."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from flask import Response, request

from ..engine.exercise import Attempt, Goal, attempt, solution
from ..engine.levels import Level
from ..engine.pool import pool
from ..engine.puzzles import Puzzle
from ..engine.value import Result
from ..games import progress
from ..rules import Move, Pick, Position, Record, RulesError, parse_move
from .presenters import words
from .presenters.table import Controls, Table
from .support import forms, limits, visitor
from .support.errors import status_of
from .support.stage import render_stage

_WAIT = 3.0


@dataclass(frozen=True)
class Exercise:
    url: str
    start: Position
    goal: Goal
    result: Result
    task: str
    puzzle: Puzzle | None = None
    back: str | None = None
    level: Level = Level.PERFECT  # who to play on against

    @property
    def names(self) -> words.Names:
        return {self.start.turn: "You", self.start.turn.opponent: "The computer"}

    def link(self, tries: tuple[Move, ...], **query: int) -> str:
        return f"{self.url}?{urlencode({'tries': _written(tries), **query})}"


def respond(exercise: Exercise) -> Response:
    limits.count_analysis()
    me = visitor.current()
    tries = tuple(map(parse_move, forms.text("tries", "").split()))
    state = _attempt(exercise, tries)
    status, notice = 200, ""
    try:
        if move := forms.any_move():
            state, tries = _attempt(exercise, (*tries, move)), (*tries, move)
    except RulesError as error:
        status, notice = status_of(error), str(error)
    if state.solved and exercise.puzzle and request.method == "POST":
        limits.count_solve()
        progress.mark_solved(me, exercise.puzzle.id)

    revealed = forms.flag("reveal") and not (state.solved or state.fault)
    line = state.refutation
    if revealed:
        line = pool.analyse(solution, state.record.position, exercise.goal, wait=_WAIT)
    step = min(max(1, forms.number("step", highest=32, default=1)), len(line))
    shown = Record(state.record.start, state.record.moves + line[:step])
    table = _table(exercise, state, tries, shown, revealed=revealed)
    more = step < len(line)
    return render_stage(
        "exercise",
        status,
        exercise=exercise,
        state=state,
        table=replace(table, news=words.last_turn(shown, exercise.names)),
        good_tries=tries[:-1] if state.fault else tries,
        revealed=revealed,
        next_step=exercise.link(tries, reveal=int(revealed), step=step + 1) if more else None,
        notice=notice,
    )


def _attempt(exercise: Exercise, tries: tuple[Move, ...]) -> Attempt:
    if not tries:
        return Attempt(Record(exercise.start))
    return pool.analyse(attempt, exercise.start, exercise.goal, tries, wait=_WAIT)


def _written(tries: tuple[Move, ...]) -> str:
    return " ".join(map(str, tries))


def _table(
    exercise: Exercise, state: Attempt, tries: tuple[Move, ...], shown: Record, *, revealed: bool
) -> Table:
    outcome = shown.position.outcome
    ending = outcome and f"{words.conclusion(outcome, exercise.names)[1].rstrip('.')}."
    if state.fault:
        return Table(shown, "Not that one", state.fault, tone="fault")
    if state.solved:
        kept = "That keeps the win." if exercise.result is Result.WIN else "That holds the draw."
        return Table(shown, "Solved!", ending or kept, tone="good")
    if revealed:
        move, mine = shown.moves[-1], shown.positions[-2].turn is exercise.start.turn
        advice = f"{'Hand over' if isinstance(move, Pick) else 'Place it on'} {move.name}"
        told = advice if mine else words.told(shown, len(shown.moves), exercise.names)
        return Table(shown, "The solution", ending or f"{told}.")
    headline, detail = words.instruction(shown.position)
    controls = Controls(lambda _: exercise.url, "post", {"tries": _written(tries)})
    if shown.position.hand is not None:
        headline = f"Place the {detail} piece"
    return Table(shown, "Right, keep going" if tries else exercise.task, f"{headline}.", controls)
