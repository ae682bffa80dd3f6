from flask import Blueprint, Response, abort, request

from ..engine.exercise import Goal
from ..engine.levels import Level
from ..engine.pool import BusyError
from ..engine.value import Result
from ..games import reviews
from ..games.store import load
from . import exercises
from .presenters.game import GameView
from .presenters.review import ReviewView
from .support import forms, limits, visitor
from .support.stage import render_stage, wants_fragment

bp = Blueprint("review", __name__, url_prefix="/g/<game:game_id>")

_PAGE_WAIT = 0.05
_POLL_WAIT = 0.3
_RETRY_WAIT = 3.0


@bp.get("/review")
def show(game_id: str) -> Response:
    game = load(game_id)
    ply = forms.number("ply", len(game.record.moves)) if forms.given("ply") else None
    step = forms.number("step", highest=32, default=0)
    if game.review is None or None in game.review:
        limits.count_analysis()
    review = reviews.review(game, wait=_POLL_WAIT if forms.flag("poll") else _PAGE_WAIT)
    view = ReviewView(GameView(game, visitor.current()), review, ply, step)
    response = render_stage("review", view=view, asked_ply=ply, autoplay=forms.flag("play"))
    if wants_fragment() and ply is not None:
        response.headers["HX-Replace-Url"] = view.url(ply)
    return response


@bp.route("/retry/<int(max=32):number>", methods=["GET", "POST"])
def retry(game_id: str, number: int) -> Response:
    game = load(game_id)
    review = reviews.review(game, wait=_RETRY_WAIT)
    if number not in review.mistakes:
        if not review.complete:
            raise BusyError
        abort(409, "That move was not a mistake, so there is nothing to retry.")
    result = review.mistakes[number].best.result
    return exercises.respond(
        exercises.Exercise(
            url=request.path,
            start=game.record.positions[number - 1],
            goal=Goal.KEEP_RESULT,
            result=result,
            task="Find a move that wins" if result is Result.WIN else "Find a move that draws",
            back=GameView(game, visitor.current()).url("review.show", ply=number),
            level=game.level or Level.PERFECT,
        )
    )
