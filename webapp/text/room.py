"""The sentences about a room: its status, its results, and where its members are."""

from collections.abc import Sequence

from ..coach.outline import Answer
from ..coach.threats import threats
from ..engine.value import Result
from ..i18n import _, ngettext, pgettext
from ..rooms.room import Attendance, Member, Question, RoomSummary, Verdict
from ..rooms.standings import Results
from . import board
from .game import halves
from .lists import dotted, sentences
from .review import why
from .sides import against_opponent

_SCORES = {Verdict.FIRST: "1 – 0", Verdict.SECOND: "0 – 1", Verdict.DRAW: "½ – ½"}


def title(given: str) -> str:
    """Return a room's title, or the default if it has none."""
    return given or _("Quarto room")


def name(member: Member) -> str:
    """Return a member's name, or a placeholder if they have none."""
    return member.name or (_("No name") if member.inside else _("A member who left"))


def verdict(given: Verdict | None) -> str:
    """Return a game's score, or say that it is being played or does not count."""
    return (
        pgettext("a game", "playing")
        if given is None
        else _SCORES.get(given) or _("does not count")
    )


def summary(room: RoomSummary) -> str:
    """Return a room's status line, for the list of a person's rooms."""
    if room.finished:
        return _("The season is over")
    if room.playing and room.bye:
        return _("You sit this round out, and get one point.")
    if room.playing:
        return _("Round %(number)d is being played", number=room.round)
    return status(room.round or 0, 0, room.members)


def status(round_number: int, unfinished: int, members: int) -> str:
    """Say how far the round has got or, before the first round, how many members there are."""
    if unfinished:
        return ngettext(
            "Round %(number)d: %(count)d game to finish",
            "Round %(number)d: %(count)d games to finish",
            unfinished,
            number=round_number,
        )
    if round_number:
        return _("Round %(number)d is over", number=round_number)
    return ngettext("%(count)d member", "%(count)d members", members)


def final_rank(rank: int, members: int) -> str:
    """Tell a member where they came."""
    if rank == 1:
        return _("You came first. Well done!")
    return _("You are number %(rank)d of %(members)d.", rank=rank, members=members)


def tally(results: Results) -> str:
    """Sum up a member's season."""
    facts = {"points": halves(results.points), **results._asdict()}
    return _("Points: %(points)s. Games won: %(won)d, drawn: %(drawn)d, lost: %(lost)d.", **facts)


def task(question: Question) -> str:
    """Put a position to the class."""
    if question.position.hand is None:
        return _("Which piece would you give?")
    return _("Where would you place this piece?")


def answer(question: Question, answers: Sequence[Answer]) -> list[str]:
    """Say which moves were right, and what was wrong with the move that was made."""
    position, move, verdict, moves, _answered = question
    if verdict.best.result is Result.WIN:
        right = ngettext(
            "The choice in a green ring wins.", "The choices in green rings win.", len(moves)
        )
    else:
        right = ngettext(
            "The choice in a green ring does not lose.",
            "The choices in green rings do not lose.",
            len(moves),
        )
    played = _("In the game, the move was: %(move)s.", move=board.move(move))
    reason = why(question.review, 1, against_opponent(position.turn), answers)
    key = _("Each stripe on the board shows three in a line.") if threats(position) else ""
    return [sentences(right, key), sentences(played, reason)]


def whereabouts(member: Member, *, me: bool, playing: bool, here: bool) -> str:
    """Return the note beside a member's name, such as "you · playing"."""
    if not member.inside:
        where = _("has left")
    elif playing:
        where = pgettext("a member", "playing")
    elif member.attendance is Attendance.ABSENT:
        where = _("missed a game")
    elif member.attendance is Attendance.RESTING:
        where = _("sitting out")
    else:
        where = "" if me else _("here") if here else _("away")
    return dotted(_("you") * me, _("bot") * member.bot, where)
