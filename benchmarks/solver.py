"""Times `quarto-game solve` beside another solver, on the same random positions."""

import shlex
import subprocess
import sys
from random import Random

import click

from webapp.rules import CELLS, PIECES, Position, Rules

PLACED = (4, 5, 6)


def random_position(rules: Rules, placed: int, rng: Random) -> Position:
    """A position with a piece in hand that does not win at once."""
    while True:
        hand, *pieces = rng.sample(PIECES, placed + 1)
        board = dict(zip(rng.sample(CELLS, placed), pieces, strict=True))
        position = Position(rules, tuple(map(board.get, CELLS)), hand)
        moves = position.legal_moves
        if moves and not any(position.play(move).outcome for move in moves):
            return position


def run(command: list[str], positions: list[Position]) -> tuple[list[list[str]], list[float]]:
    """A solver's answers, and the seconds that it reports for each."""
    text = "".join(f"{position.plain_text}\n" for position in positions)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    lines = [line.split() for line in output.stdout.splitlines()]
    return [line[:4] for line in lines], [float(line[4]) for line in lines]


@click.command()
@click.option("--rules", type=click.Choice(Rules, case_sensitive=False), default="standard")
@click.option("--peer", help="A command with the input and output of `solve --no-book --cold`.")
@click.option("--positions", "count", default=100, help="For each number of pieces placed.")
@click.option("--seed", default=1)
def main(rules: Rules, peer: str | None, count: int, seed: int) -> None:
    """Print mean milliseconds per position, and the ratio of the total times."""
    rng = Random(seed)
    positions = [random_position(rules, placed, rng) for placed in PLACED for _ in range(count)]
    ours = [sys.executable, "-m", "webapp.cli", "solve", "--no-book", "--cold", "--rules", rules]
    answers, seconds = run(ours, positions)
    timings = {"quarto-game": seconds}
    if peer:
        peer_answers, timings["peer"] = run(shlex.split(peer), positions)
        for answer, peer_answer in zip(answers, peer_answers, strict=True):
            if answer != peer_answer:
                raise click.ClickException(f"The solvers disagree: {answer} and {peer_answer}.")

    print(f"{rules:12}" + "".join(f"{placed:4} placed" for placed in PLACED) + "      total")
    for name, times in timings.items():
        means = [sum(times[start : start + count]) / count for start in range(0, len(times), count)]
        columns = "".join(f"{1000 * mean:8.2f} ms" for mean in means)
        print(f"{name:12}{columns}{sum(times):9.2f} s")
    if peer:
        ratio = sum(timings["peer"]) / sum(seconds)
        print(f"All {len(positions)} answers agree. The peer takes {ratio:.1f} times as long.")


if __name__ == "__main__":
    main()
