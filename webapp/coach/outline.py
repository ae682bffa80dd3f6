"""What the branches of a proof have in common, one turn of the winner at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..rules import Group, Pick, Place, Player, Position
from .proof import answer, defences
from .threats import Effect, Threat, effect_of, spoilers

MOST_NAMED = 3  # A longer list of cells or lines is no help to a reader.


class Answer(NamedTuple):
    """One turn of the winner, from the piece that is given to the piece that is given back."""

    before: Position
    place: Place
    gift: Pick
    after: Position

    @property
    def effect(self) -> Effect:
        return effect_of(self.before, self.place)

    @property
    def escapes(self) -> list[Place]:
        """The loser's placements that leave a safe piece. A trap has none."""
        return [move for move in defences(self.after) if isinstance(move, Place)]

    @property
    def spoiled_blocks(self) -> dict[Place, list[Threat]]:
        """The lines that each block of the loser would make, if that leaves no safe piece."""
        return {
            block: [it for it in spoilers(self.after, block) if block.cell in it.group.cells]
            for block in (Place(line.cell) for line in self.effect.lines_after)
        }


def next_answers(position: Position, winner: Player) -> list[Answer]:
    """Return the winner's next turn, for each way in which the loser can finish this one.

    The list is empty if the winner needs only to complete a line or to call one, or has placed.
    """
    if position.outcome or position.uncalled or position.full:
        return []
    if position.turn is not winner:
        return _answers_to(map(position.play, defences(position)), winner)
    if not isinstance(place := answer(position), Place):
        return []
    placed = position.play(place)
    if placed.outcome or not isinstance(gift := answer(placed), Pick):
        return []
    return [Answer(position, place, gift, placed.play(gift))]


def outline(position: Position, winner: Player) -> list[list[Answer]]:
    """Return the answers for each turn of the winner, for as long as the branches go one way."""
    turns, answers = [], next_answers(position, winner)
    while answers:
        turns.append(answers)
        placed = [it.after.play(move) for it in answers for move in common_escapes(answers)]
        answers = _answers_to(placed, winner)
    return turns


def _answers_to(positions: Iterable[Position], winner: Player) -> list[Answer]:
    return [it for position in positions for it in next_answers(position, winner)]


def alike(one: Answer, answers: Iterable[Answer]) -> list[Answer]:
    """Return the answers that use the same cell as `one`, and leave the loser the same cells."""
    return [it for it in answers if (it.place, it.escapes) == (one.place, one.escapes)]


def key_cells(answers: Sequence[Answer]) -> list[Place]:
    """Return the placements of all the answers, if they are few enough to name."""
    cells = sorted({it.place for it in answers}, key=str)
    return cells if len(cells) <= MOST_NAMED else []


def key_lines(answers: Sequence[Answer]) -> list[Group]:
    """Return a few lines such that every answer makes three in one of them, if there are any."""
    found, left = [], [[line.group for line in it.effect.makes] for it in answers]
    while left and all(left):
        lines = [line for made in left for line in made]
        found.append(commonest := max(lines, key=lines.count))
        left = [made for made in left if commonest not in made]
    return found if len(found) <= MOST_NAMED else []


def common_escapes(answers: Sequence[Answer]) -> list[Place]:
    """Return the loser's cells after these answers, if they are few and always the same."""
    first, *others = (it.escapes for it in answers)
    return first if len(first) <= MOST_NAMED and all(it == first for it in others) else []
