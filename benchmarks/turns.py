"""Times what a player waits for: a turn of `perfect`, and the values of all legal moves.

Times are of the CPU, so that other work on the machine matters less. Nothing here waits otherwise.
"""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from webapp.engine import book, native
from webapp.engine.levels import Level, choose_move
from webapp.engine.solver import warm_up
from webapp.rules import CELLS, PIECES, Calling, Player, Position, Rules, Variant, parse_position

CHECKOUT = Path(__file__).resolve().parents[1]

# The slowest to value that are known, in this checkout or an earlier one. Every variant gets them.
DEAREST = [
    ".0.....37.....c. -",
    "....e...0...3.c. a",
    "....e...0...7.8. 6",
    "....a1.45..3.... -",
    ".d7a...b...4.... -",
]
DEAREST_VOID = "0132.........a.. -"

# A process of its own, which any checkout can run.
VALUER = """
import sys, time
from webapp.engine import native, solver
from webapp.rules import Rules, parse_position

solver.warm_up()
for line in sys.stdin:
    position = parse_position(line, Rules(sys.argv[1]))
    native.load().clear_table()
    start = time.process_time()
    solver.move_values(position)
    print(time.process_time() - start)
"""


def time_valuing(checkout: Path, rules: Rules, texts: list[str]) -> list[float]:
    """Seconds to value all the moves of each position, from a cleared table."""
    output = subprocess.check_output(
        [sys.executable, "-c", VALUER, rules],
        input="\n".join(texts),
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        text=True,
    )
    return list(map(float, output.split()))


def time_game(variant: Variant, rng: Random) -> tuple[list[float], list[Position]]:
    """Seconds for each turn of `perfect` against a random level, and the positions on the way."""
    native.load().clear_table()
    seat, opponent = rng.choice(list(Player)), rng.choice(list(Level))
    position, turns, positions = Position(variant), [], []
    while not position.outcome:
        mover, start = position.turn, time.process_time()
        while position.turn is mover and not position.outcome:
            positions.append(position)
            level = Level.PERFECT if mover is seat else opponent
            position = position.play(choose_move(position, level, rng))
        if mover is seat:
            turns.append(time.process_time() - start)
    return turns, positions


def opening(variant: Variant, plies: int, rng: Random) -> Position:
    """An unfinished position after so many random moves."""
    position = Position(variant)
    for _ in range(plies):
        position = position.play(rng.choice(position.legal_moves))
        if position.outcome:
            return opening(variant, plies, rng)
    return position


def void_opening(variant: Variant, rng: Random) -> Position:
    """Calling by hand, with a group gone uncalled and a fifth piece in hand or on the board."""
    while True:
        *pieces, hand = rng.sample(PIECES, 5)
        group = dict(zip(rng.choice(variant.groups).cells, pieces, strict=True))
        board = tuple(map(group.get, CELLS))
        if variant.quartos(board):
            position = Position(variant, board, hand)
            return rng.choice([position, position.play(rng.choice(position.legal_moves))])


def report(label: str, seconds: list[float], texts: list[str] | None = None) -> float:
    median, worst = statistics.median(seconds), max(seconds)
    where = f"   {texts[seconds.index(worst)]}" if texts else ""
    print(f"  {label:26}{len(seconds):5} timed {1000 * median:7.1f} /{1000 * worst:5.0f} ms{where}")
    return worst


def measure(variant: Variant, games: int, boards: int, rng: Random) -> float:
    """Print each kind of wait, and return the worst for all of a position's values."""
    played = [time_game(variant, rng) for _ in range(games)]
    report("a turn of perfect", [seconds for turns, _ in played for seconds in turns])
    by_hand = replace(variant, calling=Calling.MANUAL)
    samples = {
        "all moves, in those games": [each for _, positions in played for each in positions],
        "picks, four placed": [opening(variant, 8, rng) for _ in range(boards)],
        "placements, four placed": [opening(variant, 9, rng) for _ in range(boards)],
        "picks, five placed": [opening(variant, 10, rng) for _ in range(boards)],
        "placements, five placed": [opening(variant, 11, rng) for _ in range(boards)],
        "with a void group": [void_opening(by_hand, rng) for _ in range(boards // 4 + 1)],
        "the dearest known": [parse_position(text, variant) for text in DEAREST]
        + [parse_position(DEAREST_VOID, by_hand)],
    }
    texts = [str(position) for positions in samples.values() for position in positions]
    timed = dict(zip(texts, time_valuing(CHECKOUT, variant.rules, texts), strict=True))
    for label, positions in samples.items():
        report(
            label, [timed[str(each)] for each in positions], [each.plain_text for each in positions]
        )
    return max(timed.values())


@click.command()
@click.option("--games", type=click.IntRange(1), default=20, help="For each variant.")
@click.option("--boards", type=click.IntRange(1), default=100, help="For each kind of opening.")
@click.option("--seed", default=1)
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, to time on the dearest known positions under the standard rules.",
)
def main(games: int, boards: int, seed: int, beside: Path | None) -> None:
    """Print the median and the worst wait for each rule set and number of traits."""
    warm_up()
    worst = 0.0
    for title in book.TITLES:
        print(title)
        worst = max(worst, measure(title.variant, games, boards, Random(seed)))
    print(f"The worst wait for all of a position's values is {1000 * worst:.0f} ms.")
    if beside:
        print(beside)
        theirs = report("the dearest known", time_valuing(beside, Rules.STANDARD, DEAREST), DEAREST)
        print(f"Ours is {worst / theirs:.0%} of that.")


if __name__ == "__main__":
    main()
