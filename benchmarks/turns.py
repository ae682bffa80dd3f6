"""Times what a player waits for: a turn of `perfect`, and the values of all legal moves."""

import statistics
import time
from collections.abc import Iterator
from random import Random

import click

from webapp.engine import book, native
from webapp.engine.levels import Level, choose_move
from webapp.engine.solver import move_values, warm_up
from webapp.rules import Player, Position, Rules, parse_position


def time_game(rules: Rules, rng: Random) -> tuple[list[float], list[Position]]:
    """Seconds for each turn of `perfect` against a random level, and the positions on the way."""
    native.load().clear_table()
    seat, opponent = rng.choice(list(Player)), rng.choice(list(Level))
    position, turns, positions = Position(rules), [], []
    while not position.outcome:
        mover, start = position.turn, time.perf_counter()
        while position.turn is mover and not position.outcome:
            positions.append(position)
            level = Level.PERFECT if mover is seat else opponent
            position = position.play(choose_move(position, level, rng))
        if mover is seat:
            turns.append(time.perf_counter() - start)
    return turns, positions


def time_valuing(positions: list[Position]) -> Iterator[float]:
    for position in positions:
        native.load().clear_table()
        start = time.perf_counter()
        move_values(position)
        yield time.perf_counter() - start


def hardest_boards(rules: Rules, count: int, rng: Random) -> list[Position]:
    """Picks from the book's last boards: the earliest moves that need a search."""
    boards = [board for board in book.load(rules) if 16 - board.count(".") == book.DEPTH]
    sample = rng.sample(boards, min(count, len(boards)))
    return [parse_position(f"{board} -", rules) for board in sample]


def report(label: str, seconds: list[float]) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{label:44} {len(seconds):6} timed   median {median:6.1f} ms   worst {worst:5.0f} ms")


@click.command()
@click.option("--games", default=100, help="For each rule set.")
@click.option("--boards", default=200, help="Further boards with four pieces to value.")
@click.option("--seed", default=1)
def main(games: int, boards: int, seed: int) -> None:
    """Print the median and the worst wait under each rule set."""
    warm_up()
    for rules in Rules:
        rng = Random(seed)
        turns, positions = [], []
        for _ in range(games):
            game_turns, game_positions = time_game(rules, rng)
            turns += game_turns
            positions += game_positions
        report(f"{rules}: a turn of perfect", turns)
        report(f"{rules}: all moves, in those games", list(time_valuing(positions)))
        hardest = hardest_boards(rules, boards, rng)
        report(f"{rules}: all picks, with four placed", list(time_valuing(hardest)))


if __name__ == "__main__":
    main()
