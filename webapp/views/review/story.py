"""The page that tells a whole proof in pictures, and compares a mistake with a better move."""

from itertools import groupby
from typing import NamedTuple

from ...coach.contrast import Contrast, contrast, first_placement
from ...coach.findings import advice
from ...coach.proof import defences
from ...coach.review import judge
from ...coach.story import Stop, story
from ...coach.threats import spoilers
from ...coach.turning_point import TurningPoint
from ...games.computer import pool
from ...i18n import _
from ...rules import Cell, Move, Pick, Piece, Place, Record
from ...text import findings, play
from ...text import proof as proof_text
from ...text import story as story_text
from ...text.lists import sentences, with_full_stop
from ...text.turning_point import how_it_loses, what_changes
from .. import waits
from ..table.presenter import Table
from .proof import Subject, choice_badges


class Turn(NamedTuple):
    """What one player does between two pictures. Its `number` is shown on its `cell` too."""

    text: str
    number: int
    cell: Cell | None
    given: Piece | None
    winning: bool  # whether it is the winner's turn


class Answer(NamedTuple):
    """How one of the loser's choices loses, and the piece that the winner gives back."""

    text: str
    gift: Piece | None


class Scene(NamedTuple):
    """One picture: the turns that lead to it, and what the loser can do there."""

    turns: list[Turn]
    table: Table
    reasons: list[str]
    answers: dict[Answer, dict[Move, str]]  # the address of each choice, by how it loses
    piece: Piece | None = None  # ends the headline


class Branch(NamedTuple):
    """One of the loser's first choices, and the pictures that follow it."""

    choice: Move
    answer: Answer
    scenes: list[Scene]


class Comparison(NamedTuple):
    """The boards that the same moves give after the mistake, and after a better move."""

    summary: str
    real: Scene
    other: Scene


class StoryPage:
    """What the template shows of a proof. Raises `BusyError`."""

    def __init__(self, subject: Subject) -> None:
        self.subject, record = subject, subject.record
        side = subject.sides[subject.winner]
        theirs = _("%(name)s wins: here is why", name=side.subject)
        self.title = _("You win: here is why") if side.you else theirs
        # The pictures begin with the move that the proof is about, if there is one.
        self.lead = record.moves[-1:] if "after" in subject.query else ()
        self.start = record.positions[-1 - len(self.lead)]
        found = None
        if subject.mistake:
            found = pool().analyse(contrast, self.start, subject.mistake, wait=waits.ANSWER)
        example = found.line[1:] if found else ()
        told = pool().analyse(story, record.position, subject.winner, example, wait=waits.ANSWER)
        self.warning = "" if told.whole else story_text.only_an_example()
        self.shared = proof_text.in_common(told.shared)
        self.main = [self._scene(stop, first=stop is told.main[0]) for stop in told.main]
        points = next((stop.choices for stop in told.main if stop.choices), {})
        self.branches = [
            Branch(move, _answer(points[move]), list(map(self._scene, stops)))
            for move, stops in told.others.items()
        ]
        self.remedy = self._remedy(found) if subject.mistake else ""
        self.comparison = self._comparison(found) if found else None

    def _scene(self, stop: Stop, *, first: bool = False) -> Scene:
        record, subject = Record(self.start, self.lead + stop.line), self.subject
        position = record.position
        turns = self._turns(record, since=0 if first else len(self.lead) + stop.told)
        steps = list(zip(record.positions, record.moves, strict=False))[len(self.lead) :]
        tries = tuple(move for at, move in steps if at.turn is not subject.winner)
        if position.outcome:
            headline, cause = play.conclusion(position.outcome, subject.sides)
            return Scene(turns, Table(record, headline), [with_full_stop(cause)], {})
        choices = defences(position)
        table = Table(
            record,
            proof_text.choices_left(position),
            badges=choice_badges(position),
            marked=first_placement(record.moves) if subject.mistake else None,
            coached=True,
            counted=False,
        )
        if not choices:
            cells = [move for move in position.legal_moves if isinstance(move, Place)]
            table.foreseen = [line.group for move in cells for line in spoilers(position, move)]
        answers: dict[Answer, dict[Move, str]] = {}
        for move, point in stop.choices.items():
            answers.setdefault(_answer(point), {})[move] = subject.url((*tries, move))
        earlier = None if first else record.positions[len(self.lead) + stop.told]
        return Scene(turns, table, story_text.notes(position, earlier), answers)

    def _turns(self, record: Record, since: int) -> list[Turn]:
        """Return the turns that are played after the first `since` moves of a record."""
        numbers, turns = range(since + 1, len(record.moves) + 1), []
        for mover, group in groupby(numbers, lambda number: record.positions[number - 1].turn):
            moves = {number: record.moves[number - 1] for number in group}
            told = [story_text.told(record, number, self.subject.sides) for number in moves]
            placed, *_earlier, last = first_placement(moves.values()), *moves.values()
            given = last.piece if isinstance(last, Pick) else None
            cell, winning = placed.cell if placed else None, mover is self.subject.winner
            count = record.positions[max(moves)].placed - self.start.placed
            turns.append(Turn(sentences(*told), count, cell, given, winning))
        return turns

    def _remedy(self, found: Contrast | None) -> str:
        """Name a better move than the mistake, and say what it does differently."""
        verdict = pool().analyse(judge, self.start, self.lead[0], wait=waits.ANSWER)
        best = found.other.moves[:1] if found else verdict.best_moves
        better = findings.remedy(advice(self.start, best, verdict.best))
        return sentences(better if verdict.mistake else "", what_changes(found) if found else "")

    def _comparison(self, found: Contrast) -> Comparison:
        real = Record(self.start, found.line[: len(found.other.moves)])
        return Comparison(
            story_text.same_moves(found),
            self._compared(real, found, better=False),
            self._compared(found.other, found, better=True),
        )

    def _compared(self, record: Record, found: Contrast, *, better: bool) -> Scene:
        """Return one of the two games, with the move that they are compared by."""
        given = found.move if isinstance(found.move, Pick) else None
        record = record if given else record.play(found.move)
        giver = self.subject.sides[record.position.turn]
        verdict = story_text.verdict(found.move, giver, fails=better != found.saves)
        table = Table(record, verdict, coached=True, counted=False)
        if better:
            table.better = first_placement(record.moves)
        else:
            table.marked = first_placement(record.moves)
        meaning = story_text.what_it_means(found, better=better)
        return Scene(
            self._turns(record, since=0), table, [meaning], {}, given.piece if given else None
        )


def _answer(point: TurningPoint | None) -> Answer:
    if point is None:
        return Answer(_("This choice loses later."), None)
    return Answer(how_it_loses(point), point.gift.piece)
