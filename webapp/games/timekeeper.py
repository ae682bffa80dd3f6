"""Flags fall and invites expire with nobody looking."""

from contextlib import suppress

from flask import Flask

from .. import live, moment
from .errors import UnknownGameError
from .events import LAPSES
from .store.changes import load
from .store.lists import soonest_due

_AT_ONCE = 100


def init_app(app: Flask) -> None:
    with app.app_context():
        live.sweeper().add(LAPSES, _end_overdue)


def _end_overdue() -> int | None:
    due = soonest_due(against_computer=False, limit=_AT_ONCE)
    for game_id, at in due:
        if at > moment.now():
            return at
        with suppress(UnknownGameError):
            load(game_id)  # which ends it
    return moment.now() + 1 if len(due) == _AT_ONCE else None
