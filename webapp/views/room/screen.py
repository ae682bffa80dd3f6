"""What a room's big screen shows: its boards, or a position as a question."""

from functools import lru_cache
from typing import NamedTuple

from ...games.game import Game
from ...games.store.lists import with_ids
from ...people.secrets import hashed
from ...rooms.room import Question
from ...rooms.teaching import Example
from ...rules import Cell, Move, Pick, Piece, Place, Position, Record
from ...text import room as room_text
from .. import waits
from ..review.proof import answers_within
from ..table.drawing import Band, draw
from .presenter import Pairing, RoomPage, friendlies

_QUESTIONS = 3
_MOST_TILES = 32
_MOST_CHALLENGES = 16


class Tile(NamedTuple):
    """One game on the big screen."""

    pairing: Pairing
    position: Position


def tiles_of(page: RoomPage) -> list[Tile]:
    """Choose the boards: the round's, and after them the challenges once the round is over."""
    games = {game.id: game for game in with_ids([p.game_id for p in page.pairings if p.game_id])}
    tiles = [_tile(p, games[p.game_id]) for p in page.pairings if p.game_id in games]
    for pairing, game in () if page.room.unsettled else friendlies(page.room, _MOST_CHALLENGES):
        if not (game.finished and page.pairings):
            tiles.append(_tile(pairing, game))
    return tiles[:_MOST_TILES]


def _tile(pairing: Pairing, game: Game) -> Tile:
    return Tile(pairing, _replayed(game.record))


@lru_cache(maxsize=256)  # each result redraws every board, and most have not moved
def _replayed(record: Record) -> Position:
    return record.position


class Slide(NamedTuple):
    """A question as the screen shows it. All but the first two are empty until it is answered."""

    position: Position
    task: str
    answer: list[str]
    cells: list[Cell]
    pieces: list[Piece]
    bands: tuple[Band, ...]


def slide_of(question: Question) -> Slide:
    position, right = question.position, question.right if question.answered else ()
    answers = answers_within(question.review, 1, waits.POLL) if question.answered else []
    return Slide(
        position,
        room_text.task(question),
        room_text.answer(question, answers) if question.answered else [],
        [move.cell for move in right if isinstance(move, Place)],
        [move.piece for move in right if isinstance(move, Pick)],
        draw(position).bands if question.answered else (),
    )


def positions_of(examples: list[Example]) -> dict[str, tuple[Position, Move]]:
    """Return the first few different positions and their mistakes, under handles."""
    found: dict[Position, tuple[str, Move]] = {}
    records = {game.id: game.record for game in with_ids([each.game_id for each in examples])}
    for example in (each for each in examples if each.game_id in records):
        record, ply = records[example.game_id], example.note.number - 1
        found.setdefault(record.positions[ply], (handle_of(example), record.moves[ply]))
    return {handle: (it, move) for it, (handle, move) in list(found.items())[:_QUESTIONS]}


def handle_of(example: Example) -> str:
    """Return the name that forms use for an example, which does not reveal its game."""
    return hashed(f"{example.game_id} {example.note.number}")[:12]
