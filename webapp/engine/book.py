"""The opening book: the exact score of every board with up to four pieces."""

from webapp.rules import Position

DEPTH = 4


class BookError(Exception):
    """The opening book is missing or damaged."""


def score(position: Position) -> int:
    raise BookError("The opening book has not been built: run `quarto-game book`.")
