"""Wakes this process's open streams, and remembers who was seen lately. It holds no game state."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import NamedTuple, TypeAlias

from ..rules import Player
from .models import Game

_SWEEP_SECONDS = 60


class News(NamedTuple):
    """A game as this process has just committed it, and for which tab; or "look for yourself"."""

    game: Game | None
    tab: str


Inbox: TypeAlias = SimpleQueue[News]


class Hub:
    def __init__(self) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._inboxes: defaultdict[str, set[Inbox]] = defaultdict(set)
        self._seen: defaultdict[str, dict[tuple[Player, str], float]] = defaultdict(dict)
        self._swept = time.monotonic()

    @contextmanager
    def watching(self, game_id: str) -> Iterator[Inbox]:
        """Gets a message whenever the game, or who is at it, may have changed."""
        inbox: Inbox = SimpleQueue()
        with self._lock:
            self._inboxes[game_id].add(inbox)
        try:
            yield inbox
        finally:
            with self._lock:
                self._inboxes[game_id].remove(inbox)
                if not self._inboxes[game_id]:
                    del self._inboxes[game_id]

    def changing(self, game_id: str) -> None:
        """Called inside the transaction that changes a game, before `wake`."""

    def wake(self, game_id: str, game: Game | None = None, tab: str = "") -> None:
        with self._lock:
            for inbox in self._inboxes.get(game_id, ()):
                inbox.put(News(game, tab))

    def wake_all(self) -> None:
        for game_id in list(self._inboxes):
            self.wake(game_id)

    def close(self) -> None:
        """End every stream."""
        self.closed = True
        self.wake_all()

    def see(self, game_id: str, player: Player, page: str, seconds: int) -> None:
        """Count one of a player's pages as open for so long; 0 says that it has closed."""
        before = self.present(game_id)
        now = time.monotonic()
        with self._lock:
            self._seen[game_id][player, page] = now + seconds
            if now - self._swept > _SWEEP_SECONDS:
                self._sweep(now)
        if self.present(game_id) != before:
            self.wake(game_id)

    def present(self, game_id: str) -> frozenset[Player]:
        now = time.monotonic()
        with self._lock:
            pages = self._seen.get(game_id, {})
            return frozenset(player for (player, _), until in pages.items() if until > now)

    def _sweep(self, now: float) -> None:
        self._swept = now
        for game_id, pages in list(self._seen.items()):
            self._seen[game_id] = {page: until for page, until in pages.items() if until > now}
            if not self._seen[game_id]:
                del self._seen[game_id]
