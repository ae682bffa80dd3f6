import random

from flask import Blueprint, Response, make_response, render_template, url_for

from ..engine.levels import Level
from ..games import actions
from ..games.clock import Clock
from ..games.errors import GameError
from ..games.models import Opponent
from ..games.store import games_of
from ..rules import Position, Rules, RulesError, parse_position, parse_record
from .presenters.game import GameView
from .support import forms, limits, visitor
from .support.errors import status_of
from .support.stage import go_to

bp = Blueprint("home", __name__)

_SHOWPIECE = parse_record("1 c1 e b2 2 a4 c d1 7 b4 9 a2 d d3 5 c3").position


@bp.get("/")
def index(notice: str = "") -> str:
    me = visitor.current()
    unfinished = [GameView(game, me) for game in games_of(me, finished=False, limit=50)]
    recent = [GameView(game, me) for game in games_of(me, finished=True, limit=10)]
    latest = sorted(unfinished + recent, key=lambda view: -view.game.created_at)
    names = (view.game.seat(view.me).name for view in latest if view.friend and view.me)
    # A game played on from a puzzle or an analysis says nothing of the level that suits.
    levels = (view.game.level for view in latest if not view.game.record.start.placed)
    return render_template(
        "home.html",
        unfinished=sorted(unfinished, key=lambda view: (not view.awaits_me, not view.friend)),
        recent=recent,
        level=next(filter(None, levels), Level.CASUAL),
        name=next(names, ""),
        showpiece=_SHOWPIECE,
        notice=notice,
    )


@bp.post("/games")
def create() -> Response:
    # Our pages set the cookie before they show a form. A script gets one with its game.
    if forms.given("from_page"):
        visitor.require_cookie()
    rules = forms.choice("rules", Rules, Rules.STANDARD)
    first = forms.choice("first", ["me", "opponent", "random"], "me")
    position = forms.text("position", "")
    terms = actions.Terms(
        opponent=forms.choice("opponent", Opponent, Opponent.COMPUTER),
        start=parse_position(position, rules) if position else Position(rules),
        host_starts=random.random() < 0.5 if first == "random" else first == "me",
        level=forms.choice("level", Level, Level.CASUAL),
        clock=forms.choice("clock", Clock, Clock.NONE),
        name=forms.name(),
    )
    limits.count_game()
    return go_to(url_for("game.show", game_id=actions.create(visitor.current(), terms).id))


@bp.errorhandler(GameError)
@bp.errorhandler(RulesError)
def refused(error: Exception) -> Response:
    return make_response(index(notice=str(error)), status_of(error))
