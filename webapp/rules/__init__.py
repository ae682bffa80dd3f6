"""The rules of Quarto: immutable values, in plain Python."""

from .board import CELLS, Board, Cell, Group, Rules, cell_name
from .errors import IllegalMoveError, ImpossiblePositionError, NotationError, RulesError
from .moves import Move, Pick, Place, Player
from .notation import parse_cell, parse_move, parse_piece, parse_position, parse_record
from .outcome import Outcome, Quarto
from .pieces import PIECES, Piece, Trait, piece_name, shared_traits
from .position import Position
from .record import Record
from .variant import Variant

__all__ = [
    "CELLS",
    "PIECES",
    "Board",
    "Cell",
    "Group",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Move",
    "NotationError",
    "Outcome",
    "Pick",
    "Piece",
    "Place",
    "Player",
    "Position",
    "Quarto",
    "Record",
    "Rules",
    "RulesError",
    "Trait",
    "Variant",
    "cell_name",
    "parse_cell",
    "parse_move",
    "parse_piece",
    "parse_position",
    "parse_record",
    "piece_name",
    "shared_traits",
]
