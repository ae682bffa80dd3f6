import io
import sys
from collections.abc import Iterator
from random import Random

import click
from click.core import ParameterSource

from ..engine.levels import Level, choose_move
from ..rules import (
    Move,
    Outcome,
    Pick,
    Place,
    Player,
    Position,
    Record,
    Rules,
    RulesError,
    parse_cell,
    parse_piece,
    piece_name,
)
from ..rules.notation import tidy
from ._drawing import draw_board, draw_tray
from ._shared import choice_of, read_lines, rules_option, seed_option

_YOU, _COMPUTER = "You", "The computer"

_WELCOME = """\
Place the piece that you are given, then pick one for your opponent.
Complete a {groups} of four pieces with a trait in common to win.
Type "quit" to leave."""


@click.command()
@click.option("--level", type=choice_of(Level), default=Level.CASUAL.value, show_default=True)
@click.option("--two-players", is_flag=True, help="Play another person at this keyboard.")
@click.option(
    "--first",
    type=click.Choice(["me", "opponent", "random"], case_sensitive=False),
    default="me",
    show_default=True,
    help="Who picks the first piece.",
)
@rules_option
@seed_option
@click.pass_context
def command(
    ctx: click.Context, level: Level, two_players: bool, first: str, rules: Rules, seed: int | None
) -> None:
    """Play a game in the terminal.

    Give a cell as b2, or as x,y counted from 1. Give a piece by its number or by its four traits.

    \b
    Examples:
      quarto-game play
      quarto-game play --level perfect --first opponent
      quarto-game play --two-players --rules squares
    """
    if two_players and ctx.get_parameter_source("level") is not ParameterSource.DEFAULT:
        raise click.UsageError("Choose either --level or --two-players, not both.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    rng = Random(seed)
    names = _seat_players(two_players, first, rng)
    groups = "row, column or diagonal" if rules is Rules.STANDARD else "line or a 2x2 block"
    click.echo(_WELCOME.format(groups=groups))

    record, answers = Record(Position(rules)), read_lines(sys.stdin)
    try:
        while not (outcome := record.position.outcome):
            position, name = record.position, names[record.position.turn]
            if name == _COMPUTER:
                move = choose_move(position, level, rng)
                click.echo(_describe(move))
            else:
                move = _ask(position, name, answers)
            record = record.play(move)
    except (click.Abort, KeyboardInterrupt):
        click.echo("\nYou left the game.")
    else:
        click.echo(f"\n{draw_board(record.position)}\n\n{_verdict(outcome, names)}")
    finally:
        if record.moves:
            click.echo(f"Game record: {record}")


def _seat_players(two_players: bool, first: str, rng: Random) -> dict[Player, str]:
    if two_players:
        return {player: f"Player {player}" for player in Player}
    starts = rng.random() < 0.5 if first == "random" else first == "me"
    you = Player.ONE if starts else Player.TWO
    return {you: _YOU, you.opponent: _COMPUTER}


def _describe(move: Move) -> str:
    if isinstance(move, Pick):
        return f"The computer gives you the {move.name} piece."
    return f"\nThe computer places it on {move.name}."


def _ask(position: Position, name: str, answers: Iterator[str]) -> Move:
    """Ask until the answer is a legal move. Raises `click.Abort` if the player leaves."""
    click.echo(f"\n{draw_board(position)}\n")
    if position.hand is None:
        click.echo(f"{draw_tray(position)}\n")
        request = "pick a piece for your opponent (its number)"
    else:
        request = f"place the {piece_name(position.hand)} piece (a1 to d4)"
    prompt = request.capitalize() if name == _YOU else f"{name}, {request}"
    while True:
        click.echo(f"{prompt}: ", nl=False)
        answer = next(answers, "quit")
        if not answer.strip():
            continue
        if tidy(answer) in ("q", "quit", "exit"):
            raise click.Abort
        try:
            move = Pick(parse_piece(answer)) if position.hand is None else Place(parse_cell(answer))
            position.play(move)
        except RulesError as error:
            click.echo(error)
        else:
            return move


def _verdict(outcome: Outcome, names: dict[Player, str]) -> str:
    if outcome.winner is None:
        return "The board is full: a draw."
    name = names[outcome.winner]
    reasons = "; ".join(map(str, outcome.quartos))
    return f"Quarto! {name} {'win' if name == _YOU else 'wins'} with {reasons}."
