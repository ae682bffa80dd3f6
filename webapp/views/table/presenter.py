"""What every page with a board shows: the board, the piece in hand, the tray and the prompt."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias, TypedDict

from flask import url_for

from ...coach.themes import Theme
from ...coach.threats import dangers
from ...engine.pool import BusyError
from ...engine.solver import move_values
from ...engine.value import Value
from ...games.computer import pool
from ...i18n import N_, _
from ...rules import PIECES, Cell, Group, Move, Pick, Piece, Place, Player, Position, Record
from ...text import findings
from ...text.lists import as_sentence
from .drawing import BLANK, Drawing, Opening, draw

Values: TypeAlias = Mapping[Move, Value]

WORKING = N_("The computer is still checking the moves…")


class Tone(StrEnum):
    """The style of the prompt: neutral, good news, bad news, or a mistake."""

    PLAIN = ""
    GOOD = "good"
    BAD = "bad"
    FAULT = "fault"  # a mistake is being explained


class Badge(NamedTuple):
    """A label on an empty cell or a tray piece. `short` fits a tray slot on a phone."""

    kind: str
    text: str
    short: str


class Link(NamedTuple):
    text: str
    url: str


class Speech(TypedDict, total=False):
    """What a stage has for a screen reader. `static/js/speech.js` says whatever is new in it."""

    moves: Mapping[int, str]  # the latest moves, by number
    board: list[str]  # said again whenever the position changes
    task: str  # said if the position changes with no new move, as after an undo
    other: list[str]
    offer: str


class CellButton(NamedTuple):
    """How one cell of the board is drawn."""

    cell: Cell
    piece: Piece | None
    offered: Piece | None  # the piece that may be placed here now
    badge: Badge | None
    active: bool
    ring: str
    lit: bool
    last: bool
    opening: Opening | None


class TrayButton(NamedTuple):
    """How one piece in the tray is drawn."""

    piece: Piece
    offered: bool
    badge: Badge | None
    ring: str
    safe: bool | None
    held: bool  # It is in hand, and shown here only to be counted.


# There are few different buttons, and finding one is quicker than making it.
_cell_button = lru_cache(maxsize=2048)(CellButton)
_tray_button = lru_cache(maxsize=512)(TrayButton)


class Controls(NamedTuple):
    """The method and addresses of the forms for the tray, the board, a typed move and a call."""

    method: str
    pick: str
    place: str
    move: str
    call: str

    @classmethod
    def all_to(cls, url: str, method: str = "get") -> "Controls":
        """Return controls that send every kind of move to one address."""
        return cls(method, url, url, url, url)


@dataclass
class Table:
    """A position as templates draw it, with its prompt and marks. Moves need `controls`."""

    record: Record
    headline: str
    detail: str = ""
    controls: Controls | None = None
    fields: Mapping[str, object] = field(default_factory=dict)  # hidden fields in its forms
    badges: Mapping[Move, Badge] = field(default_factory=dict)
    marked: Move | None = None
    threat: tuple[Cell, ...] = ()
    tone: Tone = Tone.PLAIN
    news: Sequence[str] = ()  # read out, ahead of the headline
    latest_moves: Mapping[int, str] = field(default_factory=dict)  # read out as they are played
    quiet_detail: bool = False  # The detail is not read out, since the latest move says it.
    pointed: Sequence[str] = ()  # the cells of a call that was refused
    coached: bool = False  # whether to mark lines of three and safe pieces
    counted: bool = True  # whether to tick and count the safe pieces, with the one in hand
    reason: str = ""  # stands out after the detail
    better: Move | None = None  # If this is set, `marked` is drawn as the worse move.
    link: Link | None = None  # shown after the detail
    proof_url: str | None = None  # shown after the detail, as "See why"
    foreseen: Sequence[Group] = ()  # lines that will decide the game, drawn though not yet three
    caller: str = ""  # whose call it would be, where two people share the screen
    editing: bool = False  # Every cell and every piece can be chosen, whatever the rules say.

    @cached_property
    def drawing(self) -> Drawing:
        drawing = draw(self.position, self.foreseen) if self.coached else BLANK
        if self.counted:
            return drawing
        crossed = [piece for piece, safe in drawing.safe.items() if not safe]
        return drawing._replace(tally="", safe=dict.fromkeys(crossed, False))

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def may_call(self) -> bool:
        return self.controls is not None and self.position.may_call and not self.editing

    @property
    def placing(self) -> bool:
        return self.editing or (self.controls is not None and self.position.hand is not None)

    @property
    def picking(self) -> bool:
        return self.editing or (self.controls is not None and self.position.hand is None)

    @property
    def speech(self) -> Speech:
        news = [line for line in self.news if line not in self.detail]
        detail = "" if self.quiet_detail else self.detail
        told = [*news, self.headline, detail, self.reason, self.drawing.tally]
        return Speech(moves=self.latest_moves, board=[as_sentence(line) for line in told if line])

    @property
    def last_cell(self) -> Cell | None:
        return next((m.cell for m in reversed(self.record.moves) if isinstance(m, Place)), None)

    @property
    def cells(self) -> list[CellButton]:
        position, last = self.position, self.last_cell
        hand = position.hand if self.controls and not self.editing else None
        lit = position.outcome.cells if position.outcome else frozenset()
        notes, openings = self._notes(Place), self.drawing.openings
        return [
            _cell_button(
                cell,
                piece,
                hand if piece is None else None,
                notes[cell][0],
                self.editing or (piece is None and hand is not None),
                notes[cell][1],
                cell in lit,
                cell == last,
                openings.get(cell),
            )
            for cell, piece in enumerate(position.board)
        ]

    @property
    def slots(self) -> list[TrayButton | None]:
        """Return the tray's sixteen slots. A piece keeps its slot, which is None once it leaves."""
        tray, offered = self.position.tray, self.picking
        notes, safe = self._notes(Pick), self.drawing.safe
        hand = self.position.hand
        ringed = hand is not None and Pick(hand) in (self.marked, self.better)
        held = hand if (safe and self.counted) or ringed or self.editing else None
        # A tick beside a piece that loses would look like praise.
        safe = {
            it: ok
            for it, ok in safe.items()
            if not ok or Pick(it) not in (self.marked, *self.badges)
        }
        return [
            _tray_button(piece, offered, *notes[piece], safe.get(piece), piece == held)
            if piece in tray or piece == held
            else None
            for piece in PIECES
        ]

    def _notes(self, kind: type[Pick | Place]) -> list[tuple[Badge | None, str]]:
        """Return the badge and the ring of each piece or each cell."""
        if not (self.badges or self.marked or self.better):
            return [(None, "")] * 16
        rings = {self.marked: "marked", self.better: "better"}
        moves: list[Move] = [kind(number) for number in range(16)]
        return [(self.badges.get(move), rings.get(move, "")) for move in moves]


def values_within(position: Position, seconds: float) -> Values | None:
    """Return the value of each move, or None if the engine needs longer than `seconds`.

    After None, the page should say `WORKING` and ask again.
    """
    with suppress(BusyError):
        return pool().analyse(move_values, position, wait=seconds)
    return None


def value_badges(values: Values) -> dict[Move, Badge]:
    return {
        move: Badge(value.result, findings.value(value), findings.short_value(value))
        for move, value in values.items()
    }


def danger_badges(position: Position) -> dict[Move, Badge]:
    """Return a badge for each move that loses at once."""
    return dict.fromkeys(dangers(position), Badge("loss", _("loses at once"), _("loses")))


def proof_url(position: Position, move: Move | None, reader: Player | None, back: str) -> str:
    """Return the address of the proof of who wins from a position, or after a move in it."""
    you = reader and int(reader)
    return url_for(
        "review.proof",
        position=str(position),
        after=None if move is None else str(move),
        you=you,
        back=back,
        pictures=1,
    )


def lesson_link(theme: Theme) -> Link:
    text = _("Lesson: %(title)s", title=findings.theme_name(theme))
    return Link(text, url_for("lesson.strategy", theme=theme))
