from dataclasses import dataclass
from functools import cached_property

from .board import CELLS, EMPTY_BOARD, Board, Cell, Rules
from .errors import Illegal, IllegalMoveError, Impossible, ImpossiblePositionError
from .moves import Move, Pick, Place, Player
from .outcome import Outcome, Quarto
from .pieces import PIECES, Piece
from .variant import DEFAULT, Variant


@dataclass(frozen=True, init=False)
class Position:
    """A board and the piece to place on it. With no piece in hand, the mover must pick."""

    variant: Variant
    board: Board
    hand: Piece | None

    def __init__(
        self,
        variant: Variant | Rules = DEFAULT,
        board: Board = EMPTY_BOARD,
        hand: Piece | None = None,
        *,
        rules: Rules | None = None,
    ) -> None:
        """A rule set will do for a variant."""
        variant = rules or variant
        variant = variant if isinstance(variant, Variant) else Variant(Rules(variant))
        vars(self).update(variant=variant, board=board, hand=hand)

    def __str__(self) -> str:
        return f"{self.board_text} {self.hand_text}"

    @property
    def rules(self) -> Rules:
        return self.variant.rules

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
        return self._outcome_of(self.variant.quartos(self.board))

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
            raise IllegalMoveError(Illegal.GAME_OVER)
        if isinstance(move, Pick):
            after, outcome = self._pick(move.piece), None
        else:
            after = self._place(move.cell)
            outcome = after._outcome_of(self.variant.quartos(after.board, through=move.cell))
        vars(after)["outcome"] = outcome  # spares a look at the whole board
        return after

    def _pick(self, piece: Piece) -> "Position":
        if self.hand is not None:
            raise IllegalMoveError(Illegal.MUST_PLACE, piece=self.hand)
        if piece not in PIECES:
            raise IllegalMoveError(Illegal.NO_SUCH_PIECE, number=piece)
        if piece in self.board:
            raise IllegalMoveError(Illegal.PIECE_PLAYED, piece=piece)
        return Position(self.variant, self.board, piece)

    def _place(self, cell: Cell) -> "Position":
        if self.hand is None:
            raise IllegalMoveError(Illegal.MUST_PICK)
        if cell not in CELLS:
            raise IllegalMoveError(Illegal.NO_SUCH_CELL, number=cell)
        if self.board[cell] is not None:
            raise IllegalMoveError(Illegal.CELL_TAKEN, cell=cell)
        return Position(self.variant, (*self.board[:cell], self.hand, *self.board[cell + 1 :]))

    def _outcome_of(self, quartos: tuple[Quarto, ...]) -> Outcome | None:
        if quartos:
            return Outcome(self.turn, quartos)
        return None if None in self.board else Outcome(winner=None)

    def checked(self) -> "Position":
        """This position, if a game can reach it. Raises `ImpossiblePositionError`."""
        for piece in self.board:
            if piece is not None and self.board.count(piece) > 1:
                raise ImpossiblePositionError(Impossible.TWICE_ON_BOARD, piece=piece, number=piece)
        if (hand := self.hand) is not None and hand in self.board:
            raise ImpossiblePositionError(Impossible.IN_HAND_AND_ON_BOARD, piece=hand, number=hand)
        if self.outcome and (quartos := self.outcome.quartos):
            if self.hand is not None:
                raise ImpossiblePositionError(Impossible.HAND_AFTER_WIN, quarto=quartos[0])
            groups = [quarto.group for quarto in quartos]
            if not set(CELLS).intersection(*(group.cells for group in groups)):
                raise ImpossiblePositionError(Impossible.SEPARATE_WINS, groups=groups)
        return self
