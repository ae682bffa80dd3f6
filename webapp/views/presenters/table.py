"""What the table shows: a board, a piece in hand, a tray and a line saying what to do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...engine import explain
from ...engine.value import Result, Value
from ...rules import Cell, Move, Outcome, Pick, Place, Player, Position, Record, piece_name

# Each side's name; "You" takes its verbs without the s.
Names = Mapping[Player, str]
NUMBERED: Names = {player: f"Player {player}" for player in Player}


class Badge(NamedTuple):
    """A label on an empty cell or a tray piece. `short` fits a tray slot on a phone."""

    kind: str
    text: str
    short: str


@dataclass(frozen=True)
class Controls:
    """Where the tray, the board and a typed move are sent."""

    url: Callable[[str], str]  # given "pick", "place" or "move"
    method: str
    fields: Mapping[str, object]


@dataclass
class Table:
    record: Record
    headline: str
    detail: str = ""
    controls: Controls | None = None
    badges: Mapping[Move, Badge] = field(default_factory=dict)
    marked: Move | None = None
    tone: str = ""  # "good", "bad", or "fault" while a mistake is being explained
    news: Sequence[str] = ()  # read out, ahead of the headline

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def last_cell(self) -> Cell | None:
        placements = (move for move in reversed(self.record.moves) if isinstance(move, Place))
        return next((move.cell for move in placements), None)

    @property
    def threat(self) -> tuple[Cell, ...]:
        """When a losing gift is being explained, the group that it completes."""
        moves = self.record.moves
        if not (self.tone == "fault" and moves and isinstance(moves[-1], Pick)):
            return ()
        quarto = explain.completed_by(self.record.positions[-2], moves[-1])
        return quarto.group.cells if quarto else ()


def value_badges(values: Mapping[Move, Value]) -> dict[Move, Badge]:
    return {
        move: Badge(
            value.result,
            explain.in_words(value),
            "draw" if value.result is Result.DRAW else f"{value.result} {explain.turns(value)}",
        )
        for move, value in values.items()
    }


def danger_badges(position: Position) -> dict[Move, Badge]:
    return dict.fromkeys(explain.dangers(position), Badge("loss", "loses at once", "loses"))


def instruction(position: Position) -> tuple[str, str]:
    """What the mover has to do, as a headline and a detail."""
    if position.hand is None:
        return "Pick a piece to hand over", "The other side has to place it."
    return "Place this piece", piece_name(position.hand)


def wins(name: str) -> str:
    return "You win" if name == "You" else f"{name} wins"


def conclusion(outcome: Outcome, names: Names) -> tuple[str, str]:
    if outcome.winner is None:
        return "Draw", "The board is full, and no four share a trait."
    groups = "; ".join(map(str, outcome.quartos))
    return f"Quarto! {wins(names[outcome.winner])}", groups[0].upper() + groups[1:]


def told(record: Record, number: int, names: Names) -> str:
    """One move, counted from 1, as a sentence without its full stop."""
    before, move = record.positions[number - 1], record.moves[number - 1]
    if isinstance(move, Pick):
        return f"{names[before.turn]} handed over {move.name}"
    assert before.hand is not None
    return f"{names[before.turn]} placed {piece_name(before.hand)} on {move.name}"


def last_turn(record: Record, names: Names) -> list[str]:
    """The latest turn, or as much of it as has been played."""
    played = len(record.moves)
    first = played - 1 if played > 1 and isinstance(record.moves[-1], Pick) else played
    return [f"{told(record, number, names)}." for number in range(max(first, 1), played + 1)]


def turns(record: Record) -> Iterator[list[tuple[int, Move]]]:
    """Numbered moves, a turn at a time, led by an empty turn if player 2 is first to move."""
    turn: list[tuple[int, Move]] = []
    if record.moves and record.start.turn is Player.TWO:
        yield []
    for number, move in enumerate(record.moves, start=1):
        turn.append((number, move))
        if isinstance(move, Pick) or number == len(record.moves):
            yield turn
            turn = []
