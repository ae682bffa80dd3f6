"""Telling a game: what to do, what was played, how it ended."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from ...rules import Move, Outcome, Pick, Player, Position, Record, piece_name

# Each side's name; "You" takes its verbs without the s.
Names = Mapping[Player, str]
NUMBERED: Names = {player: f"Player {player}" for player in Player}
SIDE_WORDS = ("You", "Your friend", "A friend", "The computer", "Computer", *NUMBERED.values())


class Turn(NamedTuple):
    moves: tuple[Move, ...] = ()
    number: int = 0  # of its first move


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


def rounds(record: Record) -> Iterator[tuple[Turn, Turn]]:
    """Player 1's turn beside player 2's, either of which may be empty."""
    turns = [Turn()] if record.moves and record.start.turn is Player.TWO else []
    first = 0
    for number, move in enumerate(record.moves, start=1):
        if isinstance(move, Pick) or number == len(record.moves):
            turns.append(Turn(record.moves[first:number], first + 1))
            first = number
    return zip_longest(turns[::2], turns[1::2], fillvalue=Turn())
