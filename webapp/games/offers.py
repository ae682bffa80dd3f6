"""Draws, takebacks and rematches: what needs both players' consent."""

from ..rules import Player
from .actions import require_undo_ply
from .database import db
from .errors import ConflictError
from .models import Answer, Ending, Game, Offer, Opponent, Status
from .store import Ticket, acting


def _status_for(offer: Offer) -> Status:
    return Status.FINISHED if offer is Offer.REMATCH else Status.PLAYING


def make(ticket: Ticket, offer: Offer) -> Game:
    """Offer something. Two players who offer the same draw or rematch have agreed."""
    with acting(ticket, _status_for(offer)) as (game, player):
        if game.called_off:
            raise ConflictError("This game was never played. Send a new invite instead.")
        if game.opponent is not Opponent.FRIEND:
            if offer is not Offer.REMATCH:
                raise ConflictError(f"A {offer} can only be offered to a friend.")
            _agree(game, offer, player)
        elif game.offered_by is player.opponent:
            if game.offer is not offer or offer is Offer.TAKEBACK:
                raise ConflictError(f"Answer your opponent’s {game.offer} offer first.")
            _agree(game, offer, player.opponent)
        elif not game.rematch_id:
            if offer is Offer.TAKEBACK:
                require_undo_ply(game, player)
            game.offer, game.offered_by, game.answer = offer, player, None
    return game


def accept(ticket: Ticket, offer: Offer) -> Game:
    with acting(ticket, _status_for(offer)) as (game, player):
        if not game.rematch_id:
            _require(game, offer, by=player.opponent)
            _agree(game, offer, player.opponent)
    return game


def decline(ticket: Ticket, offer: Offer) -> Game:
    with acting(ticket, _status_for(offer)) as (game, player):
        _require(game, offer, by=player.opponent)
        game.clear_offer()
        game.answer, game.answered_by = Answer(f"declined_{offer}"), player
    return game


def withdraw(ticket: Ticket, offer: Offer) -> Game:
    with acting(ticket, _status_for(offer)) as (game, player):
        _require(game, offer, by=player)
        game.clear_offer()
    return game


def _require(game: Game, offer: Offer, by: Player) -> None:
    if (game.offer, game.offered_by) != (offer, by):
        raise ConflictError(f"That {offer} offer is no longer open.")


def _agree(game: Game, offer: Offer, asker: Player) -> None:
    game.clear_offer()
    if offer is Offer.DRAW:
        game.finish(Ending.AGREEMENT)
    elif offer is Offer.TAKEBACK:
        game.rewind(require_undo_ply(game, asker))
        game.answer, game.answered_by = Answer.ACCEPTED_TAKEBACK, asker.opponent
    elif not game.rematch_id:
        game.rematch_id = _create_rematch(game).id


def _create_rematch(game: Game) -> Game:
    rematch = Game(
        opponent=game.opponent,
        rules=game.rules,
        start=game.start,
        clock=game.clock,
        status=Status.PLAYING,
        seat_one=game.seat_two,
        seat_two=game.seat_one,
        earlier_points_one=game.points(Player.TWO),
        earlier_points_two=game.points(Player.ONE),
    )
    db.session.add(rematch)
    db.session.flush()
    return rematch
