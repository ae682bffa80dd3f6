"""The computer's side. It moves when its game is looked at, so a crash cannot lose a reply."""

import random
from contextlib import suppress

from flask import current_app

from ..engine.levels import choose_move
from ..engine.pool import BusyError, pool
from .errors import ConflictError
from .models import Game
from .store import changing, load


def reply(game: Game, *, whole_turn: bool, wait: float) -> Game:
    """The game after the computer's move; if that takes over `wait` seconds, as it stands."""
    if not game.computer_to_move:
        return game
    context = current_app.app_context()

    def job() -> None:
        with context, suppress(ConflictError):
            after = _move(game)
            if whole_turn and after.computer_to_move:
                _move(after)

    with suppress(BusyError):
        pool.wait(pool.reply((game.id, game.version), job), wait)
    return load(game.id)


def _move(seen: Game) -> Game:
    assert seen.level is not None
    move = choose_move(seen.position, seen.level, random.Random())
    with changing(seen.id) as game:
        if game.version != seen.version:
            raise ConflictError("The game changed while the computer was thinking.")
        game.play(move)
    return game
