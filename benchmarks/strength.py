"""Plays the levels against each other, and measures what setting traps is worth."""

from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

import click

from webapp.engine.levels import Level, choose_move
from webapp.engine.perfect import first_with_score
from webapp.engine.referee import Contestant, play_match
from webapp.engine.solver import exact_score
from webapp.rules import Feature, Move, Position, Rules, Variant, parse_traits


def any_best_move(position: Position, rng: Random) -> Move:
    """Perfect play without traps."""
    moves = position.legal_moves
    return first_with_score(position, rng.sample(moves, len(moves)), exact_score(position))


def tally(
    first: Contestant, second: Contestant, variant: Variant, games: int
) -> Counter[int | None]:
    played = list(play_match((first, second), variant, games))
    if forfeits := [game.forfeit for game in played if game.forfeit]:
        raise click.ClickException(f"A level made an illegal move: {forfeits[0]}")
    return Counter(game.winner for game in played)


def report(label: str, wins: Counter[int | None]) -> None:
    score = (wins[0] + wins[None] / 2) / wins.total()
    print(f"{label:36} won {wins[0]:4}  drew {wins[None]:4}  lost {wins[1]:4}  score {score:6.1%}")


@click.command()
@click.option("--games", default=400, help="For each pairing.")
@click.option("--mixed-games", default=200, help="For perfect against each of the five levels.")
@click.option("--traits", type=parse_traits, default="colour,height,fill,shape", metavar="LIST")
@click.option("--seed", default=1)
def main(games: int, mixed_games: int, traits: tuple[Feature, ...], seed: int) -> None:
    """Print the results of each pairing, for the side named first."""
    for rules in Rules:
        print(rules)
        variant, rng = Variant(rules, traits), Random(seed)
        players = {level: partial(choose_move, level=level, rng=rng) for level in Level}
        perfect, strong = players[Level.PERFECT], players[Level.STRONG]
        for lower, higher in pairwise(Level):
            report(f"{higher} v {lower}", tally(players[higher], players[lower], variant, games))
        report("perfect v strong", tally(perfect, strong, variant, games))
        trapless = partial(any_best_move, rng=rng)
        report("perfect without traps v strong", tally(trapless, strong, variant, games))
        mixed = [tally(perfect, player, variant, mixed_games) for player in players.values()]
        report("perfect v all five levels", sum(mixed, Counter()))


if __name__ == "__main__":
    main()
