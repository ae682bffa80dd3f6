"""Starting a game, and what one player can do in it without the other's consent."""

from dataclasses import dataclass, field

from ..engine.levels import Level
from ..rules import Move, Player, Position
from .clock import Clock
from .database import db
from .errors import ConflictError, InputError
from .models import Device, Ending, Game, Opponent, Seat, Status
from .store import Ticket, acting, count_open, writing

MOST_OPEN_GAMES = 1000


@dataclass(frozen=True)
class Terms:
    """What the host chose. The level counts against the computer, the clock against a friend."""

    opponent: Opponent
    start: Position = field(default_factory=Position)
    host_starts: bool = True
    level: Level = Level.CASUAL
    clock: Clock = Clock.NONE
    name: str = ""


def create(visitor: str, terms: Terms) -> Game:
    if terms.start.outcome:
        raise InputError("That position is already over, so it cannot be played from.")
    if count_open(visitor) >= MOST_OPEN_GAMES:
        raise ConflictError(
            f"You have {MOST_OPEN_GAMES} unfinished games, which is the limit. End some first."
        )
    host, guest = Seat(devices=[Device(visitor=visitor)]), Seat(devices=[])
    friend = terms.opponent is Opponent.FRIEND
    if friend:
        host.name = terms.name
    elif terms.opponent is Opponent.COMPUTER:
        guest.level = terms.level
    else:
        host.name, guest.name = "Player 1", "Player 2"
        guest.devices.append(Device(visitor=visitor))
    host_is_one = terms.host_starts == (terms.start.turn is Player.ONE)
    game = Game(
        opponent=terms.opponent,
        rules=terms.start.rules,
        start=str(terms.start),
        status=Status.WAITING if friend else Status.PLAYING,
        clock=terms.clock if friend else Clock.NONE,
        seat_one=host if host_is_one else guest,
        seat_two=guest if host_is_one else host,
    )
    with writing():
        db.session.add(game)
    return game


def play(ticket: Ticket, move: Move) -> Game:
    with acting(ticket, exact=True) as (game, player):
        if player is not game.turn:
            raise ConflictError("It is not your turn.")
        game.play(move)
    return game


def resign(ticket: Ticket) -> Game:
    with acting(ticket) as (game, player):
        game.finish(Ending.RESIGNATION, player.opponent)
    return game


def undo_ply(game: Game, player: Player) -> int | None:
    """How many moves would stand after the player took back their last decision."""
    played = len(game.record.moves)
    if game.ending is Ending.RESIGNATION:
        return played
    if game.opponent is Opponent.LOCAL:
        return played - 1 if played else None
    return game.record.last_ply_of(player)


def require_undo_ply(game: Game, player: Player) -> int:
    if (ply := undo_ply(game, player)) is None:
        raise ConflictError("There is no move of yours to take back.")
    return ply


def undo(ticket: Ticket) -> Game:
    with acting(ticket, status=None) as (game, player):
        if game.opponent is Opponent.FRIEND:
            raise ConflictError("Against a friend, ask for a takeback instead.")
        game.rewind(require_undo_ply(game, player))
    return game
