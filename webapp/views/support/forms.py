"""Reading fields: the form of a POST, the query of a GET. Bad ones raise `InputError`."""

from collections.abc import Iterable
from typing import TypeVar

from flask import request
from werkzeug.datastructures import MultiDict

from ...games.errors import InputError
from ...games.names import clean_name
from ...rules import Move, Pick, Place, parse_cell, parse_piece
from ...rules.notation import parse_typed_move, quoted, tidy
from ..presenters.words import SIDE_WORDS

Option = TypeVar("Option", bound=str)


def _fields() -> MultiDict[str, str]:
    return request.form if request.method == "POST" else request.args


def given(name: str) -> bool:
    return name in _fields()


def text(name: str, default: str | None = None) -> str:
    """A field's text. Without a default, the field is required."""
    values = _fields().getlist(name)
    if len(values) > 1:
        raise InputError(f"The field “{name}” was sent more than once.")
    if values and values[0].strip():
        return values[0]
    if default is None:
        raise InputError(f"The field “{name}” is missing or empty.")
    return default


def choice(name: str, options: Iterable[Option], default: Option | None = None) -> Option:
    by_text = {str(option): option for option in options}
    answer = tidy(text(name, default))
    if answer not in by_text:
        raise InputError(f"“{name}” must be one of {', '.join(by_text)}; not {quoted(answer)}.")
    return by_text[answer]


def flag(name: str) -> bool:
    return choice(name, ["0", "1"], "0") == "1"


def number(name: str, highest: int, default: int | None = None) -> int:
    answer = text(name, None if default is None else str(default)).strip()
    if not (answer.isascii() and answer.isdigit() and len(answer) < 10 and int(answer) <= highest):
        raise InputError(f"“{name}” must be a number from 0 to {highest}, not {quoted(answer)}.")
    return int(answer)


def name() -> str:
    return clean_name(text("name", ""), reserved=SIDE_WORDS)


def pick() -> Move:
    return Pick(parse_piece(text("piece")))


def placement() -> Move:
    return Place(parse_cell(text("cell")))


def typed_move() -> Move:
    return parse_typed_move(text("move", ""))


def any_move() -> Move | None:
    """The move sent by the tray, the board or the keyboard, if there is one."""
    readers = {"piece": pick, "cell": placement, "move": typed_move}
    sent = [read for name, read in readers.items() if given(name)]
    if len(sent) > 1:
        raise InputError("Send one move at a time.")
    return sent[0]() if sent else None
