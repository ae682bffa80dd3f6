from flask import Blueprint, Response, jsonify, request, url_for

from ..games import actions, aids, computer, following, offers, seats
from ..games.database import UNAVAILABLE
from ..games.errors import GameError, UnknownGameError
from ..games.models import Game, Offer
from ..games.store import Ticket, load
from ..rules import Player, RulesError
from .presenters.game import GameView
from .support import errors, forms, limits, visitor
from .support.stage import go_to, render_stage, wants_fragment

bp = Blueprint("game", __name__, url_prefix="/g")

# How long a request waits for the computer. A page goes out without it and asks again.
_PAGE_WAIT = 0.1
_POLL_WAIT = 2.0

_OFFER_STEPS = {
    "offer": offers.make,
    "accept": offers.accept,
    "decline": offers.decline,
    "withdraw": offers.withdraw,
}


def ticket(game_id: str) -> Ticket:
    version = forms.number("version", highest=999_999_999)
    return Ticket(game_id, visitor.current(), version, request.headers.get("Quarto-Tab", ""))


def render(game: Game, status: int = 200, notice: str = "") -> Response:
    return render_stage("game", status, view=GameView(game, visitor.current()), notice=notice)


def changed(game: Game) -> Response:
    return render(game) if wants_fragment() else go_to(url_for(".show", game_id=game.id))


@bp.get("/<game:game_id>")
def show(game_id: str) -> Response:
    game = load(game_id)
    if not wants_fragment():
        return render(computer.reply(game, whole_turn=True, wait=_PAGE_WAIT))
    if forms.given("seen"):
        following.polled(game, visitor.current())
        if forms.text("seen", "") == following.stamp(game):
            return Response(status=204)
        return render(game)
    return render(computer.reply(game, whole_turn=False, wait=_POLL_WAIT))


@bp.get("/<game:game_id>.json")
def state(game_id: str) -> Response:
    game = computer.reply(load(game_id), whole_turn=True, wait=_PAGE_WAIT)
    return jsonify(
        rules=game.rules,
        start=game.start,
        board=game.position.board_text,
        hand=game.position.hand_text,
        moves=game.moves.split(),
        status=game.status,
        turn=game.turn,
        winner=game.winner,
        ending=game.ending,
        version=game.version,
        opponent=game.opponent,
        level=game.level,
        clock=game.clock,
        milliseconds_left=[game.time_left(p) for p in Player] if game.clock.allowance else None,
        rematch=game.rematch_id,
    )


@bp.get("/<game:game_id>/<_action>")
def stray(game_id: str, _action: str) -> Response:
    """A refused form leaves its own address in the bar, which may then be shared or reopened."""
    return go_to(url_for(".show", game_id=game_id))


@bp.post("/<game:game_id>/pick")
def pick(game_id: str) -> Response:
    return changed(actions.play(ticket(game_id), forms.pick()))


@bp.post("/<game:game_id>/place")
def place(game_id: str) -> Response:
    return changed(actions.play(ticket(game_id), forms.placement()))


@bp.post("/<game:game_id>/move")
def move(game_id: str) -> Response:
    return changed(actions.play(ticket(game_id), forms.typed_move()))


@bp.post("/<game:game_id>/undo")
def undo(game_id: str) -> Response:
    return changed(actions.undo(ticket(game_id)))


@bp.post("/<game:game_id>/resign")
def resign(game_id: str) -> Response:
    return changed(actions.resign(ticket(game_id)))


@bp.post("/<game:game_id>/help")
def aid(game_id: str) -> Response:
    limits.count_analysis()
    return changed(aids.switch(ticket(game_id), forms.choice("aid", aids.Aid), on=forms.flag("on")))


@bp.post("/<game:game_id>/<any(offer, accept, decline, withdraw):step>")
def negotiate(game_id: str, step: str) -> Response:
    offer = forms.choice("offer", Offer)
    if offer is Offer.REMATCH and step == "offer":
        limits.count_game()
    game = _OFFER_STEPS[step](ticket(game_id), offer)
    return go_to(url_for(".show", game_id=game.rematch_id)) if game.rematch_id else changed(game)


@bp.post("/<game:game_id>/join")
def join(game_id: str) -> Response:
    visitor.require_cookie()
    return changed(seats.join(game_id, visitor.current(), forms.name()))


@bp.post("/<game:game_id>/cancel")
def cancel(game_id: str) -> Response:
    return changed(seats.cancel(ticket(game_id)))


@bp.errorhandler(GameError)
@bp.errorhandler(RulesError)
def refused(error: Exception) -> Response:
    """Say why, over the current board."""
    try:
        game = load((request.view_args or {})["game_id"])
    except UnknownGameError as unknown:
        return errors.refused(unknown)
    except UNAVAILABLE:
        return errors.refused(error)
    return render(game, errors.status_of(error), notice=str(error))
