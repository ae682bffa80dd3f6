import os
from pathlib import Path

import click

from ..engine import book
from ..engine.book_builder import BookBuilder
from ..rules import Rules
from ._shared import choice_of, read_lines


@click.command()
@click.option("--rules", type=choice_of(Rules), help="Build only this book.  [default: both]")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=book.FOLDER,
    help="Where to write.  [default: over the books in the package]",
)
@click.option(
    "--threads",
    type=click.IntRange(min=1),
    default=os.cpu_count() or 1,
    help="Searches to run at once.  [default: one for each core]",
)
def command(rules: Rules | None, folder: Path, threads: int) -> None:
    """Rebuild the opening books.

    The package comes with both. If you stop the build, the same command resumes it.

    \b
    Examples:
      quarto-game book
      quarto-game book --rules squares --folder books
    """
    for each in [rules] if rules else Rules:
        try:
            _check_lines(folder / f"{each}.journal")
            builder = BookBuilder(each, folder)
            with click.progressbar(
                builder.search(threads), len(builder.pending), f"{each:8}", show_pos=True
            ) as searches:
                for _ in searches:
                    pass
            click.echo(f"Wrote {builder.finish()}")
        except OSError as error:
            raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from error


def _check_lines(journal: Path) -> None:
    if journal.exists():
        with journal.open(errors="replace") as file:
            for _ in read_lines(file, journal):
                pass
