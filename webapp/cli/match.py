import math
import os
import shlex
import shutil
import sys
from collections import Counter
from functools import partial
from random import Random

import click

from ..engine.levels import Level, choose_move
from ..engine.referee import Contestant, Game, play_match
from ..rules import Feature, Rules, Variant
from ._outside_bot import OutsideBot
from ._shared import rules_option, seed_option, traits_option

_LABELS = "AB"


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", type=click.IntRange(min=1), default=10, show_default=True)
@rules_option()
@traits_option()
@seed_option
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 3600, min_open=True),
    default=10.0,
    show_default=True,
    metavar="SECONDS",
    help="For each move of a command, its start-up included.",
)
def command(
    a: str,
    b: str,
    games: int,
    rules: Rules,
    traits: tuple[Feature, ...],
    seed: int | None,
    time_limit: float,
) -> None:
    """Referee a match between two players.

    A and B are each a level (beginner, casual, strong, expert, perfect) or a quoted command that
    speaks the protocol of `quarto-game bot`. They take turns to start. A command forfeits the game
    if it is late, fails, or gives no legal move. It finds the variant in the environment, as
    QUARTO_RULES and QUARTO_TRAITS.

    \b
    Examples:
      quarto-game match expert strong --games 100 --seed 1
      quarto-game match "python my_bot.py" perfect --time-limit 2
    """
    if math.isnan(time_limit):
        raise click.BadParameter("give a number of seconds.", param_hint="--time-limit")
    rng = Random(seed)
    contestants = _contestant(a, rng, time_limit), _contestant(b, rng, time_limit)
    with click.progressbar(
        play_match(contestants, Variant(rules, traits), games),
        games,
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as progress:
        played = list(progress)
    _print_forfeits(played)
    _print_scores([a, b], played)


def _contestant(name: str, rng: Random, time_limit: float) -> Contestant:
    if (level := name.strip().lower()) in list(Level):
        return partial(choose_move, level=Level(level), rng=rng)
    try:
        # A backslash separates folders on Windows, where it must not act as an escape.
        arguments = shlex.split(name.replace("\\", "\\\\") if os.name == "nt" else name)
    except ValueError as error:
        raise click.UsageError(f"Cannot read the command {name!r}: {error}.") from None
    if not arguments or not shutil.which(arguments[0]):
        raise click.UsageError(
            f"{name!r} is neither a level ({', '.join(Level)}) nor a command that can be run."
        )
    return OutsideBot(arguments, time_limit)


def _print_forfeits(games: list[Game]) -> None:
    for number, game in enumerate(games, start=1):
        if game.forfeit and game.winner is not None:
            loser = _LABELS[1 - game.winner]
            click.echo(f"Game {number}: {loser} forfeits at {game.record.position}: {game.forfeit}")


def _print_scores(names: list[str], games: list[Game]) -> None:
    wins = Counter(game.winner for game in games)
    forfeits = Counter(game.winner for game in games if game.forfeit)
    width = max(map(len, [*names, "Player"]))
    click.echo(f"   {'Player':{width}}    Won  Drawn   Lost  Forfeited   Score")
    for side, name in enumerate(names):
        score = (wins[side] + wins[None] / 2) / len(games)
        click.echo(
            f"{_LABELS[side]}  {name:{width}} {wins[side]:6} {wins[None]:6} {wins[1 - side]:6}"
            f" {forfeits[1 - side]:10} {score:7.1%}"
        )
