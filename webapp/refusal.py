"""What every layer raises: a reason and its facts, never a sentence."""

from enum import Enum
from typing import Any


class Trouble(Exception):
    """`views.text.refusals` has the sentence for each reason."""

    def __init__(self, reason: Enum, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        # Upwards, and so only on demand: callers of `webapp.rules` rely on a readable message.
        from .views.text.refusals import explain

        return explain(self)


class Refusal(Trouble):
    """What was asked for cannot be done, and nothing was changed."""
