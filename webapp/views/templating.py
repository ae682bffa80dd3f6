"""Jinja's set-up, and the few names that every template can use."""

import re
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.ext import Extension
from markupsafe import Markup

from ..rules import Pick, cell_name
from .text import board, language, readout


def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For macros that depend on their arguments alone: boards are mostly the same few parts."""
    return _rendered(language.current.get(), macro, arguments)


def each(macro: Callable[..., str], items: Iterable[Hashable]) -> Markup:
    spoken = language.current.get()
    return Markup("".join([_rendered(spoken, macro, (item,)) for item in items]))


@lru_cache(maxsize=4096)
def _rendered(_language: str, macro: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)


class _Dedent(Extension):
    """Templates are indented for their readers. Pages need not be."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is compared key by key at every import: a tenth of a board's time.
        return {**self.globals, **(d or {})}


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "extensions": [_Dedent]}
    app.jinja_env.globals.update(
        _=language._,
        ngettext=language.ngettext,
        language=language.current.get,
        each=each,
        remembered=remembered,
        cell_name=cell_name,
        words=board,
        readout=readout,
    )
    app.jinja_env.filters["numbered"] = enumerate
    app.jinja_env.tests["pick"] = lambda move: isinstance(move, Pick)
