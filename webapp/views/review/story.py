"""The page that tells a proof in pictures, and compares a mistake with a better move."""

from itertools import groupby
from typing import NamedTuple

from ...coach.contrast import Contrast, contrast, first_placement
from ...coach.findings import advice
from ...coach.proof import is_small
from ...coach.review import judge
from ...coach.story import Stop, losers_moves, story
from ...coach.threats import spoilers
from ...coach.turning_point import TurningPoint
from ...games.computer import pool
from ...i18n import _
from ...rules import Cell, Move, Pick, Piece, Place, Player, Record
from ...text import findings, play
from ...text import proof as proof_text
from ...text import story as story_text
from ...text.lists import sentences, with_full_stop
from ...text.turning_point import how_it_loses, what_changes
from .. import waits
from ..table.presenter import Table
from .proof import Subject, choice_badges, read_tries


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


class Choice(NamedTuple):
    """A move that the loser can make, with the address of the pictures that follow it."""

    move: Move
    url: str
    followed: bool  # by this page


class Scene(NamedTuple):
    """One picture: the turns that lead to it, and what the loser can do there."""

    turns: list[Turn]
    table: Table
    reasons: list[str]
    answers: dict[Answer, list[Choice]]
    piece: Piece | None = None  # ends the headline


class Comparison(NamedTuple):
    """The boards that the same moves give after the mistake, and after a better move."""

    summary: str
    real: Scene
    other: Scene


class StoryPage:
    """The line of a proof that begins with the request's `tries`. Raises `BusyError`."""

    def __init__(self, subject: Subject) -> None:
        self.subject, record, winner = subject, subject.record, subject.winner
        side = subject.sides[winner]
        theirs = _("%(name)s wins: here is why", name=side.subject)
        self.title = _("You win: here is why") if side.you else theirs
        # The pictures begin with the move that the proof is about, if there is one.
        self.lead = record.moves[-1:] if "after" in subject.query else ()
        self.start = record.positions[-1 - len(self.lead)]
        found = None
        if subject.mistake:
            found = pool().analyse(contrast, self.start, subject.mistake, wait=waits.ANSWER)
        self.tries = tries = read_tries()
        if found and not tries:
            tries = losers_moves(Record(record.position, found.line[1:]), winner)
        stops = pool().analyse(story, record.position, winner, tries, wait=waits.ANSWER)
        small = pool().analyse(is_small, record.position, winner, wait=waits.ANSWER)
        self.warning = "" if small else story_text.only_an_example()
        self.scenes = [self._scene(stop, number) for number, stop in enumerate(stops, start=1)]
        self.remedy = self._remedy(found) if subject.mistake else ""
        self.comparison = self._comparison(found) if found else None

    def _scene(self, stop: Stop, number: int) -> Scene:
        record, subject = Record(self.start, self.lead + stop.line), self.subject
        position = record.position
        turns = self._turns(record, since=0 if number == 1 else len(self.lead) + stop.told)
        if position.outcome:
            headline, cause = play.conclusion(position.outcome, subject.sides)
            return Scene(turns, Table(record, headline), [with_full_stop(cause)], {})
        table = Table(
            record,
            proof_text.choices_left(position),
            proof_text.in_common(stop.shared) if stop.shared else "",
            badges=choice_badges(position),
            marked=first_placement(record.moves) if subject.mistake else None,
            coached=True,
            counted=False,
        )
        cells = [move for move in position.legal_moves if isinstance(move, Place)]
        table.foreseen = [line.group for move in cells for line in spoilers(position, move)]
        tries = losers_moves(Record(subject.record.position, stop.line), subject.winner)
        answers: dict[Answer, list[Choice]] = {}
        for move, point in stop.choices.items():
            url = f"{subject.url((*tries, move), pictures=1)}#picture-{number + 1}"
            answers.setdefault(_answer(point), []).append(Choice(move, url, move == stop.followed))
        return Scene(turns, table, proof_text.why_cells_lose(position), answers)

    def _turns(self, record: Record, since: int) -> list[Turn]:
        """Return the turns that are played after the first `since` moves of a record."""
        numbers = range(since + 1, len(record.moves) + 1)
        by_mover = groupby(numbers, lambda number: record.positions[number - 1].turn)
        return [self._turn(record, list(group), mover) for mover, group in by_mover]

    def _turn(self, record: Record, numbers: list[int], mover: Player) -> Turn:
        moves = [record.moves[number - 1] for number in numbers]
        placed, last = first_placement(moves), moves[-1]
        return Turn(
            text=sentences(*(story_text.told(record, it, self.subject.sides) for it in numbers)),
            number=record.positions[numbers[-1]].placed - self.start.placed,
            cell=placed.cell if placed else None,
            given=last.piece if isinstance(last, Pick) else None,
            winning=mover is self.subject.winner,
        )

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
