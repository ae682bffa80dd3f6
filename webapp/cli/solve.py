import re
import signal
import time
from typing import BinaryIO

import click

from ..engine import book, native
from ..engine.solver import solve
from ..rules import Position, Rules, RulesError, parse_position
from ..rules.notation import tidy
from ..rules.protocol import check_unfinished
from ._shared import as_text, read_lines, rules_option


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@rules_option
@click.option("--no-book", is_flag=True, help="Search the opening too. Slow under 3 pieces placed.")
@click.option("--cold", is_flag=True, help="Forget earlier searches before each position.")
@click.pass_context
def command(ctx: click.Context, file: BinaryIO, rules: Rules, no_book: bool, cold: bool) -> None:
    """Give the exact value of each position.

    Reads a position per line of FILE or of standard input: 16 cells, row by row, each a hex digit
    or a dot; then the piece in hand, or "-" if the mover must pick. Prints BOARD HAND RESULT
    PLACEMENTS SECONDS, for the player to move.

    \b
    Examples:
      echo "..1.....a0ef9..c 7" | quarto-game solve
      quarto-game solve --rules squares --no-book --cold positions.txt
    """
    if file.isatty():
        click.echo("Type a position per line, such as: ..1.....a0ef9..c 7", err=True)
    if no_book:
        # Python's own handler would wait for a search that may take hours.
        handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
        ctx.call_on_close(lambda: signal.signal(signal.SIGINT, handler))

    failed = False
    for number, line in enumerate(read_lines(as_text(file)), start=1):
        try:
            if position := _read_line(line, rules):
                click.echo(_report(position, use_book=not no_book, cold=cold))
        except RulesError as error:
            click.echo(f"Line {number}: {error}", err=True)
            failed = True
    ctx.exit(failed)


def _read_line(line: str, rules: Rules) -> Position | None:
    """The position on a line, less any quotes, comment or earlier result. `None` if it is blank."""
    text = re.sub(r"""["']|#.*|\b(win|draw|loss)\b.*""", "", tidy(line))
    if not text.strip(" \t,;"):
        return None
    position = parse_position(text, rules)
    check_unfinished(position)
    return position


def _report(position: Position, *, use_book: bool, cold: bool) -> str:
    # Loading comes before the clock starts.
    if use_book and book.covers(position):
        book.load(position.rules)
    else:
        searcher = native.load()
        if cold:
            searcher.clear_table()
    start = time.perf_counter()
    value = solve(position, use_book=use_book)
    seconds = time.perf_counter() - start
    return f"{position.plain_text} {value.result} {value.placements or '-'} {seconds:.6f}"
