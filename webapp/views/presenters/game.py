"""A stored game as one visitor sees it."""

from functools import cached_property
from typing import Any

from flask import url_for

from ...engine import explain
from ...engine.value import Value
from ...games import following, live
from ...games.actions import undo_ply
from ...games.models import Ending, Game, Offer, Opponent
from ...rules import Move, Player
from . import table as tables
from . import words
from .table import Controls, Table

_AID_WAIT = 0.1
_OFFERED = {
    Offer.DRAW: "offers a draw",
    Offer.TAKEBACK: "asks for a takeback",
    Offer.REMATCH: "wants a rematch",
}


class GameView:
    def __init__(self, game: Game, visitor: str) -> None:
        self.game = game
        self.me = game.player_of(visitor)
        self.friend = game.opponent is Opponent.FRIEND
        self.local = game.opponent is Opponent.LOCAL
        self.my_turn = self.me is not None and self.me is game.turn
        self.names: words.Names = {player: self._name(player) for player in Player}

    def url(self, endpoint: str = "game.show", **values: Any) -> str:
        return url_for(endpoint, game_id=self.game.id, **values)

    def _name(self, player: Player) -> str:
        seat = self.game.seat(player)
        if player is self.me and not self.local:
            return "You"
        if seat.level:
            return "The computer"
        return seat.name or ("Your friend" if self.me else f"Player {player}")

    @property
    def inviter(self) -> str:
        return self.game.seat(self.game.host).name or "A friend"

    @property
    def matchup(self) -> str:
        if self.me and self.game.level:
            return f"Against the computer, {self.game.level}"
        if self.me and self.local:
            return "Two on this device"
        if self.me and self.friend:
            name = self.game.seat(self.me.opponent).name
            return f"Against {name or 'a friend'}"
        return f"{self.names[Player.ONE]} against {self.names[Player.TWO]}"

    @property
    def title(self) -> str:
        if self.game.waiting and not self.me:
            return f"{self.inviter} invites you to play Quarto"
        if self.game.waiting or self.game.called_off:
            return f"{self.summary} · Quarto"
        return f"{self.summary} · {self.matchup} · Quarto"

    @property
    def summary(self) -> str:
        game = self.game
        if game.called_off:
            return f"Invite {game.ending}"
        if self.offer_to_me:
            return " ".join(self.offer_to_me)
        if game.finished:
            return words.wins(self.names[game.winner]) if game.winner else "Draw"
        if game.turn is None:
            return "Waiting for your friend"
        if self.my_turn and not self.local:
            return "Your turn"
        return f"{self.names[game.turn]} to move"

    @property
    def awaits_me(self) -> bool:
        return self.my_turn or self.game.computer_to_move or self.offer_to_me is not None

    @property
    def is_live(self) -> bool:
        """Whether anyone else's doings can still change this page."""
        if self.friend:
            return not (self.game.called_off or self.game.rematch_id)
        return self.me is None and not self.game.finished

    @property
    def stamp(self) -> str:
        return following.stamp(self.game)

    @property
    def present(self) -> frozenset[Player]:
        return live.hub().present(self.game.id)

    @property
    def can_undo(self) -> bool:
        return self.me is not None and undo_ply(self.game, self.me) is not None

    @property
    def offer_to_me(self) -> tuple[str, str] | None:
        """Who makes an offer that awaits an answer, and what they do."""
        game = self.game
        if not (self.me and game.offer and game.offered_by is self.me.opponent):
            return None
        return self.names[self.me.opponent], _OFFERED[game.offer]

    @property
    def answer_to_me(self) -> str | None:
        game = self.game
        if not (self.me and game.answer and game.answered_by is self.me.opponent):
            return None
        return f"{self.names[self.me.opponent]} {game.answer.replace('_', ' the ')}."

    @property
    def pending(self) -> bool:
        """Whether the server is working on something that this page should come back for."""
        return self.game.computer_to_move or (self._wants_values and self._values is None)

    @cached_property
    def table(self) -> Table:
        game = self.game
        news = words.last_turn(game.record, self.names)
        table = Table(game.record, *self._prompt(), news=news)
        if self.offer_to_me:
            news.append(" ".join(self.offer_to_me))
        if game.winner and self.me and not self.local:
            table.tone = "good" if game.winner is self.me else "bad"
        if self.my_turn:
            table.controls = Controls(
                lambda action: self.url(f"game.{action}"), "post", {"version": game.version}
            )
            self._add_aids(table)
        return table

    def _prompt(self) -> tuple[str, str]:
        game, position = self.game, self.game.position
        if position.outcome:
            return words.conclusion(position.outcome, self.names)
        if game.finished:
            if game.winner is None:
                return "Draw", "Agreed by both players."
            how = "resigned" if game.ending is Ending.RESIGNATION else "ran out of time"
            return words.wins(self.names[game.winner]), f"{self.names[game.winner.opponent]} {how}."
        mover, other = self.names[position.turn], self.names[position.turn.opponent]
        headline, detail = words.instruction(position)
        if not self.my_turn:
            if position.hand is None:
                return f"{mover} is picking…", f"{other} will place the piece."
            return f"{mover} is placing…", detail
        if position.hand is None:
            detail = f"{other} has to place it."
        if self.local:
            headline = f"{mover}: {'pick a' if position.hand is None else 'place this'} piece"
        return headline, detail

    @property
    def _hinted(self) -> bool:
        return self.game.hinted_version == self.game.version

    @property
    def _wants_values(self) -> bool:
        return self.my_turn and (self.game.show_values or self._hinted)

    @cached_property
    def _values(self) -> dict[Move, Value] | None:
        return tables.values_within(self.game.position, _AID_WAIT)

    def _add_aids(self, table: Table) -> None:
        if self.game.show_dangers:
            table.badges = tables.danger_badges(table.position)
        if not self._wants_values:
            return
        if self._values is None:
            table.detail = tables.WORKING
            return
        if self.game.show_values:
            table.badges = tables.value_badges(self._values)
        if self._hinted:
            table.marked, table.detail = explain.hint(table.position, self._values)
            table.headline = f"Hint: {table.marked.name}"
