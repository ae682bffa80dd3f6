"""Who sits where: accepting an invite, and carrying a seat to another device."""

import hashlib
import secrets

from ..rules import Player
from .errors import ConflictError, InputError, NotYoursError
from .models import Device, Ending, Game, Status
from .names import look_alike
from .store import Ticket, acting, changing, seated

BROWSERS_PER_SEAT = 10


def new_secret() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    """Secrets are 128 random bits, so a fast unsalted hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def join(game_id: str, visitor: str, name: str) -> Game:
    """Take the open seat. For someone who already has a seat, nothing changes."""
    with changing(game_id) as game:
        if game.player_of(visitor) is None:
            if game.called_off:
                raise ConflictError(f"This invite is no longer open: it was {game.ending}.")
            if not game.waiting:
                raise ConflictError("Both seats are taken, but you can watch.")
            if look_alike(name, game.seat(game.host).name):
                raise InputError(
                    "Your opponent already goes by that name. Add an initial to yours."
                )
            seat = game.seat(game.host.opponent)
            seat.name = name
            seat.devices.append(Device(visitor=visitor))
            game.begin()
    return game


def cancel(ticket: Ticket) -> Game:
    with acting(ticket, Status.WAITING) as (game, _):
        game.finish(Ending.CANCELLED)
    return game


def issue_link(game_id: str, visitor: str) -> str:
    """A new secret for the visitor's seat. The last one stops working; devices stay seated."""
    secret = new_secret()
    with changing(game_id) as game:
        seated(game, visitor)
        for player in Player:
            if game.seat(player).held_by(visitor):
                game.seat(player).link_hash = hashed(secret)
    return secret


def redeem_link(game_id: str, visitor: str, secret: str) -> Game:
    with changing(game_id) as game:
        seats = [game.seat(player) for player in Player]
        linked = [seat for seat in seats if seat.link_hash == hashed(secret)]
        if not linked:
            raise NotYoursError(
                "This link is incomplete, or a newer one has replaced it."
                " Get a new link on the device where you are playing."
            )
        if any(seat.held_by(visitor) for seat in seats if seat not in linked):
            raise ConflictError("This browser already plays the other side of this game.")
        for seat in linked:
            if not seat.held_by(visitor):
                if len(seat.devices) >= BROWSERS_PER_SEAT:
                    raise ConflictError(
                        f"This seat already has {BROWSERS_PER_SEAT} browsers, which is the limit."
                        " Play on in one of those."
                    )
                seat.devices.append(Device(visitor=visitor))
    return game
