"""A hub that shares its events with other instances through PostgreSQL's LISTEN and NOTIFY."""

import logging
import secrets
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import psycopg
import sqlalchemy as sa
from flask import Flask

from ..storage.database import POSTGRES_TIMEOUTS, UNAVAILABLE, Transaction
from .events import Deadline, Event, Outdated, Reconnected, Rumour
from .hub import Hub, Write

log = logging.getLogger(__name__)

_CHANNEL = "quarto"
_NOTIFY = sa.func.pg_notify(_CHANNEL, sa.bindparam("notice", type_=sa.String))
_WORDS_PER_NOTICE = 200  # a notice holds 8,000 bytes


class Relay(Hub):
    """A notice reads `SENDER changed TOPIC [DUTY TIME]` or `SENDER says TOPIC WORD…`."""

    def __init__(self, app: Flask, engine: sa.Engine) -> None:
        super().__init__()
        self._app = app
        self._engine = engine
        self._sender = secrets.token_hex(4)
        threading.Thread(target=self._listen_until_closed, daemon=True).start()

    def spread(self, topic: str, words: Iterable[str]) -> None:
        words = list(words)
        with suppress(*UNAVAILABLE), self._engine.connect() as connection:
            for start in range(0, len(words), _WORDS_PER_NOTICE):
                notice = self._notice("says", topic, *words[start : start + _WORDS_PER_NOTICE])
                connection.execute(sa.select(_NOTIFY), notice)

    def _execute(
        self, within: Transaction, statement: Write, values: Mapping[str, Any], event: Event
    ) -> bool:
        notice = self._notice("changed", event.topic, *event.deadline or ())
        return bool(within.execute(_notifying(statement), {**values, **notice}).all())

    def _notice(self, *words: object) -> dict[str, str]:
        return {"notice": " ".join(map(str, [self._sender, *words]))}

    def _listen_until_closed(self) -> None:
        url = self._engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        listening = False
        while not self.closed:
            try:
                with (
                    self._app.app_context(),
                    psycopg.connect(
                        url,
                        autocommit=True,
                        application_name="quarto-listener",
                        **POSTGRES_TIMEOUTS,
                    ) as connection,
                ):
                    connection.execute(f"LISTEN {_CHANNEL}")
                    listening = True
                    for event in [Reconnected(""), *map(Outdated, self.topics)]:
                        self.publish(event)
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

    def _hear(self, notice: str) -> None:
        match notice.split():
            case [self._sender, *_]:
                pass
            case [_, "changed", topic]:
                self.publish(Outdated(topic))
            case [_, "changed", topic, duty, at] if at.isdecimal():
                self.publish(Outdated(topic, Deadline(duty, int(at))))
            case [sender, "says", topic, *words]:
                self.publish(Rumour(topic, sender, tuple(words)))


@lru_cache(maxsize=32)
def _notifying(statement: Write) -> sa.Executable:
    """The same round trip notifies, and PostgreSQL delivers that only on commit."""
    return statement.returning(_NOTIFY)
