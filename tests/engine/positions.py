"""Positions for the engine's tests, and a naive solver to check it against."""

from functools import cache
from pathlib import Path

from webapp.engine.value import Result, Value
from webapp.rules import Pick, Position, parse_position

DATA = Path(__file__).parents[1] / "data"

DRAW = Value(Result.DRAW)


def known_values(rules):
    """Positions on whose values two independent solvers agree."""
    known = {}
    for line in (DATA / "positions" / f"{rules}.txt").read_text().splitlines():
        board, hand, result, placements = line.split()
        value = Value(Result(result), None if placements == "-" else int(placements))
        known[parse_position(f"{board} {hand}", rules)] = value
    return known


def wins_at_once(position):
    outcomes = [position.play(move).outcome for move in position.legal_moves]
    return any(outcome and outcome.winner for outcome in outcomes)


def random_position(rules, plies, rng, *, quiet=True):
    """An unfinished position after that many moves. If `quiet`, no piece handed over could win."""

    def continuations(position, plies):
        if plies == 0:
            yield position
            return
        moves = position.legal_moves
        for after in map(position.play, rng.sample(moves, len(moves))):
            if not after.outcome and not (quiet and wins_at_once(after)):
                yield from continuations(after, plies - 1)

    return next(continuations(Position(rules), plies))


@cache
def naive_move_values(position):
    """Plain minimax over the rules, sharing nothing with the search."""
    values = {}
    for move in position.legal_moves:
        after = position.play(move)
        if after.outcome:
            values[move] = Value(Result.WIN, 1) if after.outcome.winner else DRAW
        elif (best := max(naive_move_values(after).values())) == DRAW:
            values[move] = DRAW
        elif isinstance(move, Pick):
            result = Result.LOSS if best.result is Result.WIN else Result.WIN
            values[move] = Value(result, best.placements)
        else:
            values[move] = Value(best.result, best.placements + 1)
    return values
