"""Following one game for one page, as it changes."""

import secrets
import time
from collections.abc import Generator
from queue import Empty

from ..rules import Player
from . import clock, live
from .hub import Inbox, News
from .models import Game
from .store import load

HEARTBEAT_SECONDS = 6
_RECHECK_SECONDS = 60  # for changes that no notice told of
_STREAM_PRESENCE_SECONDS = 40
_POLL_PRESENCE_SECONDS = 8


def stamp(game: Game) -> str:
    """Differs whenever a page of this game would."""
    return f"{game.revision}-{sum(live.hub().present(game.id))}"


def polled(game: Game, visitor: str) -> None:
    """A page without a stream has asked for news, so its player is here."""
    if player := game.player_of(visitor):
        live.hub().see(game.id, player, "poll", _POLL_PRESENCE_SECONDS)


def follow(game_id: str, visitor: str, tab: str) -> Generator[Game | None, None, None]:
    """Yield the game at once and after each change, and None as a heartbeat between them.

    A change that this tab asked for is not yielded: the tab has had it as its reply.
    """
    hub, presence = live.hub(), _Presence(game_id)
    with hub.watching(game_id) as inbox:
        try:
            game, loaded_at = load(game_id), time.monotonic()
            shown_revision, shown_present, beat_at = None, None, 0.0
            while not hub.closed:
                presence.renew(game, visitor)
                present = hub.present(game_id)
                changed = (game.revision, present) != (shown_revision, shown_present)
                if changed or time.monotonic() >= beat_at:
                    yield game if changed else None
                    beat_at = time.monotonic() + HEARTBEAT_SECONDS
                shown_revision, shown_present = game.revision, present

                stale = time.monotonic() - loaded_at > _RECHECK_SECONDS
                for news in _await_news(inbox, game, beat_at - time.monotonic()):
                    if news.game is None:
                        stale = True
                    elif news.game.revision > game.revision:
                        game = news.game
                        if tab and news.tab == tab:
                            shown_revision = game.revision
                if (stale or game.overdue) and not hub.closed:
                    game, loaded_at = load(game_id), time.monotonic()
        finally:
            presence.leave()


def _await_news(inbox: Inbox, game: Game, seconds: float) -> list[News]:
    """All that has come, once any has, or the seconds have passed, or the flag falls."""
    if (deadline := game.deadline) is not None:
        seconds = min(seconds, (deadline - clock.now()) / clock.SECOND + 0.01)
    try:
        return [inbox.get(timeout=max(0, seconds)), *(inbox.get() for _ in range(inbox.qsize()))]
    except Empty:
        return []


class _Presence:
    """Tells the hub, now and then, that a player's stream is still open."""

    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        self._page = secrets.token_hex(4)
        self._player: Player | None = None
        self._due = 0.0

    def renew(self, game: Game, visitor: str) -> None:
        if time.monotonic() >= self._due and (player := game.player_of(visitor)):
            self._player, self._due = player, time.monotonic() + _STREAM_PRESENCE_SECONDS / 2
            live.hub().see(self._game_id, player, self._page, _STREAM_PRESENCE_SECONDS)

    def leave(self) -> None:
        if self._player:
            live.hub().see(self._game_id, self._player, self._page, 0)
