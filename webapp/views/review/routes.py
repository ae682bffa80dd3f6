"""The routes of reviews: of a stored game, and of a record that is in the address."""

import re
from contextlib import suppress
from urllib.parse import quote

from flask import Blueprint, Response, render_template, request, url_for

from ...coach.exercise import Goal
from ...coach.puzzles import Task
from ...coach.review import Review
from ...engine.adaptive import AnyLevel
from ...engine.levels import Level
from ...engine.pool import BusyError
from ...games.computer import pool
from ...games.game import Game
from ...games.store import reviews
from ...games.store.changes import load
from ...games.store.reviews import judged
from ...refusal import ConflictError, Reason, Refusal
from ...rules import IllegalMoveError, Player, Record, parse_move, parse_position
from ...text.sides import MOVERS, against_opponent, sides_of
from .. import forms, waits
from ..analysis.study import analysis_url, read_pasted, review_url
from ..decorators import counted_analysis, refusals_on
from ..exercise.presenter import Exercise, respond
from ..middleware import limits, visitor
from ..responses import go_to, render_stage, wants_fragment
from .presenter import ReviewPage, Source, View
from .proof import ProofPage, Subject
from .story import StoryPage

bp = Blueprint("review", __name__)


def _review_of_game(game: Game, wait: float) -> Review:
    """Return a game's stored review, first working on it for `wait` seconds if it is unfinished."""
    if (review := reviews.stored(game)).complete:
        return review
    limits.count_analysis()
    return reviews.extend(game, review, pool(), wait)


@bp.get("/g/<game:game_id>/review")
def show(game_id: str) -> Response:
    game = load(game_id)
    review = _review_of_game(game, waits.PROGRESS if forms.flag("poll") else waits.PAGE)
    return render_review(review, Source.of_game(game, game.player_of(visitor.current())))


def render_review(review: Review, source: Source) -> Response:
    """Render the part of a review that the query asks for."""
    view = View(
        ply=forms.number("ply", len(review.verdicts)) if forms.given("ply") else None,
        step=forms.number("step", highest=forms.MOST_MOVES, default=0),
        playing=forms.flag("play"),
        better=forms.flag("better"),
    )
    page = ReviewPage(review, source, view)
    response = render_stage("review", page)
    if wants_fragment() and view.ply is not None:
        response.headers["HX-Replace-Url"] = page.url(view.ply)
    return response


@bp.get("/g/<game:game_id>/line")
@counted_analysis
def hint(game_id: str) -> Response:
    """Show the proof behind a hint.

    The player must already have asked for this move's hint, which marks the game as helped.
    """
    game, back = load(game_id), url_for("game.show", game_id=game_id)
    mine = game.turn is not None and game.player_of(visitor.current()) is game.turn
    if mine and game.help.hinted_version == game.version:
        sides, path = sides_of(game, game.turn), url_for(".hint", game_id=game_id)
        with suppress(ConflictError):
            return _render_proof(Subject(game.record, sides, path, {}, back))
    return go_to(back)


@bp.get("/proof")
@counted_analysis
def proof() -> Response:
    """Prove who wins from a `position`, or `after` a move in it. `you` is the reader's side."""
    query = {name: forms.text(name, "") for name in ("position", "after", "you", "back")}
    moves = tuple(map(parse_move, query["after"].split()))
    record = Record(parse_position(forms.text("position")), moves)
    you = int(forms.choice("you", ["0", "1", "2"], "0"))
    own_page = re.fullmatch(rf"{re.escape(request.script_root)}/[a-z]+([/?][!-~]*)?", query["back"])
    back = query["back"] if own_page else analysis_url(record)
    sides = against_opponent(Player(you)) if you else MOVERS
    given = {name: value for name, value in query.items() if value}
    return _render_proof(Subject(record, sides, url_for(".proof"), given, back))


def _render_proof(subject: Subject) -> Response:
    if forms.flag("pictures"):
        return Response(render_template("proof/story.html", page=StoryPage(subject)))
    response = render_stage("proof", page := ProofPage(subject))
    response.headers["HX-Replace-Url"] = page.address
    return response


@bp.route(f"/g/<game:game_id>/retry/<int(max={forms.MOST_MOVES}):number>", methods=["GET", "POST"])
def retry(game_id: str, number: int) -> Response:
    """Let the visitor try again at a move that was a mistake."""
    game = load(game_id)
    review = _review_of_game(game, waits.ANSWER)
    source = Source.of_game(game, game.player_of(visitor.current()))
    return render_retry(review, number, source, game.level or Level.PERFECT)


def render_retry(
    review: Review, number: int, source: Source, level: AnyLevel = Level.PERFECT
) -> Response:
    """Render the exercise for move `number`, or refuse if that move was not a mistake."""
    if number not in review.mistakes:
        raise ConflictError(Reason.NOT_A_MISTAKE) if review.complete else BusyError
    exercise = Exercise(
        url=request.script_root + quote(request.path),
        start=review.record.positions[number - 1],
        goal=Goal.KEEP_RESULT,
        task=Task(review.mistakes[number].best.result),
        back=f"{source.address}?ply={number}",
        number=number,
        level=level,
        sides=None if source.sides[review.mover(number)].you else source.sides,
    )
    return respond(exercise)


@bp.get("/review")
def paste_form(notice: str = "") -> str:
    return render_template("review/paste.html", text=request.form.get("text", ""), notice=notice)


@bp.post("/review")
@refusals_on(paste_form)
def paste() -> Response:
    """Redirect to the review of a pasted record or link."""
    try:
        return go_to(review_url(_read(forms.text("text", ""))))
    except IllegalMoveError as illegal:  # bad input (400), not a conflict with a game (409)
        raise Refusal(illegal.reason, **illegal.facts) from None


@bp.get("/review/<words>")
def show_record(words: str) -> Response:
    """Show the review of the record that is written in the address."""
    review = _review_of_record(words, waits.PROGRESS if forms.flag("poll") else waits.PAGE)
    return render_review(review, Source.of_record(review))


@bp.route(f"/review/<words>/retry/<int(max={forms.MOST_MOVES}):number>", methods=["GET", "POST"])
def retry_record(words: str, number: int) -> Response:
    """Let the visitor try again at a mistake in the record that is written in the address."""
    review = _review_of_record(words, waits.ANSWER)
    return render_retry(review, number, Source.of_record(review))


def _read(text: str) -> Record:
    record = read_pasted(text).record
    if not record.moves:
        raise Refusal(Reason.NO_MOVES)
    return record


def _review_of_record(words: str, wait: float) -> Review:
    """Review a record for `wait` seconds. The pool caches verdicts, so each visit gets further."""
    limits.count_analysis()
    record = _read(words.replace("_", " "))
    return judged(Review(record, (None,) * len(record.moves)), pool(), wait)
