from flask import url_for

from ...coach.lessons import Mark, Step, mark
from ...coach.threats import completed_by
from ...rules import Move, Position, Record, Rules, parse_position
from ..table.presenter import Controls, Table, Tone
from ..text import board, play
from ..text.language import _
from ..text.lesson import SCRIPTS

STEPS = list(Step)


class LessonPage:
    """A step, counted from 1, and the answer given to it. `invite` is the game to lead back to."""

    empty = Position()
    line = parse_position("8...5d.e2.0.1... -")
    block = parse_position("4....19..3b....e -", Rules.SQUARES)
    by_colour = parse_position(".c..0635..9...e. - colour")

    def __init__(self, number: int, invite: str | None, move: Move | None = None) -> None:
        self.number, self.steps = number, len(STEPS)
        self.url = url_for("lesson.show", step=number, invite=invite)
        self.next_url = url_for("lesson.show", step=number + 1, invite=invite)
        self.invite_url = invite and url_for("game.show", game_id=invite)
        self.table = _answered(STEPS[number - 1], move) if move else _asked(STEPS[number - 1])
        self.table.fields = {"step": number} | ({"invite": invite} if invite else {})


def _asked(step: Step) -> Table:
    script, controls = SCRIPTS[step], Controls.all_to(url_for("lesson.show"))
    return Table(Record(step.start), _(script.task), _(script.advice), controls)


def _answered(step: Step, move: Move) -> Table:
    after, praise = Record(step.start).play(move), _(SCRIPTS[step].praise)
    verdict, quarto = mark(step.start, move), completed_by(step.start, move)
    if verdict is Mark.MISSED_WIN:
        advice = _("Your piece is tall. Which line has three tall pieces?")
        return Table(after, _("No four in a line there"), advice, tone=Tone.FAULT)
    if quarto and verdict is Mark.GIFT:
        cause = _("Your opponent completes %(quarto)s.", quarto=board.quarto(quarto))
        return Table(after, _("That gift loses"), cause, tone=Tone.FAULT, threat=quarto.group.cells)
    if quarto:
        won = play.sentence(board.quarto(quarto))
        return Table(after, _("Quarto!"), f"{won}. {praise}", tone=Tone.GOOD)
    return Table(after, _("Well done"), praise, tone=Tone.GOOD)
