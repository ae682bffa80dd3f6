"""One step of a finished game's review."""

from typing import NamedTuple

from flask import url_for

from ...coach.review import Review
from ...games.game import Game
from ...rules import Player, Record
from ..analysis.links import analysis_url
from ..table.moves import Steps, move_list
from ..table.presenter import Table, Tone
from ..text import findings, play
from ..text import game as told
from ..text.language import _
from ..text.sides import sides_of


class Mistake(NamedTuple):
    number: int
    heading: str
    story: str
    remedy: str


class Bar(NamedTuple):
    """One move of the timeline."""

    standing: str
    leader: Player | None
    judged: bool
    mistake: bool


class ReviewPage:
    """The board after `ply` moves or, with a `step`, that far into the mistake's forced line."""

    def __init__(
        self, game: Game, me: Player | None, review: Review, ply: int | None, step: int
    ) -> None:
        self.review = review
        self.sides = sides_of(game, me)
        self.game_url = url_for("game.show", game_id=game.id)
        self.summary, self.terms = told.summary(game, self.sides), told.terms(game)
        self.total = len(review.verdicts)
        self.decisive = review.decisive(game.winner)
        self.asked_ply = ply
        self.ply = (self.decisive or self.total) if ply is None else ply
        self.line = review.mistakes[self.ply].line if self.ply in review.mistakes else ()
        self.step = min(step, len(self.line))

        self.bars = [self._bar(number) for number in range(1, self.total + 1)]
        up, down = (self.sides[player].label for player in Player)
        self.legend = _("Winning on the timeline: ▲ %(up)s, ▼ %(down)s.", up=up, down=down)
        self.mistakes = [self._mistake(number) for number in reversed(review.mistakes)]
        self.undecided = self._undecided(game) if review.complete and not self.decisive else ""
        self.moves = move_list(review.record, self.sides, self.url, self.ply, review.mistakes)
        self.analysis_url = analysis_url(review.record, self.ply)
        if self.step:
            self.steps = Steps.at(self.step, len(self.line), lambda n: self.url(self.ply, step=n))
        else:
            self.steps = Steps.at(self.ply, self.total, self.url)
        self.table = self._in_line() if self.step else self._in_game()
        self.table.fields = {"ply": self.ply, "step": self.step}

    def url(self, ply: int | None = None, **query: int) -> str:
        fields = {"ply": ply, **query}.items()
        written = "&".join(f"{name}={value}" for name, value in fields if value is not None)
        return f"{self.game_url}/review?{written}".rstrip("?")

    def _in_line(self) -> Table:
        played = self.review.record
        record = Record(played.start, played.moves[: self.ply - 1] + self.line[: self.step])
        if outcome := record.position.outcome:
            return Table(record, *play.conclusion(outcome, self.sides))
        headline = _("Forced line, %(step)d of %(steps)d", step=self.step, steps=len(self.line))
        return Table(record, headline, play.told(record, len(record.moves), self.sides))

    def _in_game(self) -> Table:
        record = self.review.record.until(self.ply)
        if self.ply == 0:
            return Table(record, _("The start"), _("Step through with the arrows."))
        move = play.told(record, self.ply, self.sides)
        if self.ply in self.review.mistakes:
            fault = self.review.fault(self.ply)
            return Table(
                record,
                self._heading(self.ply),
                findings.fault(fault),
                marked=fault.move,
                threat=fault.quarto.group.cells if fault.quarto else (),
                tone=Tone.FAULT,
                news=[move],
            )
        if outcome := record.position.outcome:
            return Table(record, *play.conclusion(outcome, self.sides), news=[move])
        return Table(record, self.bars[self.ply - 1].standing, move)

    def _heading(self, number: int) -> str:
        if number == self.decisive:
            return _("Move %(number)d decided the game", number=number)
        return _("Move %(number)d was a mistake", number=number)

    def _mistake(self, number: int) -> Mistake:
        review = self.review
        move = play.told(review.record, number, self.sides)
        story = f"{move} {findings.fault(review.fault(number))}"
        return Mistake(number, self._heading(number), story, findings.remedy(review.remedy(number)))

    def _bar(self, number: int) -> Bar:
        verdict, leader = self.review.verdicts[number - 1], self.review.leader(number)
        if verdict is None:
            return Bar(_("Still analysing…"), None, judged=False, mistake=False)
        standing, turns = _("A draw with best play"), self.review.turns_to_win(number)
        if leader and self.review.record.positions[number].outcome:
            standing = play.wins(self.sides[leader])
        elif leader and not turns:
            theirs = _("%(name)s can win by calling", name=self.sides[leader].subject)
            standing = _("You can win by calling") if self.sides[leader].you else theirs
        elif leader and self.sides[leader].you:
            standing = _("You can win in %(turns)d", turns=turns)
        elif leader:
            name = self.sides[leader].subject
            standing = _("%(name)s can win in %(turns)d", name=name, turns=turns)
        return Bar(standing, leader, judged=True, mistake=verdict.mistake)

    def _undecided(self, game: Game) -> str:
        """What to say when no mistake decided the game."""
        if not self.total:
            return _("No moves were played.")
        if not game.position.outcome:
            standing = self.bars[-1].standing
            return _(
                "It was not decided on the board. At the end: %(standing)s.", standing=standing
            )
        if game.winner:
            return _("The starting position was already decided, and no move changed that.")
        return _("Neither side made a mistake.")
