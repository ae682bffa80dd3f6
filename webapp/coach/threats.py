"""Threats and safe pieces, found without a search. Nothing here reveals an uncalled group."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from ..rules import PIECES, Cell, Group, Move, Pick, Piece, Place, Position, Quarto, Trait
from ..rules.pieces import shared_traits


class Threat(NamedTuple):
    """An open line: three pieces of a group share traits that count, and its last cell is empty."""

    group: Group
    cell: Cell
    traits: tuple[Trait, ...]

    def takes(self, piece: Piece) -> bool:
        """Return whether the piece would complete this line."""
        return any(trait.describes(piece) for trait in self.traits)


def unplayed(position: Position) -> list[Piece]:
    """Return the pieces in the tray and in hand."""
    return [piece for piece in PIECES if piece not in position.board]


def threats(position: Position) -> list[Threat]:
    """Return the open lines, each with those of its traits that some unplayed piece still has."""
    found, left = [], unplayed(position)
    for group in position.variant.groups:
        pieces = [piece for cell in group.cells if (piece := position.board[cell]) is not None]
        if len(pieces) == len(group.cells) - 1:
            shared = shared_traits(pieces, position.variant.mask)
            if traits := tuple(trait for trait in shared if any(map(trait.describes, left))):
                cell = next(cell for cell in group.cells if position.board[cell] is None)
                found.append(Threat(group, cell, traits))
    return found


def safe_from(lines: Iterable[Threat], pieces: Iterable[Piece]) -> list[Piece]:
    """Return the pieces that complete none of these lines."""
    lines = list(lines)
    return [piece for piece in pieces if not any(line.takes(piece) for line in lines)]


def safe_pieces(position: Position) -> list[Piece]:
    """Return the unplayed pieces that complete no group on the current board."""
    return safe_from(threats(position), unplayed(position))


def holds_last_safe_piece(position: Position) -> bool:
    """Return whether the piece in hand is safe, and none of those in the tray is."""
    return bool(position.tray) and safe_pieces(position) == [position.hand]


def opposed(lines: Iterable[Threat]) -> bool:
    """Return whether the lines are open for a trait and its opposite, so that no piece is safe."""
    traits = {trait for line in lines for trait in line.traits}
    return len({trait.bit for trait in traits}) < len(traits)


def killed_by(position: Position, move: Move) -> list[Threat]:
    """Return the open lines that a placement blocks: it fills them and completes no group."""
    if not isinstance(move, Place) or completed_by(position, move):
        return []
    return [line for line in threats(position) if line.cell == move.cell]


def pairs_made(position: Position, move: Place) -> list[Group]:
    """Return the groups in which a placement leaves just two pieces, with a trait in common."""
    board = position.play(move).board
    return [
        group
        for group in position.variant.groups
        if move.cell in group.cells
        and len(pieces := [it for cell in group.cells if (it := board[cell]) is not None]) == 2
        and shared_traits(pieces, position.variant.mask)
    ]


class Effect(NamedTuple):
    """What a placement does, in terms that can be checked on the board."""

    blocks: list[Threat]
    makes: list[Threat]
    safe_before: int  # with the piece that is being placed
    safe_after: int
    lines_after: list[Threat]


def effect_of(position: Position, move: Place) -> Effect:
    """Compare the lines of three, and the safe pieces, before and after a placement."""
    after = threats(placed := position.play(move))
    return Effect(
        blocks=killed_by(position, move),
        makes=[line for line in after if move.cell in line.group.cells],
        safe_before=len(safe_pieces(position)),
        safe_after=len(safe_from(after, unplayed(placed))),
        lines_after=after,
    )


def spoilers(position: Position, move: Place) -> tuple[Threat, ...]:
    """Return the fewest lines that leave no safe piece after a placement, or () if one is safe.

    Lines that were there already come before lines that the placement makes.
    """
    lines = sorted(threats(position.play(move)), key=lambda line: move.cell in line.group.cells)
    sets = (each for size in range(len(lines)) for each in combinations(lines, size + 1))
    old_first = sorted(sets, key=lambda each: move.cell in each[-1].group.cells)
    return next((each for each in old_first if not safe_from(each, position.tray)), ())


def completed_by(position: Position, move: Move) -> Quarto | None:
    """Return a group that a placement completes, or that a pick lets the opponent complete."""
    position.play(move)  # Raises `IllegalMoveError` if the move is illegal.
    if isinstance(move, Pick):
        piece, cells = move.piece, position.empty_cells
    elif isinstance(move, Place) and position.hand is not None:
        piece, cells = position.hand, [move.cell]
    else:
        return None
    return next((quarto for cell in cells for quarto in position.completes(piece, cell)), None)


def dangers(position: Position) -> list[Move]:
    """Return the picks with which the opponent could complete a group."""
    picks = position.legal_moves if position.hand is None else []
    return [pick for pick in picks if completed_by(position, pick)]
