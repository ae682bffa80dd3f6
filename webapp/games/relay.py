"""A hub that shares its news with other instances through PostgreSQL's LISTEN and NOTIFY."""

import logging
import secrets
import threading
import time
from contextlib import suppress

import psycopg
import sqlalchemy as sa

from ..rules import Player
from .database import POSTGRES_TIMEOUTS, UNAVAILABLE, db
from .hub import Hub

log = logging.getLogger(__name__)

_CHANNEL = "quarto"
_NOTIFY = sa.text(f"SELECT pg_notify('{_CHANNEL}', :message)")


class Relay(Hub):
    """Messages read `SENDER GAME` for a change and `SENDER GAME PLAYER PAGE SECONDS` for `see`."""

    def __init__(self, engine: sa.Engine) -> None:
        super().__init__()
        self._engine = engine
        self._sender = secrets.token_hex(4)
        threading.Thread(target=self._listen_until_closed, daemon=True).start()

    def changing(self, game_id: str) -> None:
        # PostgreSQL delivers this on commit, and not at all on rollback.
        db.session.execute(_NOTIFY, {"message": f"{self._sender} {game_id}"})

    def see(self, game_id: str, player: Player, page: str, seconds: int) -> None:
        super().see(game_id, player, page, seconds)
        if self.closed:
            return
        message = f"{self._sender} {game_id} {player} {page} {seconds}"
        with suppress(*UNAVAILABLE), self._engine.begin() as connection:
            connection.execute(_NOTIFY, {"message": message})

    def _listen_until_closed(self) -> None:
        url = self._engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        listening = False
        while not self.closed:
            try:
                with psycopg.connect(
                    url, autocommit=True, application_name="quarto-listener", **POSTGRES_TIMEOUTS
                ) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    listening = True
                    self.wake_all()  # for whatever happened while nobody was listening
                    self._listen(connection)
            except psycopg.Error:
                if listening:
                    log.warning("Lost the connection for live updates; reconnecting.")
                listening = False
                time.sleep(0.5)

    def _listen(self, connection: psycopg.Connection) -> None:
        while not self.closed:
            for notice in connection.notifies(timeout=5):
                self._hear(notice.payload)
            connection.execute("SELECT 1")  # finds out a connection that died silently

    def _hear(self, message: str) -> None:
        match message.split():
            case [self._sender, *_]:
                pass
            case [_, game_id]:
                self.wake(game_id)
            case [_, game_id, "1" | "2" as player, page, seconds] if seconds.isdecimal():
                super().see(game_id, Player(int(player)), page, int(seconds))
