"""Following one game for one page, as it changes."""

import secrets
import time
from collections.abc import Generator

from . import clock, live
from .models import Game
from .store import load

HEARTBEAT_SECONDS = 3
_RECHECK_SECONDS = 15
_POLL_PRESENCE_SECONDS = 8


def stamp(game: Game) -> str:
    """Differs whenever a page of this game would."""
    return f"{game.revision}-{sum(live.hub().present(game.id))}"


def polled(game: Game, visitor: str) -> None:
    """A page without a stream has asked for news, so its player is here."""
    if player := game.player_of(visitor):
        live.hub().see(game.id, player, "poll", _POLL_PRESENCE_SECONDS)


def follow(game_id: str, visitor: str) -> Generator[Game | None, None, None]:
    """Yield the game at once and after each change, and None as a heartbeat between them."""
    hub, page = live.hub(), secrets.token_hex(4)
    player, shown, recheck_at = None, None, 0.0
    with hub.watching(game_id) as alarm:
        try:
            game = load(game_id)
            while not hub.closed:
                seat = game.player_of(visitor)
                if seat is not player or time.monotonic() >= recheck_at:
                    player, recheck_at = seat, time.monotonic() + _RECHECK_SECONDS
                    if player:
                        hub.see(game_id, player, page, 2 * _RECHECK_SECONDS)
                current = stamp(game)
                yield None if current == shown else game
                shown = current
                woken = alarm.wait(_quiet_seconds(game))
                alarm.clear()
                # The recheck catches changes that no notice told of.
                if not hub.closed and (woken or game.overdue or time.monotonic() >= recheck_at):
                    game = load(game_id)
        finally:
            if player:
                hub.see(game_id, player, page, 0)


def _quiet_seconds(game: Game) -> float:
    if (deadline := game.deadline) is None:
        return HEARTBEAT_SECONDS
    return min(HEARTBEAT_SECONDS, (deadline - clock.now()) / clock.SECOND + 0.01)
