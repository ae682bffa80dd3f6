class GameError(Exception):
    """A refused request. The message is fit to show to a player; nothing was changed."""


class UnknownGameError(GameError):
    def __init__(self) -> None:
        super().__init__("There is no game at this address. Check that the whole link was copied.")


class NotYoursError(GameError):
    """The visitor does not hold the seat that this needs."""


class ConflictError(GameError):
    """The game is not, or no longer, in a state that allows this."""


class InputError(GameError):
    """A value that could never be right."""
