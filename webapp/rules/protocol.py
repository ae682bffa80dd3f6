"""The bot protocol of HackerRank's Quarto challenge: one request in, one move out.

A request is the player, PICK or PLACE, four rows (-1 for an empty cell), a count N, N unused
pieces and, for PLACE, the piece to place. A reply is a piece, or `row column` counted from 0.
"""

import re

from .board import CELLS, Rules
from .errors import ImpossiblePositionError, NotationError
from .moves import Move, Pick, Place
from .notation import quoted, tidy
from .pieces import PIECES, Piece
from .position import Position

MAX_REQUEST_SIZE = 64 * 1024

_WORD = r"[^\s,;]+"


def parse_request(text: str, rules: Rules = Rules.STANDARD) -> Position:
    """An unfinished position. Raises `NotationError` or `ImpossiblePositionError`."""
    if len(text) > MAX_REQUEST_SIZE:
        raise NotationError("The request is longer than 64 KB.")
    lines = [words for line in tidy(text).splitlines() if (words := re.findall(_WORD, line))]

    if (player := _take_word(lines, "the player")) not in ("1", "2"):
        raise NotationError(
            f"The request must start with the player, 1 or 2, not {quoted(player)}."
        )
    if (action := _take_word(lines, "PICK or PLACE")) not in ("pick", "place"):
        raise NotationError(f"Expected PICK or PLACE after the player, not {quoted(action)}.")
    board = tuple(
        None if word == "-1" else _piece(word, "on the board") for word in _take_board(lines)
    )
    placed = [piece for piece in board if piece is not None]
    _check_no_repeats(placed)
    check_unfinished(Position(rules, board))

    count = _take_word(lines, "N, the number of unused pieces")
    unused = [_piece(word, "after N") for line in lines for word in line]
    _check_count(count, len(unused), placing=action == "place")
    _check_no_repeats(placed + unused)
    if missing := set(PIECES).difference(placed, unused):
        raise ImpossiblePositionError(f"Piece {min(missing)} is neither on the board nor listed.")
    return Position(rules, board, unused[-1] if action == "place" else None)


def check_unfinished(position: Position) -> None:
    """Raises `ImpossiblePositionError` if there is no move left to ask for."""
    if outcome := position.outcome:
        reason = outcome.quartos[0] if outcome.quartos else "the board is full"
        raise ImpossiblePositionError(f"The game is over ({reason}).")


def write_request(position: Position) -> str:
    cells = [-1 if piece is None else piece for piece in position.board]
    rows = [" ".join(map(str, cells[start : start + 4])) for start in CELLS[::4]]
    action, hand = ("PICK", []) if position.hand is None else ("PLACE", [position.hand])
    lines = [position.turn.value, action, *rows, len(position.tray), *position.tray, *hand]
    return "".join(f"{line}\n" for line in lines)


def parse_reply(text: str, position: Position) -> Move:
    """A move of the kind that the position calls for, legal or not. Raises `NotationError`."""
    reply = " ".join(re.findall(_WORD, tidy(text)))
    if position.hand is None:
        return Pick(_piece(reply, "in reply to PICK"))
    if not (match := re.fullmatch(r"([0-3]) ([0-3])", reply)):
        raise NotationError(
            f"{quoted(reply)} in reply to PLACE is not a row and a column from 0 to 3."
        )
    return Place(4 * int(match[1]) + int(match[2]))


def write_reply(move: Move) -> str:
    return str(move.piece) if isinstance(move, Pick) else f"{move.cell // 4} {move.cell % 4}"


def _take_word(lines: list[list[str]], expected: str) -> str:
    if not lines:
        raise NotationError(f"The request ends before {expected}.")
    word = lines[0].pop(0)
    if not lines[0]:
        del lines[0]
    return word


def _take_board(lines: list[list[str]]) -> list[str]:
    if lines and len(lines[0]) >= len(CELLS):  # Pasting can flatten a request into one line.
        return [_take_word(lines, "the board") for _ in CELLS]
    words = []
    for number in range(1, 5):
        if not lines:
            raise NotationError(f"The request ends before row {number} of the board.")
        row = lines.pop(0)
        if len(row) != 4:
            raise NotationError(f"Row {number} of the board needs 4 numbers but has {len(row)}.")
        words += row
    return words


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,9}", word) else None


def _piece(word: str, where: str) -> Piece:
    piece = _number(word)
    if piece is None or piece not in PIECES:
        raise NotationError(f"{quoted(word)} {where} is not a piece: pieces run from 0 to 15.")
    return piece


def _check_count(word: str, listed: int, *, placing: bool) -> None:
    count = _number(word)
    if count is None:
        raise NotationError(f"N, the number of unused pieces, cannot be {quoted(word)}.")
    if listed != count + placing:
        expected = f"{count} unused and 1 to place" if placing else count
        raise NotationError(
            f"N is {count}, but the pieces after it number {listed}, not {expected}."
        )


def _check_no_repeats(pieces: list[Piece]) -> None:
    for piece in PIECES:
        if pieces.count(piece) > 1:
            raise ImpossiblePositionError(f"Piece {piece} appears more than once.")
