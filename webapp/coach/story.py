"""A proof in the order in which it is told: the forced moves, then one line for each choice."""

from itertools import pairwise
from typing import NamedTuple

from ..rules import Move, Player, Position, Record
from .proof import CommonCause, common_cause, defences, forced_line, is_small
from .turning_point import TurningPoint, turning_point


class Stop(NamedTuple):
    """A position that gets a picture: the loser begins a turn or has a choice, or has lost."""

    line: tuple[Move, ...]  # from the start of the proof
    told: int  # how many of those moves earlier stops have shown
    choices: dict[Move, TurningPoint | None]  # how each loses. The line goes on with the first.


class Story(NamedTuple):
    """A proof to read. If it is too large to be told `whole`, it has only its main line."""

    main: list[Stop]  # to the end of the game
    others: dict[Move, list[Stop]]  # after the loser's other choices, where the first ones are
    shared: CommonCause | None
    whole: bool


def story(start: Position, winner: Player, example: tuple[Move, ...] = ()) -> Story:
    """Return the story of a won position. Its main line is `example`, or else the best defence."""
    main = Record(start, example or forced_line(start))
    fork = next((ply for ply, at in enumerate(main.positions) if _forks(at, winner)), None)
    if fork is None or not is_small(start, winner):
        return Story(_stops(main, winner), {}, None, whole=fork is None)
    others = {}
    for line in sorted(_other_lines(main, fork), key=len):
        branch = Record(start, main.moves[:fork] + line)
        *until_lost, _end = (stop for stop in _stops(branch, winner) if len(stop.line) > fork)
        others[line[0]] = [_with_choices(stop, branch, winner) for stop in until_lost]
    stops = [_with_choices(stop, main, winner) for stop in _stops(main, winner)]
    return Story(stops, others, common_cause(main.positions[fork], winner), whole=True)


def _forks(position: Position, winner: Player) -> bool:
    """Return whether the loser is to move, and has more than one defence."""
    return not position.outcome and position.turn is not winner and len(defences(position)) > 1


def _other_lines(line: Record, ply: int) -> list[tuple[Move, ...]]:
    """Return best play from each defence that a line does not choose after `ply` moves."""
    position = line.positions[ply]
    others = [move for move in defences(position) if move != line.moves[ply]]
    return [(move, *forced_line(position.play(move))) for move in others]


def _stops(line: Record, winner: Player) -> list[Stop]:
    """Return the stops of a whole line. The last is the end of the game."""
    movers = [winner, *(at.turn for at in line.positions)]
    plies = [
        ply
        for ply, at in enumerate(line.positions[:-1])
        if _forks(at, winner) or (at.turn is not winner and movers[ply] is winner)
    ]
    ends = pairwise([0, *plies, len(line.moves)])
    return [Stop(line.moves[:ply], told, {}) for told, ply in ends]


def _with_choices(stop: Stop, line: Record, winner: Player) -> Stop:
    """Return a stop of a line with how each choice loses, if the loser has several there."""
    ply = len(stop.line)
    if not _forks(position := line.positions[ply], winner):
        return stop
    lines = line.moves[ply:], *_other_lines(line, ply)
    return stop._replace(choices={it[0]: turning_point(Record(position, it)) for it in lines})
