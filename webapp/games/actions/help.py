"""Help in a game against the computer. Using any of it marks the game."""

from dataclasses import replace

from ...rules import Player
from ..errors import ConflictError, Why
from ..game import Game, Opponent
from ..values.help import Aid
from .ticket import Ticket


def switch(ticket: Ticket, aid: Aid, *, on: bool) -> Game:
    def action(game: Game, player: Player, _now: int) -> Game:
        if game.opponent is not Opponent.COMPUTER:
            raise ConflictError(Why.COMPUTER_ONLY)
        if aid is Aid.HINT and player is not game.turn:
            raise ConflictError(Why.HINT_OUT_OF_TURN)
        return replace(game, help=game.help.switched(aid, game.version, on=on))

    return ticket.use(action)
