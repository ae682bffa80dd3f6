"""The rules of Quarto: immutable values, in plain Python."""

from .board import CELLS, Board, Cell, Group, Rules, cell_name
from .errors import IllegalMoveError, ImpossiblePositionError, NotationError, RulesError
from .moves import Call, Move, Pass, Pick, Place, Player
from .notation import (
    parse_call,
    parse_cell,
    parse_move,
    parse_piece,
    parse_position,
    parse_record,
    parse_traits,
)
from .outcome import Outcome, Quarto
from .pieces import PIECES, Feature, Piece, Trait, piece_name, shared_traits
from .position import Position
from .record import Record
from .variant import Calling, Variant
from .window import Window

__all__ = [
    "CELLS",
    "PIECES",
    "Board",
    "Call",
    "Calling",
    "Cell",
    "Feature",
    "Group",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Move",
    "NotationError",
    "Outcome",
    "Pass",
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
    "Window",
    "cell_name",
    "parse_call",
    "parse_cell",
    "parse_move",
    "parse_piece",
    "parse_position",
    "parse_record",
    "parse_traits",
    "piece_name",
    "shared_traits",
]
