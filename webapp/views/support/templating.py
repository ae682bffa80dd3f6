"""The names that every template can use."""

from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from markupsafe import Markup

from ...engine.levels import Level
from ...games.clock import Clock
from ...games.names import NAME_LENGTH
from ...rules import Player, Record, Rules, cell_name, piece_name
from ..presenters.links import analysis_url
from ..presenters.qr import qr_code
from ..presenters.words import NUMBERED, rounds, told


@lru_cache(maxsize=1024)
def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For macros that depend on their arguments alone: boards are mostly the same few parts."""
    return macro(*arguments)


def each(macro: Callable[..., str], items: Iterable[Hashable]) -> Markup:
    return Markup("".join([remembered(macro, item) for item in items]))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is compared key by key at every import: a tenth of a board's time.
        return {**self.globals, **(d or {})}


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    types = (Clock, Level, Player, Record, Rules)
    functions = (analysis_url, cell_name, each, piece_name, qr_code, remembered, rounds, told)
    app.jinja_env.globals.update(
        {item.__name__: item for item in (*types, *functions)},
        NAME_LENGTH=NAME_LENGTH,
        NUMBERED=NUMBERED,
    )
