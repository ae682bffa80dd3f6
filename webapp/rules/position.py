from dataclasses import dataclass
from functools import cached_property

from .board import CELLS, EMPTY_BOARD, Board, Cell, Rules, cell_name
from .errors import IllegalMoveError, ImpossiblePositionError
from .moves import Move, Pick, Place, Player
from .outcome import Outcome, find_quartos
from .pieces import PIECES, Piece, piece_name


@dataclass(frozen=True)
class Position:
    """A board and the piece to place on it. With no piece in hand, the mover must pick."""

    rules: Rules = Rules.STANDARD
    board: Board = EMPTY_BOARD
    hand: Piece | None = None

    def __str__(self) -> str:
        return f"{self.board_text} {self.hand_text}"

    @property
    def board_text(self) -> str:
        return "".join("." if piece is None else f"{piece:x}" for piece in self.board)

    @property
    def hand_text(self) -> str:
        return "-" if self.hand is None else f"{self.hand:x}"

    @property
    def placed(self) -> int:
        return len(CELLS) - self.board.count(None)

    @property
    def turn(self) -> Player:
        """Who moves next; once the game is over, who placed last."""
        picks = self.placed + (self.hand is not None)
        return Player.TWO if picks % 2 else Player.ONE

    @property
    def empty_cells(self) -> list[Cell]:
        return [cell for cell in CELLS if self.board[cell] is None]

    @property
    def tray(self) -> list[Piece]:
        """The pieces neither on the board nor in hand."""
        return [piece for piece in PIECES if piece != self.hand and piece not in self.board]

    @cached_property
    def outcome(self) -> Outcome | None:
        if quartos := find_quartos(self.board, self.rules):
            return Outcome(self.turn, quartos)
        return None if None in self.board else Outcome(winner=None)

    @property
    def legal_moves(self) -> list[Move]:
        if self.outcome:
            return []
        if self.hand is None:
            return [Pick(piece) for piece in self.tray]
        return [Place(cell) for cell in self.empty_cells]

    def play(self, move: Move) -> "Position":
        """The position after a move. Raises `IllegalMoveError`."""
        if self.outcome:
            raise IllegalMoveError("The game is over.")
        return self._pick(move.piece) if isinstance(move, Pick) else self._place(move.cell)

    def _pick(self, piece: Piece) -> "Position":
        if self.hand is not None:
            raise IllegalMoveError(f"The {piece_name(self.hand)} piece has to be placed first.")
        if piece not in PIECES:
            raise IllegalMoveError(f"There is no piece {piece}.")
        if piece in self.board:
            raise IllegalMoveError(f"The {piece_name(piece)} piece is already on the board.")
        return Position(self.rules, self.board, piece)

    def _place(self, cell: Cell) -> "Position":
        if self.hand is None:
            raise IllegalMoveError("There is no piece to place: one has to be picked first.")
        if cell not in CELLS:
            raise IllegalMoveError(f"There is no cell {cell}.")
        if self.board[cell] is not None:
            raise IllegalMoveError(f"Cell {cell_name(cell)} is already taken.")
        return Position(self.rules, (*self.board[:cell], self.hand, *self.board[cell + 1 :]))

    def checked(self) -> "Position":
        """This position, if a game can reach it. Raises `ImpossiblePositionError`."""
        for piece in self.board:
            if piece is not None and (piece == self.hand or self.board.count(piece) > 1):
                twice = self.board.count(piece) > 1
                where = "on the board more than once" if twice else "both in hand and on the board"
                raise ImpossiblePositionError(
                    f"Piece {piece} ({piece:x}, {piece_name(piece)}) is {where}."
                )
        if self.outcome and (quartos := self.outcome.quartos):
            if self.hand is not None:
                raise ImpossiblePositionError(
                    f"The game is over ({quartos[0]}), so no piece can be in hand."
                )
            if not set(CELLS).intersection(*(quarto.group.cells for quarto in quartos)):
                names = " and ".join(quarto.group.name for quarto in quartos)
                raise ImpossiblePositionError(f"No single last move completes {names}.")
        return self
