"""Help in a game against the computer. Using any of it marks the game."""

from enum import StrEnum

from .errors import ConflictError
from .models import Game, Opponent
from .store import Ticket, acting


class Aid(StrEnum):
    HINT = "hint"
    DANGERS = "dangers"
    VALUES = "values"


def switch(ticket: Ticket, aid: Aid, *, on: bool) -> Game:
    """A hint lasts for one move; the others stay until they are switched off."""
    with acting(ticket) as (game, player):
        if game.opponent is not Opponent.COMPUTER:
            raise ConflictError("Help is only offered in games against the computer.")
        if aid is Aid.DANGERS:
            game.show_dangers = on
        elif aid is Aid.VALUES:
            game.show_values = on
        elif player is game.turn:
            game.hinted_version = game.version if on else None
        else:
            raise ConflictError("Hints are for your own turn.")
        game.used_help |= on
    return game
