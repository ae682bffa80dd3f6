"""One line of a proof, in the order in which it is told."""

from itertools import pairwise
from typing import NamedTuple

from ..rules import Move, Player, Position, Record
from .outline import Answer, next_answers
from .proof import defences, follow, forced_line


class Stop(NamedTuple):
    """A position that gets a picture: the loser begins a turn or has a choice, or has lost."""

    line: tuple[Move, ...]  # from the start of the proof
    told: int  # how many of those moves earlier stops have shown
    choices: dict[Move, list[Answer]]  # the answers to each, if the loser has several
    followed: Move | None  # the next move of the line

    @property
    def answers(self) -> list[Answer]:
        """The answers to all the choices."""
        return [it for answers in self.choices.values() for it in answers]


def story(start: Position, winner: Player, tries: tuple[Move, ...]) -> list[Stop]:
    """Return the stops of the line in which the loser plays `tries`, and then the best defence.

    The last stop is the end of the game. Raises `IllegalMoveError`.
    """
    tried = follow(start, winner, tries)
    line = Record(start, tried.moves + forced_line(tried.position))
    movers = [winner, *(at.turn for at in line.positions)]
    plies = [
        ply
        for ply, at in enumerate(line.positions[:-1])
        if at.turn is not winner and (movers[ply] is winner or defences(at)[1:])
    ]
    stops = []
    for told, ply in pairwise([0, *plies]):
        moves = defences(at := line.positions[ply])
        choices = {move: next_answers(at.play(move), winner) for move in moves if moves[1:]}
        stops.append(Stop(line.moves[:ply], told, choices, line.moves[ply]))
    return [*stops, Stop(line.moves, max(plies, default=0), {}, None)]


def losers_moves(line: Record, winner: Player) -> tuple[Move, ...]:
    """Return the moves of a line that are not the winner's."""
    steps = zip(line.positions, line.moves, strict=False)
    return tuple(move for position, move in steps if position.turn is not winner)
