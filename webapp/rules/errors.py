class RulesError(ValueError):
    """Something the game cannot accept. The message is fit to show to a player."""


class NotationError(RulesError):
    """Text that does not read as a piece, a cell, a position or a record."""


class IllegalMoveError(RulesError):
    """A well-formed move that this position does not allow."""


class ImpossiblePositionError(RulesError):
    """A well-formed position that no game can reach."""
