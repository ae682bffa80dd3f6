"""The opening book: the exact score of every unfinished board with up to four pieces.

A book is gzipped text: the name of its rules, then `BOARD SCORE` for each canonical board, scored
for the player about to pick. The gzip checksum is what detects damage.
"""

import gzip
import zlib
from enum import Enum, auto
from functools import cache
from pathlib import Path

from ..refusal import Trouble
from ..rules import Position, Rules
from .symmetry import canonical

DEPTH = 4
FOLDER = Path(__file__).with_name("books")


class BookError(Trouble):
    """The opening book at the fact `path` cannot be used."""


class BadBook(Enum):
    MISSING = auto()
    DAMAGED = auto()
    INCOMPLETE = auto()
    OTHER_RULES = auto()


def path_in(folder: Path, rules: Rules) -> Path:
    return folder / f"{rules}.txt.gz"


def covers(position: Position) -> bool:
    """Is this position, or the result of each of its moves, in the book?"""
    usual = position.variant.all_traits and not position.variant.quartos(position.board)
    return usual and position.placed + (position.hand is not None) <= DEPTH


def key(position: Position) -> str:
    return Position(position.rules, canonical(position.board, position.rules)).board_text


def look_up(position: Position) -> int:
    """The score of an unfinished, covered position with no piece in hand."""
    try:
        return load(position.rules)[key(position)]
    except KeyError:
        raise BookError(BadBook.INCOMPLETE, path=path_in(FOLDER, position.rules)) from None


@cache
def load(rules: Rules) -> dict[str, int]:
    path = path_in(FOLDER, rules)
    try:
        title, *lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        scores = {board: int(score) for board, score in map(str.split, lines)}
    except FileNotFoundError:
        raise BookError(BadBook.MISSING, path=path) from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BookError(BadBook.DAMAGED, path=path) from error
    if title != rules:
        raise BookError(BadBook.OTHER_RULES, path=path, rules=rules)
    return scores


def save(folder: Path, rules: Rules, scores: dict[str, int]) -> Path:
    lines = [rules, *(f"{board} {score}" for board, score in sorted(scores.items()))]
    path = path_in(folder, rules)
    draft = path.with_suffix(".tmp")
    draft.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    return draft.replace(path)
