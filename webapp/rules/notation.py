"""Reads pieces, cells, positions and records as people type them. `str()` writes them."""

import re
import unicodedata

from .board import CELLS, Cell, Rules, cell_name
from .errors import NotationError, RulesError
from .moves import Move, Pick, Place
from .pieces import PIECES, Piece, Trait
from .position import Position
from .record import Record

_CELL_NAMES = {cell_name(cell): cell for cell in CELLS}
_HEX_DIGITS = {f"{piece:x}": piece for piece in PIECES}
_PIECE_NUMBERS = {str(piece): piece for piece in PIECES} | _HEX_DIGITS
_TRAIT_WORDS = {str(trait): trait for trait in Trait}
_TRAIT_PAIRS = {4: "tall or short", 8: "red or blue", 2: "solid or hollow", 1: "round or square"}

# What editors and phones put in place of what was typed. NFKC turns "…" back into three dots.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2013\u2014\u2212", "-") | dict.fromkeys("\ufeff\u200b", "")
)


def tidy(text: str) -> str:
    """Lower case and plain characters, without a BOM or surrounding space."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return text.lower().strip()


def quoted(text: str) -> str:
    """A piece of input, short and printable enough to go in a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", tidy(text))


def parse_cell(text: str) -> Cell:
    """`b2`, or `x,y` counted from 1."""
    name = "".join(tidy(text).split())
    if name in _CELL_NAMES:
        return _CELL_NAMES[name]
    if match := re.fullmatch(r"([1-4]),([1-4])", name):
        return 4 * (int(match[2]) - 1) + int(match[1]) - 1
    raise NotationError(f"{quoted(text.strip())} is not a cell: cells run from a1 to d4.")


def parse_piece(text: str) -> Piece:
    """A number from 0 to 15, a hex digit, or the four traits in any order."""
    words = _words(text)
    if len(words) == 1 and words[0] in _PIECE_NUMBERS:
        return _PIECE_NUMBERS[words[0]]
    if not any(word in _TRAIT_WORDS for word in words):
        raise NotationError(
            f"{quoted(text.strip())} is not a piece: give a number from 0 to 15,"
            " or four traits such as “tall red hollow round”."
        )
    for word in words:
        if word not in _TRAIT_WORDS:
            raise NotationError(f"{quoted(word)} is not a trait of any piece.")
    traits = {_TRAIT_WORDS[word] for word in words}
    for bit, pair in _TRAIT_PAIRS.items():
        if sum(trait.bit == bit for trait in traits) != 1:
            raise NotationError(f"Say whether the piece is {pair}.")
    return sum(trait.bit for trait in traits if trait.is_set)


def parse_move(text: str) -> Move:
    """One move of a game record: a hex digit or a cell."""
    word = tidy(text)
    if word in _HEX_DIGITS:
        return Pick(_HEX_DIGITS[word])
    if word in _CELL_NAMES:
        return Place(_CELL_NAMES[word])
    raise NotationError(f"{quoted(word)} is neither a piece (0–9, a–f) nor a cell (a1–d4).")


def parse_typed_move(text: str) -> Move:
    """A cell or a piece, in any form that `parse_cell` or `parse_piece` reads."""
    if re.fullmatch(r"[a-z]\s*\d+|\d+\s*,\s*\d+", tidy(text)):
        return Place(parse_cell(text))
    if any(word in _TRAIT_WORDS or word in _PIECE_NUMBERS for word in _words(text)):
        return Pick(parse_piece(text))
    raise NotationError(
        f"{quoted(text.strip())} is not a move: type a cell such as “b2”,"
        " or a piece such as “tall red hollow round”."
    )


def parse_position(text: str, rules: Rules = Rules.STANDARD) -> Position:
    """`BOARD HAND`. Raises `NotationError` or `ImpossiblePositionError`."""
    words = _words(text)
    if len(words) != 2:
        raise NotationError("A position is 16 cells, a space, then the piece in hand or “-”.")
    board, hand = words
    if len(board) != len(CELLS):
        raise NotationError(f"A board has 16 cells, but {quoted(board)} has {len(board)}.")
    for cell, char in enumerate(board):
        if char != "." and char not in _HEX_DIGITS:
            raise NotationError(
                f"Cell {cell_name(cell)} holds {quoted(char)}: use 0–9, a–f, or a dot for empty."
            )
    if hand != "-" and hand not in _HEX_DIGITS:
        raise NotationError(f"The piece in hand is {quoted(hand)}: use 0–9, a–f, or “-” for none.")
    return Position(rules, tuple(map(_HEX_DIGITS.get, board)), _HEX_DIGITS.get(hand)).checked()


def parse_record(text: str, rules: Rules = Rules.STANDARD) -> Record:
    """Picks and cells in order, after an optional starting position."""
    words = _words(text)
    start = Position(rules)
    if words and (len(words[0]) > 8 or ".." in words[0]):
        start, words = parse_position(" ".join(words[:2]), rules), words[2:]
    position, moves = start, []
    for number, word in enumerate(words, start=1):
        try:
            moves.append(parse_move(word))
            position = position.play(moves[-1])
        except RulesError as error:
            raise type(error)(f"Move {number}: {error}") from None
    return Record(start, tuple(moves))
