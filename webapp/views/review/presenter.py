"""The page for one step of a game's review."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from flask import url_for

from ...coach.contrast import Contrast, contrast
from ...coach.findings import Flaw
from ...coach.review import Praise, Review
from ...coach.themes import themes_in
from ...coach.threats import safe_pieces
from ...engine.pool import BusyError
from ...engine.value import Result
from ...games.computer import pool
from ...games.game import Game
from ...i18n import _
from ...rules import Call, Player, Record
from ...text import board, findings, play
from ...text import game as game_text
from ...text import proof as proof_text
from ...text import review as review_text
from ...text.lists import sentences, with_full_stop
from ...text.sides import MOVERS, Sides, sides_of
from .. import waits
from ..analysis.study import analysis_url, review_url
from ..room.presenter import room_behind
from ..table.moves import Playback, Steps, line_table, move_list
from ..table.presenter import Link, Table, Tone, lesson_link, proof_url
from .proof import answers_within, mark_answers


@dataclass(frozen=True)
class Source:
    """What is being reviewed, a stored game or a bare record: its sides, result and links."""

    address: str  # the review's own address
    sides: Sides
    winner: Player | None
    retry_url: Callable[[int], str]  # by move number
    summary: str
    terms: Sequence[str] = ()
    game_url: str | None = None
    room_id: str | None = None

    @classmethod
    def of_game(cls, game: Game, me: Player | None) -> "Source":
        """Describe a stored game, as `me` sees it."""
        sides = sides_of(game, me)
        return cls(
            url_for("review.show", game_id=game.id),
            sides,
            game.winner,
            lambda number: url_for("review.retry", game_id=game.id, number=number),
            game_text.summary(game, sides),
            game_text.terms(game),
            url_for("game.show", game_id=game.id),
            room_behind(game),
        )

    @classmethod
    def of_record(cls, review: Review) -> "Source":
        """Describe a bare record.

        A record does not say who resigned or ran out of time, so the side that was ahead is the
        winner.
        """
        address, outcome = review_url(review.record), review.record.position.outcome
        return cls(
            address,
            MOVERS,
            review.leader(len(review.verdicts)),
            lambda number: f"{address}/retry/{number}",
            play.conclusion(outcome, MOVERS)[0] if outcome else "",
        )


class View(NamedTuple):
    """Which part of a review to show: the board after `ply` moves.

    At a mistake, it can instead be a `step` of the forced line, or the `better` move.
    """

    ply: int | None = None  # None opens at the move that matters most
    step: int = 0
    playing: bool = False
    better: bool = False


class Mistake(NamedTuple):
    """One entry in the review's list of mistakes."""

    number: int
    heading: str
    move: str
    lesson: Link


class Bar(NamedTuple):
    """One move of the timeline."""

    standing: str
    leader: Player | None
    judged: bool
    mistake: bool
    good: bool


class ReviewPage:
    """What the review's templates show for one `View`."""

    def __init__(self, review: Review, source: Source, view: View) -> None:
        self.review, self.source, self.sides = review, source, source.sides
        self.total = len(review.verdicts)
        self.decisive = review.decisive(source.winner)
        self.themes = themes_in(review)
        self.good = review.good_moves
        self.reader = next((player for player in Player if source.sides[player].you), None)
        self.ply = self._opening_move() if view.ply is None else view.ply
        self.line = review.line(self.ply) if self.ply else ()
        self.step = min(view.step, len(self.line))
        self.better = view.better and bool(self.line) and not self.step
        self.poll_url = self.url(view.ply, step=view.step, better=view.better, poll=1)

        result = source.summary if self.ply == self.total else ""
        self.note = review_text.blame(self.sides[review.mover(self.ply)]) if self.line else result
        self.bars = [self._bar(number) for number in range(1, self.total + 1)]
        self.up = self.reader or Player.ONE
        up, down = (self.sides[player].label for player in (self.up, self.up.opponent))
        self.legend = _(
            "The bars under the board show who is winning. Up: %(up)s. Down: %(down)s.",
            up=up,
            down=down,
        )
        self.mistakes = [self._mistake(number) for number in review.mistakes]
        self.praised = {number: self._praise(number) for number in self.good}
        undecided = (
            review.complete and not self.decisive and review_text.undecided(review, self.sides)
        )
        self.overview = sentences(review_text.lost_start(review, self.sides), undecided or "")
        self.moves = move_list(
            review.record, self.sides, self.url, self.ply, review.mistakes, self.good
        )
        self.steps = Steps.at(self.ply, self.total, self.url)
        self.playback = self._playback(playing=view.playing) if self.step else None
        self.analysis_url = analysis_url(review.record, self.ply)
        self.retry_url = source.retry_url(self.ply) if self.line else None
        self.proof_url = self._proof_url()
        self.table = self._table()
        if self.ply and not self.line:  # a mistake's headline has its number
            number = _("Move %(number)d of %(total)d", number=self.ply, total=self.total)
            self.table.news = [number, *self.table.news]
        self.table.fields = {"ply": self.ply, "step": self.step}

    def url(self, ply: int | None = None, **flags: int) -> str:
        """Return the address of the review after `ply` moves, with the flags that are set."""
        query = {} if ply is None else {"ply": ply}
        query |= {name: int(value) for name, value in flags.items() if value}
        return f"{self.source.address}?{urlencode(query)}" if query else self.source.address

    def _opening_move(self) -> int:
        """Return the move that matters most: a winner's best move, or else the deciding mistake."""
        own = [number for number in self.good if self.review.mover(number) is self.reader]
        if own and self.reader is self.source.winner and self.review.complete:
            return max(own)
        last_mistake = max(self.themes, default=0) if self.review.complete else 0
        return self.decisive or last_mistake or self.total

    def _proof_url(self) -> str | None:
        """Return the proof of the loss that this move allows, or of the win at stake in it."""
        if not (self.line or self.good.get(self.ply) is Praise.FORCED_WIN):
            return None
        if self.line and self.review.fault(self.ply).flaw is Flaw.GIFT:
            return self.url(self.ply, step=len(self.line))  # the win that the review names
        before, move = (
            self.review.record.positions[self.ply - 1],
            self.review.record.moves[self.ply - 1],
        )
        missed = self.line and self.line[0] != move
        return proof_url(before, None if missed else move, self.reader, self.url(self.ply))

    def _playback(self, *, playing: bool) -> Playback:
        def link(step: int, plays: bool) -> str:
            return self.url(self.ply, step=step, play=plays)

        return Playback.at(self.step, len(self.line), link, playing=playing)

    def _table(self) -> Table:
        if self.ply in self.good:
            return self._good(self.review.record.until(self.ply))
        if not self.line:
            return self._plain(self.review.record.until(self.ply))
        before = self.review.record.until(self.ply - 1)
        if self.step:
            return line_table(before, self.line, self.step, self.sides)
        return self._remedy(before) if self.better else self._fault()

    def _plain(self, record: Record) -> Table:
        """Return the table for the start, or for a move that was not a mistake."""
        if self.ply == 0:
            lost = review_text.lost_start(self.review, self.sides) if self.total else self.overview
            return Table(record, _("The start"), lost or _("Use the arrows to see each move."))
        move = play.told(record, self.ply, self.sides)
        overview = self.overview if self.ply == self.total else ""
        if outcome := record.position.outcome:
            headline, cause = play.conclusion(outcome, self.sides)
            detail = sentences(with_full_stop(cause), overview) if overview else cause
            return Table(record, headline, detail, news=[move])
        last, standing = record.moves[-1], self.bars[self.ply - 1].standing
        if isinstance(last, Call):
            cause = findings.wrong_call(record.positions[-2], last)
            return Table(record, standing, cause, threat=last.cells, news=[move])
        return Table(record, standing, sentences(move, overview), coached=True)

    def _good(self, record: Record) -> Table:
        """Return the table that praises a move."""
        move, turns = record.moves[-1], self.review.turns_to_win(self.ply)
        if (outcome := record.position.outcome) and outcome.quartos:
            cause = _("This piece completes %(quarto)s.", quarto=board.quarto(outcome.quartos[0]))
        else:
            cause = with_full_stop(self.bars[self.ply - 1].standing) if turns else ""
        return Table(
            record,
            self._praise(self.ply),
            sentences(proof_text.explained(record, self.ply, self.sides), cause),
            better=move,
            tone=Tone.GOOD,
            coached=True,
            proof_url=self.proof_url if turns else None,
        )

    def _praise(self, number: int) -> str:
        return review_text.praise(self.good[number], self.sides[self.review.mover(number)])

    def _fault(self) -> Table:
        """Return the table that explains a mistake."""
        fault, record = self.review.fault(self.ply), self.review.record.until(self.ply)
        lost = review_text.already_lost(self.review, self.ply, self.sides)
        # The drawing already shows the line that a given piece wins. It does not show a complete
        # line or a missed win, so those are marked here.
        undrawn = None if fault.flaw is Flaw.GIFT else fault.quarto
        if fault.flaw is Flaw.MISSED_WIN:
            undrawn = self.review.remedy(self.ply).quarto
        seconds = waits.POLL if self.review.complete else waits.PROGRESS
        answers = answers_within(self.review, self.ply, seconds)
        found = self._contrast(seconds) if answers else None
        deep = fault.flaw in (Flaw.FORCED_LOSS, Flaw.WIN_SLIPS)
        table = Table(
            record,
            self._heading(self.ply),
            sentences(review_text.why(self.review, self.ply, self.sides, answers, found), lost),
            counted=bool(safe_pieces(record.position)),
            proof_url=self.proof_url if deep else None,
            marked=fault.move,
            threat=undrawn.group.cells if undrawn else (),
            tone=Tone.FAULT,
            news=[play.told(record, self.ply, self.sides)],
            coached=True,
            link=lesson_link(self.themes[self.ply]),
        )
        if answers:
            table.detail = sentences(review_text.move_made(record, self.sides), table.detail)
            table.counted = False
            mark_answers(table, answers)
        return table

    def _contrast(self, seconds: float) -> Contrast | None:
        """Return where a deep mistake starts to matter, unless the engine is too busy to say."""
        record, number = self.review.record, self.ply
        position, move = record.positions[number - 1], record.moves[number - 1]
        with suppress(BusyError):
            return pool().analyse(contrast, position, move, wait=seconds)
        return None

    def _remedy(self, before: Record) -> Table:
        """Return the table that shows the better move."""
        better, played = self.review.remedy(self.ply), self.review.record.moves[self.ply - 1]
        wins = better.value.result is Result.WIN and better.value.turns > 1
        proof = proof_url(before.position, better.move, self.reader, self.url(self.ply, better=1))
        return Table(
            before.play(better.move),
            _("Better than move %(number)d", number=self.ply),
            sentences(findings.remedy(better), review_text.difference(self.review, self.ply)),
            proof_url=proof if wins else None,
            marked=played,
            better=better.move,
            tone=Tone.GOOD,
            coached=True,
            counted=not self.review.loses_later(self.ply),
        )

    def _heading(self, number: int) -> str:
        if number == self.decisive:
            return _("Move %(number)d decided the game", number=number)
        return _("Move %(number)d was a mistake", number=number)

    def _mistake(self, number: int) -> Mistake:
        move = play.told(self.review.record, number, self.sides)
        return Mistake(number, self._heading(number), move, lesson_link(self.themes[number]))

    def _bar(self, number: int) -> Bar:
        review, judged = self.review, self.review.verdicts[number - 1] is not None
        standing = review_text.standing(review, number, self.sides)
        return Bar(
            standing, review.leader(number), judged, number in self.themes, number in self.good
        )
