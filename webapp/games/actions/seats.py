"""Who sits where: accepting an invite, and carrying a seat to another device."""

from dataclasses import replace

from ...people.names import check_apart
from ...people.secrets import hashed, new_secret
from ...rules import Player
from ..errors import ConflictError, NotYoursError, Why
from ..game import Ending, Game, Status
from ..store.changes import change
from ..store.seating import save_seats
from .ticket import Ticket, seated, why_not_now


def join(game_id: str, visitor: str, name: str) -> Game:
    """Take the open seat. For someone who already has a seat, nothing changes."""

    def action(game: Game, now: int) -> Game:
        if game.player_of(visitor):
            return game
        if game.called_off:
            raise ConflictError(why_not_now(game, Status.WAITING))
        if not game.waiting:
            raise ConflictError(Why.SEATS_TAKEN)
        check_apart(name, game.seat(game.host).name)
        seat = replace(game.seat(game.host.opponent), name=name, browsers=frozenset([visitor]))
        return game.with_seat(game.host.opponent, seat).begun(now)

    return change(game_id, action, alongside=save_seats)


def cancel(ticket: Ticket) -> Game:
    return ticket.use(lambda game, _, now: game.ended(Ending.CANCELLED, now), Status.WAITING)


def issue_link(game_id: str, visitor: str) -> str:
    """A new secret for the visitor's seat. The last one stops working; browsers stay seated."""
    secret = new_secret()

    def action(game: Game, _now: int) -> Game:
        seated(game, visitor)
        for player in Player:
            if visitor in (seat := game.seat(player)).browsers:
                game = game.with_seat(player, replace(seat, link_hash=hashed(secret)))
        return game

    change(game_id, action, alongside=save_seats)
    return secret


def redeem_link(game_id: str, visitor: str, secret: str) -> Game:
    def action(game: Game, _now: int) -> Game:
        if hashed(secret) not in [seat.link_hash for seat in game.seats]:
            raise NotYoursError(Why.BAD_LINK)
        for player in Player:
            if (seat := game.seat(player)).link_hash == hashed(secret):
                game = game.with_seat(player, replace(seat, browsers=seat.browsers | {visitor}))
            elif visitor in seat.browsers:
                raise ConflictError(Why.OTHER_SIDE)
        return game

    return change(game_id, action, alongside=save_seats)
