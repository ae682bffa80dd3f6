"""What the coach finds, in words: values, mistakes, lines of three and themes."""

from collections.abc import Collection, Sequence

from ..coach.findings import Advice, Fault, Flaw, Miscall, why_wrong
from ..coach.puzzles import Grade, Task
from ..coach.themes import Theme
from ..coach.threats import Threat, opposed
from ..engine.value import Result, Value
from ..i18n import N_, _, ngettext
from ..rules import Call, Pick, Position, Trait
from . import board
from .lists import sentences, with_and, with_or

GRADES = {
    Grade.EASY: N_("Easy"),
    Grade.MEDIUM: N_("Medium"),
    Grade.HARD: N_("Hard"),
    Grade.FIENDISH: N_("Very hard"),
}
KEPT = {
    Result.WIN: N_("After that move, you can still win."),
    Result.DRAW: N_("After that move, you can still draw."),
    Result.LOSS: N_(
        "Your opponent can still win, but not at once. Your opponent may make a mistake."
    ),
}
_GROUP_FLAWS = {
    Flaw.GIFT: N_("This piece completes %(quarto)s."),
    Flaw.MISSED_CALL: N_("Calling “Quarto!” would have won, with %(quarto)s."),
    Flaw.VOID_CALL: N_("It was too late to call %(quarto)s. That line does not count any more."),
    Flaw.CALL_SPENT: N_(
        "That move completes %(quarto)s. After the wrong call, only the other player can call it."
    ),
}
_MISCALLS = {
    Miscall.NO_GROUP: N_("The call on %(cells)s was wrong. Those cells are not a line."),
    Miscall.NOT_FULL: N_("The call on %(cells)s was wrong. That line is not full."),
    Miscall.NOTHING_SHARED: N_(
        "The call on %(cells)s was wrong. Those pieces have nothing in common that counts."
    ),
    Miscall.VOID: N_(
        "The call on %(cells)s came too late."
        " Another piece was placed first, so that line does not count."
    ),
}
NAMES = {
    Theme.THREATS: N_("Reading threats"),
    Theme.PARITY: N_("Counting safe pieces"),
    Theme.KILLING: N_("Blocking a line"),
    Theme.OPPOSITES: N_("Opposite threats"),
    Theme.FORCING: N_("Setting traps"),
    Theme.MAKING: N_("Careful with three"),
    Theme.CHOOSING: N_("Choosing a safe piece"),
    Theme.RECOUNT: N_("When counting fails"),
    Theme.PAIRS: N_("Watching pairs"),
    Theme.BLOCKS: N_("2×2 squares"),
}


def turns_text(count: int) -> str:
    # Translators: Stands for %(turns)s, always after "in", as in "can win in 3 turns".
    return ngettext("%(count)d turn", "%(count)d turns", count)


def value(worth: Value) -> str:
    """Name a move's value, such as "win in 3"."""
    if worth.result is Result.DRAW:
        return _("draw")
    if worth.placements == 0:
        return _("win by a call") if worth.result is Result.WIN else _("loss to a call")
    message = N_("win in %(turns)d") if worth.result is Result.WIN else N_("loss in %(turns)d")
    return _(message, turns=worth.turns)


def short_value(worth: Value) -> str:
    """Name a move's value briefly enough for a tray slot on a phone."""
    if worth.result is Result.DRAW:
        return _("draw")
    if worth.placements == 0:
        return _("win") if worth.result is Result.WIN else _("loss")
    message = N_("win %(turns)d") if worth.result is Result.WIN else N_("loss %(turns)d")
    return _(message, turns=worth.turns)


def task(asked: Task) -> str:
    """Return an exercise's headline, such as "Hold the draw"."""
    if asked.result is Result.DRAW:
        return _("Do not lose")
    if asked.result is Result.LOSS:
        return _("Do not lose at once")
    if not asked.turns:
        return _("Find a move that wins")
    return ngettext("Win in %(count)d turn", "Win in %(count)d turns", asked.turns)


def brief(puzzle: Task) -> str:
    """Say in a sentence what a puzzle asks for."""
    if puzzle.result is Result.DRAW:
        return _("Only one move does not lose.")
    return ngettext("Win in %(count)d turn.", "Win in %(count)d turns.", puzzle.turns)


def fault(found: Fault) -> str:
    """Say what was wrong with a move."""
    if found.quarto:
        return _(_GROUP_FLAWS[found.flaw], quarto=board.quarto(found.quarto))
    if found.flaw is Flaw.WRONG_CALL:
        return _(
            "There was no winning line to call."
            " After a wrong call, a player cannot call again in that turn."
        )
    pick, turns = isinstance(found.move, Pick), found.played.turns
    if found.flaw is Flaw.MISSED_WIN:
        return _("On another cell, this piece would have won at once.")
    if found.flaw is Flaw.SLOWER_WIN:
        message = N_("That move still wins, but it takes %(turns)d turns and not %(best)d.")
        return _(message, turns=turns, best=found.best.turns)
    if found.flaw is Flaw.WIN_SLIPS:
        return _("There was a way to win here. After this move, the other side can draw.")
    if pick:
        return _("With this piece, the other side can win in %(turns)s.", turns=turns_text(turns))
    if turns == 1:
        return _("After %(cell)s, no piece is safe to give.", cell=board.move(found.move))
    message = N_("After %(cell)s, the other side can win in %(turns)s.")
    return _(message, cell=board.move(found.move), turns=turns_text(turns))


def wrong_call(position: Position, call: Call) -> str:
    """Say why a call was wrong.

    Do not use this during a game: it would tell the players what they have overlooked.
    """
    return _(_MISCALLS[why_wrong(position, call)], cells=board.move(call))


def remedy(better: Advice) -> str:
    """Say what the best move would have done, and how many others were as good."""
    move = board.move(better.move)
    if isinstance(better.move, Call):
        return _("Calling “Quarto!” on %(cells)s would have won.", cells=move)
    if better.quarto:
        return _(
            "Placing on %(cell)s would have completed %(quarto)s.",
            cell=move,
            quarto=board.quarto(better.quarto),
        )
    pick, turns = isinstance(better.move, Pick), turns_text(better.value.turns)
    if better.value.result is Result.DRAW:
        first = (
            N_("Giving the %(move)s piece would have led to a draw.")
            if pick
            else N_("Placing on %(move)s would have led to a draw.")
        )
    elif better.value.result is Result.LOSS and pick:
        first = N_("Giving the %(move)s piece would have lost more slowly, in %(turns)s.")
    elif better.value.result is Result.LOSS:
        first = N_("Placing on %(move)s would have lost more slowly, in %(turns)s.")
    elif pick:
        first = N_("Giving the %(move)s piece would have won in %(turns)s.")
    else:
        first = N_("Placing on %(move)s would have won in %(turns)s.")
    others = ngettext(
        "%(count)d other move was just as good.",
        "%(count)d other moves were just as good.",
        better.equals,
    )
    return sentences(_(first, move=move, turns=turns), others if better.equals else "")


def hint(best: Advice) -> str:
    """Say why the hinted move is best."""
    if best.quarto and isinstance(best.move, Call):
        return _("Call “Quarto!” on %(quarto)s.", quarto=board.quarto(best.quarto))
    if best.value.placements == 0:
        return _("Whatever you do, your opponent can call “Quarto!” and win.")
    if best.quarto:
        return _("This move completes %(quarto)s.", quarto=board.quarto(best.quarto))
    if best.value.result is Result.WIN:
        return _("With this move, you can win in %(turns)s.", turns=turns_text(best.value.turns))
    if best.value.result is Result.LOSS:
        return _(
            "Your opponent can win, whatever you do. This move loses most slowly, in %(turns)s.",
            turns=turns_text(best.value.turns),
        )
    if losing := best.choices - best.equals - 1:
        return ngettext(
            "This move does not lose. %(count)d of your %(choices)d choices loses.",
            "This move does not lose. %(count)d of your %(choices)d choices lose.",
            losing,
            choices=best.choices,
        )
    return _("Every move is fine here.")


def finishers(lines: Sequence[Threat]) -> str:
    """Name the traits that win on a cell, briefly enough to be written on it."""
    if opposed(lines):
        return _("any piece")
    return either({trait for line in lines for trait in line.traits})


def open_line(line: Threat) -> str:
    """Say which traits finish a line of three."""
    facts = {"group": board.group(line.group), "traits": either(line.traits)}
    return _("Any piece that is %(traits)s wins in %(group)s.", **facts)


def line_names(lines: Sequence[Threat]) -> str:
    """Name lines of three, as in "row 2 and column b"."""
    return with_and(board.group(line.group) for line in lines)


def lines_with_traits(lines: Sequence[Threat]) -> str:
    """Name lines of three with what wins in each, as in "row 2 (tall)". No lines give ""."""
    message = N_("%(line)s (%(traits)s)")
    named = [_(message, line=board.group(it.group), traits=either(it.traits)) for it in lines]
    return with_and(named) if named else ""


def tally(safe: int, total: int) -> str:
    """Say how many pieces are safe."""
    if safe == total:
        return _("Every piece is safe.")
    if not safe:
        return _("No piece is safe.")
    return ngettext(
        "%(count)d piece of %(total)d is safe.",
        "%(count)d pieces of %(total)d are safe.",
        safe,
        total=total,
    )


def either(traits: Collection[Trait]) -> str:
    return with_or(board.trait(trait) for trait in Trait if trait in traits)


def theme_name(theme: Theme) -> str:
    return _(NAMES[theme])
