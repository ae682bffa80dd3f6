from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ...rules import Player


class Proposal(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class Offer(NamedTuple):
    kind: Proposal
    by: Player


class Answer(NamedTuple):
    kind: Proposal
    to: Player
    accepted: bool


@dataclass(frozen=True, slots=True)
class Offers:
    """The one open offer, and answers to earlier ones. An answer stands until its asker acts."""

    open: Offer | None = None
    answers: tuple[Answer, ...] = ()

    def answer_to(self, player: Player | None) -> Answer | None:
        return next((answer for answer in self.answers if answer.to is player), None)

    def made(self, offer: Offer) -> "Offers":
        return Offers(offer, self._seen_by(offer.by))

    def withdrawn(self) -> "Offers":
        return Offers(None, self.answers)

    def answered(self, *, accepted: bool) -> "Offers":
        assert self.open is not None
        kind, asker = self.open
        return Offers(None, (Answer(kind, asker, accepted),))

    def after_move(self, mover: Player) -> "Offers":
        """Moving declines the opponent's offer, and drops one's own request for a takeback."""
        if self.open and self.open.by is not mover:
            return self.answered(accepted=False)
        stands = self.open and self.open.kind is not Proposal.TAKEBACK
        return Offers(self.open if stands else None, self._seen_by(mover))

    def _seen_by(self, player: Player) -> tuple[Answer, ...]:
        return tuple(answer for answer in self.answers if answer.to is not player)
