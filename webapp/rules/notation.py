"""Reads pieces, cells, positions and records as people type them. `str()` writes them."""

import re
import unicodedata

from .board import CELLS, Cell, Rules, cell_name
from .errors import Malformed, NotationError, RulesError
from .moves import Move, Pick, Place
from .pieces import PIECES, Piece, Trait
from .position import Position
from .record import Record
from .variant import DEFAULT, Variant

_CELL_NAMES = {cell_name(cell): cell for cell in CELLS}
_HEX_DIGITS = {f"{piece:x}": piece for piece in PIECES}
_PIECE_NUMBERS = {str(piece): piece for piece in PIECES} | _HEX_DIGITS
_TRAIT_WORDS = {str(trait): trait for trait in Trait}
_TRAIT_PAIRS = [
    (Trait.TALL, Trait.SHORT),
    (Trait.RED, Trait.BLUE),
    (Trait.SOLID, Trait.HOLLOW),
    (Trait.ROUND, Trait.SQUARE),
]

# What editors and phones put in place of what was typed. NFKC turns "…" back into three dots.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2013\u2014\u2212", "-") | dict.fromkeys("\ufeff\u200b", "")
)


def tidy(text: str) -> str:
    """Lower case and plain characters, without a BOM or surrounding space."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return text.lower().strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", tidy(text))


def parse_cell(text: str) -> Cell:
    """`b2`, or `x,y` counted from 1."""
    name = "".join(tidy(text).split())
    if name in _CELL_NAMES:
        return _CELL_NAMES[name]
    if match := re.fullmatch(r"([1-4]),([1-4])", name):
        return 4 * (int(match[2]) - 1) + int(match[1]) - 1
    raise NotationError(Malformed.CELL, text=text)


def parse_piece(text: str) -> Piece:
    """A number from 0 to 15, a hex digit, or the four traits in any order."""
    words = _words(text)
    if len(words) == 1 and words[0] in _PIECE_NUMBERS:
        return _PIECE_NUMBERS[words[0]]
    if not any(word in _TRAIT_WORDS for word in words):
        raise NotationError(Malformed.PIECE, text=text)
    for word in words:
        if word not in _TRAIT_WORDS:
            raise NotationError(Malformed.TRAIT, text=word)
    traits = {_TRAIT_WORDS[word] for word in words}
    for one, other in _TRAIT_PAIRS:
        if (one in traits) == (other in traits):
            raise NotationError(Malformed.UNCLEAR_TRAIT, one=one, other=other)
    return sum(trait.bit for trait in traits if trait.is_set)


def parse_move(text: str) -> Move:
    """One move of a game record: a hex digit or a cell."""
    word = tidy(text)
    if word in _HEX_DIGITS:
        return Pick(_HEX_DIGITS[word])
    if word in _CELL_NAMES:
        return Place(_CELL_NAMES[word])
    raise NotationError(Malformed.RECORDED_MOVE, text=word)


def parse_typed_move(text: str) -> Move:
    """A cell or a piece, in any form that `parse_cell` or `parse_piece` reads."""
    if re.fullmatch(r"[a-z]\s*\d+|\d+\s*,\s*\d+", tidy(text)):
        return Place(parse_cell(text))
    if any(word in _TRAIT_WORDS or word in _PIECE_NUMBERS for word in _words(text)):
        return Pick(parse_piece(text))
    raise NotationError(Malformed.TYPED_MOVE, text=text)


def parse_position(text: str, rules: Variant | Rules = DEFAULT) -> Position:
    """`BOARD HAND`. Raises `NotationError` or `ImpossiblePositionError`."""
    words = _words(text)
    if len(words) != 2:
        raise NotationError(Malformed.POSITION)
    board, hand = words
    if len(board) != len(CELLS):
        raise NotationError(Malformed.BOARD_LENGTH, text=board, count=len(board))
    for cell, char in enumerate(board):
        if char != "." and char not in _HEX_DIGITS:
            raise NotationError(Malformed.BOARD_CELL, cell=cell, text=char)
    if hand != "-" and hand not in _HEX_DIGITS:
        raise NotationError(Malformed.HAND, text=hand)
    return Position(rules, tuple(map(_HEX_DIGITS.get, board)), _HEX_DIGITS.get(hand)).checked()


def parse_record(text: str, rules: Variant | Rules = DEFAULT) -> Record:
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
            raise type(error)(error.reason, **error.facts, move=number) from None
    return Record(start, tuple(moves))
