"""One step of a finished game's review."""

from ...engine import explain
from ...engine.review import Review
from ...games.models import Ending
from ...rules import Record
from . import words
from .game import GameView
from .table import Table


class ReviewView:
    """The board after `ply` moves or, with a `step`, that far into the mistake's forced line."""

    def __init__(self, played: GameView, review: Review, ply: int | None, step: int) -> None:
        self.played = played
        self.review = review
        self.names = played.names
        self.total = len(review.verdicts)
        self.decisive = review.decisive(played.game.winner)
        self.ply = (self.decisive or self.total) if ply is None else ply
        self.mistake = review.mistakes.get(self.ply)
        self.line = self.mistake.line if self.mistake else ()
        self.step = min(step, len(self.line))

    def url(self, ply: int | None = None, **query: int) -> str:
        return self.played.url("review.show", ply=ply, **query)

    @property
    def record(self) -> Record:
        game = self.review.record
        if self.step:
            return Record(game.start, game.moves[: self.ply - 1] + self.line[: self.step])
        return game.until(self.ply)

    @property
    def table(self) -> Table:
        record = self.record
        if self.step:
            if outcome := record.position.outcome:
                return Table(record, *words.conclusion(outcome, self.names))
            headline = f"Forced line, {self.step} of {len(self.line)}"
            return Table(record, headline, f"{words.told(record, len(record.moves), self.names)}.")
        if self.ply == 0:
            return Table(record, "The start", "Step through with the buttons or the arrow keys.")
        move = f"{words.told(record, self.ply, self.names)}."
        if self.mistake:
            label = "The deciding move" if self.ply == self.decisive else "A mistake"
            return Table(
                record,
                f"{label}, by {self._object(self.ply)}",
                self.fault(self.ply),
                marked=record.moves[-1],
                tone="fault",
                news=[move],
            )
        if outcome := record.position.outcome:
            return Table(record, *words.conclusion(outcome, self.names), news=[move])
        return Table(record, self.standing(self.ply), move)

    def standing(self, number: int) -> str:
        """Who was winning after a move."""
        if (verdict := self.review.verdicts[number - 1]) is None:
            return "Still analysing…"
        if leader := self.review.leader(number):
            return f"{self.names[leader]} can win in {explain.turns(verdict.played)}"
        return "A draw with best play"

    def fault(self, number: int) -> str:
        verdict, record = self.review.mistakes[number], self.review.record
        position, move = record.positions[number - 1], record.moves[number - 1]
        return explain.fault(position, move, verdict.played, verdict.best, self._object(number))

    def remedy(self, number: int) -> str:
        verdict = self.review.mistakes[number]
        position = self.review.record.positions[number - 1]
        return explain.remedy(position, verdict.best_moves, verdict.best)

    @property
    def why_undecided(self) -> str:
        """What to say when no mistake decided the game."""
        game = self.played.game
        if not self.total:
            return "No moves were played."
        if game.ending in (Ending.QUARTO, Ending.FULL_BOARD):
            return "Neither side made a mistake."
        return f"It was not decided on the board. At the end: {self.standing(self.total)}."

    def _object(self, number: int) -> str:
        name = self.names[self.review.mover(number)]
        return name.lower() if name in ("You", "The computer", "Your friend") else name
