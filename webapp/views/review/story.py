"""The page that tells a proof in pictures, and compares a mistake with a better move."""

from itertools import groupby
from typing import NamedTuple

from ...coach.contrast import Contrast, contrast, first_placement
from ...coach.findings import advice
from ...coach.outline import alike, outline
from ...coach.proof import is_small
from ...coach.review import judge
from ...coach.story import Stop, losers_moves, story
from ...coach.threats import spoilers
from ...engine.value import Result
from ...games.computer import pool
from ...i18n import _
from ...rules import Cell, Move, Pick, Piece, Place, Player, Position, Record
from ...text import findings, play
from ...text import outline as outline_text
from ...text import proof as proof_text
from ...text import story as story_text
from ...text.contrast import what_changes
from ...text.lists import sentences, with_full_stop
from .. import waits
from ..table.presenter import Table, proof_url
from .proof import Subject, choice_badges, mark_answers, read_tries


class Turn(NamedTuple):
    """What one player does between two pictures. Its `number` is shown on its `cell` too."""

    text: str
    number: int
    cell: Cell | None
    given: Piece | None
    winning: bool  # whether it is the winner's turn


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
    answers: dict[str, list[Choice]]  # by the sentences that say how they lose
    piece: Piece | None = None  # ends the headline


class Remedy(NamedTuple):
    """A better move, and the boards that the same moves give after the mistake and after it."""

    text: str
    proof_url: str | None  # if the better move wins
    same_moves: str
    real: Scene | None
    other: Scene | None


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
        self.tries = read_tries()
        stops = pool().analyse(story, record.position, winner, self.tries, wait=waits.ANSWER)
        small = pool().analyse(is_small, record.position, winner, wait=waits.ANSWER)
        self.warning = "" if small else story_text.only_an_example()
        self.outline = self._outline()
        self.scenes = [self._scene(stop, number) for number, stop in enumerate(stops, start=1)]
        self.remedy = self._remedy(subject.mistake) if subject.mistake else None

    def _outline(self) -> list[str]:
        """Tell all the branches at once, unless the proof begins with a placement of the loser."""
        subject, position = self.subject, self.subject.record.position
        turns = pool().analyse(outline, position, subject.winner, wait=waits.ANSWER)
        if not turns or (position.turn is not subject.winner and position.hand is not None):
            return []
        record = Record(self.start, self.lead)
        lead = play.told_briefly(record, 1, subject.sides) if self.lead else ""
        first, *later = outline_text.steps(turns, subject.sides[subject.winner])
        return [sentences(lead, outline_text.safe_left(position), first), *later]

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
            proof_text.safe_only_now(position),
            badges=choice_badges(position),
            marked=first_placement(record.moves) if subject.mistake else None,
            coached=True,
            counted=False,
        )
        cells = [move for move in position.legal_moves if isinstance(move, Place)]
        table.foreseen = [line.group for move in cells for line in spoilers(position, move)]
        if stop.answers and position.hand is None:
            mark_answers(table, stop.answers)
        reasons = proof_text.why_cells_lose(position)
        return Scene(turns, table, reasons, self._choices(stop, position, picture=number + 1))

    def _choices(self, stop: Stop, position: Position, picture: int) -> dict[str, list[Choice]]:
        """Return the loser's choices by how they lose. Pieces that lose alike share a text."""
        subject, winner = self.subject, self.subject.sides[self.subject.winner]
        tries = losers_moves(Record(subject.record.position, stop.line), subject.winner)
        found: dict[str, list[Choice]] = {}
        for move, answers in stop.choices.items():
            if not answers:  # the winner has a line to call
                text = _("This choice loses later.")
            elif isinstance(move, Pick):
                text = outline_text.turn(alike(answers[0], stop.answers), winner)
            else:
                left = outline_text.safe_left(position.play(move))
                text = sentences(left, outline_text.turning_point(answers, winner))
            url = f"{subject.url((*tries, move), pictures=1)}#picture-{picture}"
            found.setdefault(text, []).append(Choice(move, url, move == stop.followed))
        return found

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

    def _remedy(self, mistake: Move) -> Remedy | None:
        """Name a better move than the mistake, if there is one, and compare the two."""
        verdict = pool().analyse(judge, self.start, mistake, wait=waits.ANSWER)
        if not verdict.mistake:
            return None
        found = pool().analyse(contrast, self.start, mistake, wait=waits.ANSWER)
        best = found.other.moves[:1] if found else verdict.best_moves
        better = advice(self.start, best, verdict.best)
        wins = better.value.result is Result.WIN and better.value.turns > 1
        reader = next((it for it in Player if self.subject.sides[it].you), None)
        return Remedy(
            sentences(findings.remedy(better), what_changes(found) if found else ""),
            proof_url(self.start, better.move, reader, self.subject.back) if wins else None,
            story_text.same_moves(found) if found else "",
            self._compared(found.real, found, better=False) if found else None,
            self._compared(found.other, found, better=True) if found else None,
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
