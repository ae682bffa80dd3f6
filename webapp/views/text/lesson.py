from typing import NamedTuple

from ...coach.lessons import Step
from .language import N_


class Script(NamedTuple):
    task: str
    advice: str
    praise: str


SCRIPTS = {
    Step.PICK: Script(
        N_("Hand over a piece"),
        N_("You never choose your own. Pick any piece for your opponent."),
        N_("Your opponent has to place that one, then picks yours."),
    ),
    Step.PLACE: Script(
        N_("Place a piece"),
        N_("You were handed this one. Put it on any empty cell."),
        N_("That is a turn: place the piece you got, then pick one."),
    ),
    Step.WIN: Script(
        N_("Spot the win"),
        N_("Make a line of four that share a trait: any one will do."),
        N_("Whoever places the fourth piece wins, whatever the colours."),
    ),
    Step.AVOID: Script(
        N_("Avoid a losing gift"),
        N_("Row 2 has three tall pieces. Hand over one that can finish no line."),
        N_("That piece cannot finish a line. You are ready to play."),
    ),
}
