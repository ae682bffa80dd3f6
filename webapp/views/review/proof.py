"""The page on which the reader tries every defence against a forced win, and sees each one fail."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from ...coach.contrast import first_placement
from ...coach.outline import Answer, key_cells, key_lines, next_answers
from ...coach.proof import (
    best_defence,
    follow,
    forced_line,
    is_small,
    loses_at_once,
    winner_from,
)
from ...coach.review import Review
from ...coach.threats import holds_last_safe_piece, safe_pieces
from ...engine.pool import BusyError
from ...games.computer import pool
from ...i18n import _, ngettext
from ...refusal import ConflictError, Reason
from ...rules import Move, Place, Player, Position, Record, parse_move
from ...text import play
from ...text import proof as proof_text
from ...text.lists import sentences, with_full_stop
from ...text.sides import Sides
from .. import forms, waits
from ..table.moves import Playback, line_table
from ..table.presenter import Badge, Controls, Table


@dataclass(frozen=True)
class Subject:
    """What is to be proved: that the position after `record` is won."""

    record: Record
    sides: Sides
    path: str  # the page's own address, and
    query: dict[str, str]  # the fields that say what it is about
    back: str

    def url(self, tries: tuple[Move, ...] = (), **flags: int) -> str:
        """Return the address of the board after the loser's `tries`."""
        query = self.query | ({"tries": _written(tries)} if tries else {}) | flags
        return f"{self.path}?{urlencode(query)}".rstrip("?")

    @cached_property
    def winner(self) -> Player:
        """Return who wins. Raises `BusyError`, and refuses a position that is a draw."""
        if winner := pool().analyse(winner_from, self.record.position, wait=waits.ANSWER):
            return winner
        raise ConflictError(Reason.NOTHING_TO_PROVE)

    @property
    def mistake(self) -> Move | None:
        """Return the loser's move that this proof is about, if it is about one."""
        mistaken = "after" in self.query and self.record.positions[-2].turn is not self.winner
        return self.record.moves[-1] if mistaken else None


class ProofPage:
    """The position after the loser's `tries` or, with `step`, a step of best play.

    It reads those from the request.
    """

    def __init__(self, subject: Subject) -> None:
        self.subject, start = subject, subject.record.position
        self.playback: Playback | None = None
        self.next_move: Move | None = None
        side = subject.sides[subject.winner]
        self.title = (
            _("You win. Try your opponent’s moves")
            if side.you
            else _("%(name)s wins. Try any move", name=side.subject)
        )
        self.tries = read_tries()
        if (move := forms.any_move()) is not None:
            self.tries += (move,)
        self.undo_url = self.tries and subject.url(self.tries[:-1])
        self.best_play_url = not start.outcome and subject.url(step=1, play=1)
        self.address = subject.url(self.tries)
        stepping = (forms.given("step") or forms.given("play")) and not start.outcome
        self.table = self._best_play() if stepping else self._choices()
        self.next_url = self.next_move is not None and subject.url((*self.tries, self.next_move))

    def _best_play(self) -> Table:
        record = self.subject.record
        line = pool().analyse(forced_line, record.position, wait=waits.ANSWER)
        step = min(forms.number("step", highest=forms.MOST_MOVES, default=1), len(line))

        def link(number: int, plays: bool) -> str:
            return self.subject.url(step=number, play=int(plays))

        self.playback = Playback.at(step, len(line), link, playing=forms.flag("play"))
        self.address = link(step, False)
        table = line_table(record, line, step, self.subject.sides)
        table.fields = self.subject.query | {"step": step}
        return table

    def _choices(self) -> Table:
        before, sides, winner = self.subject.record, self.subject.sides, self.subject.winner
        played = pool().analyse(follow, before.position, winner, self.tries, wait=waits.ANSWER)
        record = Record(before.start, before.moves + played.moves)
        position, story = record.position, proof_text.latest_moves(record, winner, sides)
        if position.outcome:
            headline, cause = play.conclusion(position.outcome, sides)
            return Table(record, headline, sentences(story, with_full_stop(cause)))
        self.next_move = pool().analyse(best_defence, position, wait=waits.ANSWER)
        unnamed = position.hand if holds_last_safe_piece(position) else None  # by the story
        table = Table(
            record,
            proof_text.choices_left(position),
            story,
            Controls.all_to(self.subject.path),
            fields=self.subject.query | {"tries": _written(self.tries)},
            badges=choice_badges(position),
            news=[] if unnamed is None else [play.to_place(unnamed)],
            coached=True,
            counted=False,
        )
        if self.subject.mistake:
            table.marked = first_placement(record.moves[len(before.moves) - 1 :])
        if not self.tries:
            small = pool().analyse(is_small, position, winner, wait=waits.ANSWER)
            table.reason = _("Press Next, or try any move.") if small else proof_text.too_large()
        return table


def choice_badges(position: Position) -> dict[Move, Badge]:
    """Mark each move as losing at once or later. A cell says how many safe pieces it leaves."""
    return {move: _badge(position, move) for move in position.legal_moves}


def _badge(position: Position, move: Move) -> Badge:
    kind, after = "loss" if loses_at_once(position, move) else "maybe", position.play(move)
    if isinstance(move, Place) and not (after.full or after.uncalled):
        # Translators: On a cell: how many safe pieces are left after placing there. Very short.
        left = ngettext("%(count)d safe", "%(count)d safe", len(safe_pieces(after)))
        return Badge(kind, left, left)
    if kind == "loss":
        return Badge(kind, _("loses at once"), _("loses"))
    # Translators: The second stands under a piece that is safe, but loses later. Very short.
    return Badge(kind, _("safe, but loses later"), _("later"))


def answers_within(review: Review, number: int, seconds: float) -> list[Answer]:
    """Return the answers to a mistake that loses later, unless the engine is too busy."""
    after, winner = review.record.positions[number], review.mover(number).opponent
    if review.loses_later(number):
        with suppress(BusyError):
            return pool().analyse(next_answers, after, winner, wait=seconds)
    return []


def mark_answers(table: Table, answers: Sequence[Answer]) -> None:
    """Mark the cells on which the winner answers, and the lines that the answers make."""
    # Translators: On the cell where the winner places next. Very short.
    badge = Badge("maybe", _("answer"), "")
    table.badges = {**table.badges, **dict.fromkeys(key_cells(answers), badge)}
    made = [line.group for line in answers[0].effect.makes]
    table.foreseen = key_lines(answers) if answers[1:] else made


def read_tries() -> tuple[Move, ...]:
    """Return the loser's moves that the request asks to follow."""
    return tuple(map(parse_move, forms.text("tries", "").split()))


def _written(tries: tuple[Move, ...]) -> str:
    return " ".join(map(str, tries))
