"""Judging the moves of a game, and finding the mistakes among them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from typing import Any

from ..engine.solver import move_value, move_values
from ..engine.value import Result, Value
from ..rules import Move, Place, Player, Position, Record, parse_move
from .findings import Advice, Fault, Flaw, advice, best_of, fault, is_mistake
from .proof import forced_line
from .threats import completed_by


class Praise(Enum):
    """Why a move was good."""

    ONLY_MOVE = auto()  # every other move loses
    FORCED_WIN = auto()  # it began a forced win, which its player never let go


@dataclass(frozen=True)
class Verdict:
    """The value of one move and of the best move, both for the mover."""

    played: Value
    best: Value
    best_moves: tuple[Move, ...]
    # After a mistake, the forced line from before it: the loss it allowed or the win it missed.
    line: tuple[Move, ...] = ()

    @property
    def mistake(self) -> bool:
        return is_mistake(self.played, self.best)

    @property
    def lowers_result(self) -> bool:
        return self.played.result is not self.best.result

    def to_json(self) -> dict[str, Any]:
        return {
            "played": [self.played.result, self.played.placements],
            "best": [self.best.result, self.best.placements],
            "best_moves": list(map(str, self.best_moves)),
            "line": list(map(str, self.line)),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Verdict":
        played, best = (Value(Result(data[key][0]), data[key][1]) for key in ("played", "best"))
        moves, line = (tuple(map(parse_move, data[key])) for key in ("best_moves", "line"))
        return cls(played, best, moves, line)


def judge(position: Position, move: Move) -> Verdict:
    """Compare a move with the best moves, and find the forced line if it is a mistake."""
    values = move_values(position)
    played, best = values.get(move) or move_value(position, move), max(values.values())
    best_moves = best_of(position, values)
    if not is_mistake(played, best):
        return Verdict(played, best, best_moves)
    missed_win = played.result is Result.DRAW or best.placements in (0, 1)
    first = best_moves[0] if missed_win else move
    return Verdict(played, best, best_moves, (first, *forced_line(position.play(first))))


def deciding_move(
    record: Record, winner: Player, leader: Callable[[Position], Player | None]
) -> int | None:
    """Return the number of the move after which `winner` was always winning, if there is one.

    It is the move that `Review.decisive` finds, with much less search. `leader` says who wins
    from a position.
    """
    if leader(record.position) is not winner:
        return None
    numbers = range(len(record.moves), 0, -1)
    return next((it for it in numbers if leader(record.positions[it - 1]) is not winner), None)


def _finishing_moves(position: Position) -> tuple[Move, ...]:
    """Return the moves that end a game which can be won at once. This needs no search."""
    if position.outcome:
        return ()
    moves = position.winning_calls or position.legal_moves
    move = next((move for move in moves if completed_by(position, move)), moves[0])
    return (move, *_finishing_moves(position.play(move)))


@dataclass(frozen=True)
class Review:
    """A verdict for each move of a record, or None for a move that is not judged yet.

    Methods take a move's `number`, counted from 1.
    """

    record: Record
    verdicts: tuple[Verdict | None, ...]

    @property
    def judged(self) -> int:
        """Return how many moves have a verdict."""
        return len(self.verdicts) - self.verdicts.count(None)

    @property
    def complete(self) -> bool:
        return None not in self.verdicts

    @property
    def mistakes(self) -> dict[int, Verdict]:
        """Return the verdicts of the mistakes, by move number."""
        numbered = enumerate(self.verdicts, start=1)
        return {number: verdict for number, verdict in numbered if verdict and verdict.mistake}

    def mover(self, number: int) -> Player:
        return self.record.positions[number - 1].turn

    def leader(self, number: int) -> Player | None:
        """Return who wins with perfect play after this move. None if drawn or not judged."""
        verdict, mover = self.verdicts[number - 1], self.mover(number)
        if verdict is None or verdict.played.result is Result.DRAW:
            return None
        return mover if verdict.played.result is Result.WIN else mover.opponent

    def turns_to_win(self, number: int) -> int:
        """Return how many placements the leader needs after this move. 0 if a call is enough."""
        verdict = self.verdicts[number - 1]
        placements = (verdict and verdict.played.placements) or 0
        return (placements - isinstance(self.record.moves[number - 1], Place) + 1) // 2

    def line(self, number: int) -> tuple[Move, ...]:
        """Return a mistake's forced line, from the position before it. Other moves have none."""
        verdict, move = self.verdicts[number - 1], self.record.moves[number - 1]
        if not (verdict and verdict.mistake):
            return ()
        if place := self._winning_reply(number):
            return move, place, *_finishing_moves(self.record.positions[number + 1])
        # A stored verdict may have no line for a move that lost at once from a lost position.
        return verdict.line or (move, *_finishing_moves(self.record.positions[number]))

    @property
    def favourite(self) -> Player | None:
        """Return who wins from the start with perfect play. None if drawn or not judged."""
        first = self.verdicts[0] if self.verdicts else None
        if first is None or first.best.result is Result.DRAW:
            return None
        return self.mover(1) if first.best.result is Result.WIN else self.mover(1).opponent

    def fault(self, number: int) -> Fault:
        """Return what is wrong with a mistake."""
        verdict, positions = self.mistakes[number], self.record.positions
        move = self.record.moves[number - 1]
        found = fault(positions[number - 1], move, verdict.played, verdict.best)
        place = self._winning_reply(number)
        return replace(found, quarto=completed_by(positions[number], place)) if place else found

    def _winning_reply(self, number: int) -> Place | None:
        """Return the opponent's next placement, if it won with the piece that this move gave.

        The piece might have won on other cells too.
        """
        before, after = self.record.positions[number - 1 : number + 1]
        reply = next(iter(self.record.moves[number:]), None)
        if isinstance(reply, Place) and before.hand is None and not before.winning_calls:
            return reply if completed_by(after, reply) else None
        return None

    def remedy(self, number: int) -> Advice:
        """Return the best move that could have been played in place of a mistake."""
        verdict = self.mistakes[number]
        return advice(self.record.positions[number - 1], verdict.best_moves, verdict.best)

    def loses_later(self, number: int) -> bool:
        """Return whether a mistake allows a forced win that takes more than one turn."""
        return self.fault(number).flaw is Flaw.FORCED_LOSS and self.turns_to_win(number) > 1

    @property
    def good_moves(self) -> dict[int, Praise]:
        """Return the moves that deserve praise, by move number."""
        found = {}
        for number, verdict in enumerate(self.verdicts, start=1):
            choices = self.record.positions[number - 1].legal_moves
            move = self.record.moves[number - 1]
            held = verdict and verdict.played == verdict.best == Value(Result.DRAW)
            if verdict and held and verdict.best_moves == (move,) and len(choices) > 2:
                found[number] = Praise.ONLY_MOVE
        numbers = range(len(self.verdicts), 0, -1)
        winner = self.leader(len(self.verdicts)) if self.verdicts and self.complete else None
        winning = takewhile(lambda number: winner and self.leader(number) is winner, numbers)
        if own := [number for number in winning if self.mover(number) is winner]:
            found[min(own)] = Praise.FORCED_WIN
        return {number: found[number] for number in sorted(found) if number not in self.mistakes}

    def decisive(self, winner: Player | None) -> int | None:
        """Return the number of the last mistake that changed the result.

        Return None if there is none, if the review is incomplete, or if perfect play after that
        mistake does not give `winner`, as can happen after a resignation.
        """
        changes = [number for number, verdict in self.mistakes.items() if verdict.lowers_result]
        last = max(changes, default=None)
        return last if self.complete and last and self.leader(last) is winner else None
