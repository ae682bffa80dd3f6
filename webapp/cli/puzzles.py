import sys
from pathlib import Path

import click

from ..coach.mining import KINDS, mine
from ..coach.puzzles import PUZZLE_FILE, Puzzle
from ._shared import read_lines


@click.command()
@click.option("--per-kind", type=click.IntRange(1), default=36, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--file",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=PUZZLE_FILE,
    help="Where the puzzles are kept.  [default: the package's own file]",
)
def command(per_kind: int, seed: int, path: Path) -> None:
    """Mine puzzles from games between the engine's levels.

    There are ten kinds: win in 1, 2, 3 or 4 and hold the draw, under each rule set. Puzzles already
    in the file stay, so their links keep working and an interrupted run carries on.

    \b
    Examples:
      quarto-game puzzles --per-kind 50
      quarto-game puzzles --per-kind 2 --seed 7 --file mine.txt
    """
    try:
        known = _read(path) if path.exists() else []
        with click.progressbar(length=KINDS * per_kind, label="Mining", file=sys.stderr) as bar:
            bar.update(len(known))
            for puzzle in mine(per_kind, seed, known):
                known.append(puzzle)
                path.write_text("".join(f"{puzzle}\n" for puzzle in known), encoding="utf-8")
                bar.update(1)
    except OSError as error:
        raise click.ClickException(f"Cannot use {path}: {error.strerror}.") from None
    except ValueError as error:
        raise click.ClickException(f"{path} is not a puzzle file: {error}") from None
    click.echo(f"{path} holds {len(known)} puzzles.")


def _read(path: Path) -> list[Puzzle]:
    with path.open(encoding="utf-8-sig") as file:
        return [Puzzle.parse(line) for line in read_lines(file, path) if line.strip()]
