"""Asking the engine for a position's values, and labelling the table with them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias

from ...coach.threats import dangers
from ...engine.pool import BusyError
from ...engine.solver import move_values
from ...engine.value import Value
from ...games.computer import pool
from ...rules import Move, Position
from ..text import findings
from ..text.language import N_, _
from .presenter import Badge

Values: TypeAlias = Mapping[Move, Value]

WORKING = N_("Working out the values: the engine is busy, retrying…")


def values_within(position: Position, seconds: float) -> Values | None:
    """None means that the page should say `WORKING` and ask again."""
    with suppress(BusyError):
        return pool().analyse(move_values, position, wait=seconds)
    return None


def value_badges(values: Values) -> dict[Move, Badge]:
    return {
        move: Badge(value.result, findings.value(value), findings.short_value(value))
        for move, value in values.items()
    }


def danger_badges(position: Position) -> dict[Move, Badge]:
    return dict.fromkeys(dangers(position), Badge("loss", _("loses at once"), _("loses")))
