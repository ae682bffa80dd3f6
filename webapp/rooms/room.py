"""A room as an immutable value: its settings, its members, and the boards of one season."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from ..coach.review import Review
from ..coach.review import Verdict as Judgement
from ..games.clock import Pace
from ..moment import DAY, SECOND
from ..people.names import look_alike
from ..refusal import ConflictError, ForbiddenError, NotFoundError, Reason, Refusal
from ..rules import Move, Position, Record, Variant

CAPACITY = 64
MOST_EVER = 256  # members, including those who have left
MOST_ROUNDS = 50  # in a season
MOST_SEASONS = 500


class Wait(StrEnum):
    """How long a round waits for someone's first turn."""

    MINUTES = "minutes"
    DAYS = "days"

    @property
    def patience(self) -> int:
        """The wait in milliseconds."""
        return 3 * 60 * SECOND if self is Wait.MINUTES else 3 * DAY


class RoomSettings(NamedTuple):
    """The settings for a room's games."""

    variant: Variant = Variant()
    pace: Pace = Pace.NONE
    wait: Wait = Wait.MINUTES


class Attendance(StrEnum):
    """Whether a member will be paired in the next round, and if not, why."""

    READY = "ready"
    RESTING = "resting"  # sits out the next round only
    ABSENT = "absent"  # missed a game, and is not paired until they say that they are back
    LEFT = "left"
    REMOVED = "removed"


class Member(NamedTuple):
    """A person's place in a room. It can outlast the person, so that its results are kept."""

    id: str
    name: str
    person: str | None
    attendance: Attendance = Attendance.READY
    bot: bool = False
    joined_at: int = 0
    first_season: int = 1
    last_season: int | None = None  # the one in which they left or were removed

    @property
    def inside(self) -> bool:
        """Whether the member is still in the room."""
        return self.attendance not in (Attendance.LEFT, Attendance.REMOVED)


class Verdict(StrEnum):
    """The result of a board. FIRST and SECOND say which member won."""

    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    VOID = "void"
    BYE = "bye"


class Board(NamedTuple):
    """One pairing in a round. `first` starts the game, and `second` is None for a bye."""

    round: int
    number: int
    first: str
    second: str | None
    game_id: str | None = None  # None for a bye, or once the game is pruned; the verdict stays
    verdict: Verdict | None = None


class Question(NamedTuple):
    """A position from the room's games, put to the class. `move` is the mistake that was made."""

    position: Position
    move: Move
    verdict: Judgement
    right: tuple[Move, ...]  # every move that keeps the result
    answered: bool = False

    @property
    def review(self) -> Review:
        """The review of the one move."""
        return Review(Record(self.position, (self.move,)), (self.verdict,))


class RoomSummary(NamedTuple):
    """One row in a person's list of rooms."""

    id: str
    title: str
    members: int
    round: int | None
    playing: bool
    bye: bool  # whether the person has the bye in the latest round
    finished: bool


@dataclass(frozen=True)
class Room:
    """A room. The methods that change it return a new one, or raise a `Refusal`."""

    id: str
    code: str
    title: str
    organiser: str  # a person, who need not be a member
    settings: RoomSettings = field(default_factory=RoomSettings)
    closed: bool = False
    members: tuple[Member, ...] = ()  # in the order in which they joined
    boards: tuple[Board, ...] = ()  # by round and number
    former_organiser: str | None = None  # who handed the room over, and is not a member
    season: int = 1  # the one that `boards` are from
    finished: bool = False  # whether the season has its final ranking
    question: Question | None = None  # on the big screen

    @property
    def round(self) -> int:
        """The number of the latest round, or 0 before the first."""
        return self.boards[-1].round if self.boards else 0

    @cached_property
    def current(self) -> list[Board]:
        """The boards of the latest round."""
        return [board for board in self.boards if board.round == self.round]

    @property
    def unsettled(self) -> list[Board]:
        """The boards of the latest round that have no result yet."""
        return [board for board in self.current if board.verdict is None]

    @property
    def inside(self) -> list[Member]:
        """The members who have not left or been removed."""
        return [member for member in self.members if member.inside]

    @property
    def ready(self) -> list[Member]:
        return [member for member in self.members if member.attendance is Attendance.READY]

    @cached_property
    def by_id(self) -> dict[str, Member]:
        return {member.id: member for member in self.members}

    def member(self, member_id: str) -> Member:
        if member_id not in self.by_id:
            raise NotFoundError(Reason.NO_SUCH_MEMBER)
        return self.by_id[member_id]

    def place_of(self, person_id: str | None) -> Member | None:
        """Return the person's `Member`, even if they have left or been removed."""
        return next((m for m in self.members if person_id and m.person == person_id), None)

    def board_of(self, member: Member) -> Board | None:
        """Return the member's board in the latest round, if they have one."""
        return next((b for b in self.current if member.id in (b.first, b.second)), None)

    def rounds_of(self, member: Member) -> int:
        """Count the rounds in which the member had a game or a bye."""
        return sum(member.id in (board.first, board.second) for board in self.boards)

    def has_history(self, member: Member) -> bool:
        """Return whether the member was in one of this season's rounds, or in an earlier season."""
        return member.first_season < self.season or self.rounds_of(member) > 0

    def called(self, name: str) -> Member | None:
        """Return the member whose name looks like this one, if any."""
        return next((member for member in self.members if look_alike(name, member.name)), None)

    def changed(self, member: Member, **changes: Any) -> "Room":
        """Return the room with a member's fields changed, checking the name and the capacity.

        A member who has been erased gets no name again, and cannot come back.
        """
        new = member._replace(**changes)
        if not new.person and (new.name or new.inside):
            raise ConflictError(Reason.NO_SUCH_MEMBER)
        if new.inside and not member.inside:
            self._check_space()
        if new.inside != member.inside:
            new = new._replace(last_season=None if new.inside else self.season)
        if "name" in changes:
            self._check_name(new.name, member)
        return replace(self, members=tuple(new if m.id == new.id else m for m in self.members))

    def joined(self, newcomer: Member) -> "Room":
        """Return the room with the newcomer in it.

        Someone who already has a place keeps it, and is ready to play again.
        """
        if known := self.place_of(newcomer.person):
            if known.attendance is Attendance.REMOVED:
                raise ForbiddenError(Reason.REMOVED)
            return self.changed(known, attendance=Attendance.READY)
        if self.closed and newcomer.person != self.organiser:
            raise ForbiddenError(Reason.ROOM_CLOSED)
        self._check_name(newcomer.name, None)
        self._check_space()
        if len(self.members) >= MOST_EVER:
            raise ConflictError(Reason.TOO_MANY_FORMER, limit=MOST_EVER)
        return replace(self, members=(*self.members, newcomer._replace(first_season=self.season)))

    def without(self, member: Member, how: Attendance) -> "Room":
        """Return the room with a member marked as having left or been removed.

        A member who leaves before any standings could depend on them is deleted instead.
        """
        if self.has_history(member) or how is Attendance.REMOVED:
            return self.changed(member, attendance=how)
        return replace(self, members=tuple(m for m in self.members if m.id != member.id))

    def forgetting(self, member: Member) -> "Room":
        """Return the room with a member's name and person gone. Their results stay."""
        blank = member._replace(name="", person=None)
        room = replace(self, members=tuple(blank if m == member else m for m in self.members))
        hidden = member.attendance is Attendance.REMOVED and self.has_history(member)
        return room if hidden else room.without(blank, Attendance.LEFT)

    def organised_by(self, person_id: str) -> "Room":
        """Return the room with a new organiser. It remembers one who has no place to stay in."""
        place = self.place_of(self.organiser)
        former = self.former_organiser if place and place.inside else self.organiser
        return replace(
            self, organiser=person_id, former_organiser=None if former == person_id else former
        )

    def check_round_can_start(self) -> None:
        self._check_round_is_over()
        if self.finished:
            raise ConflictError(Reason.SEASON_FINISHED)
        if self.round >= MOST_ROUNDS:
            raise ConflictError(Reason.TOO_MANY_ROUNDS, limit=MOST_ROUNDS)
        if len(self.ready) < 2:
            raise ConflictError(Reason.TOO_FEW_MEMBERS)

    def with_round(self, boards: Iterable[Board]) -> "Room":
        """Return the room with a new round. Members who sit it out are ready for the next."""
        rested = (
            m._replace(attendance=Attendance.READY) if m.attendance is Attendance.RESTING else m
            for m in self.members
        )
        return replace(self, members=tuple(rested), boards=(*self.boards, *boards), question=None)

    def settled(self, board: Board, verdict: Verdict) -> "Room":
        """Return the room with the result of one board set."""
        new = board._replace(verdict=verdict)
        return replace(self, boards=tuple(new if b[:2] == board[:2] else b for b in self.boards))

    def with_final_ranking(self) -> "Room":
        """Return the room with its season finished."""
        self._check_round_is_over()
        if not self.round:
            raise ConflictError(Reason.NO_ROUND_YET)
        return replace(self, finished=True, question=None)

    def in_next_season(self) -> "Room":
        """Return the room with the same members and no scores. Without a round, nothing changes."""
        self._check_round_is_over()
        if self.season >= MOST_SEASONS:
            raise ConflictError(Reason.TOO_MANY_SEASONS, limit=MOST_SEASONS)
        fresh = replace(self, season=self.season + 1, boards=(), finished=False, question=None)
        return fresh if self.round else self

    def _check_round_is_over(self) -> None:
        if self.unsettled:
            raise ConflictError(Reason.ROUND_UNDER_WAY, limit=len(self.unsettled))

    def _check_space(self) -> None:
        if len(self.inside) >= CAPACITY:
            raise ConflictError(Reason.ROOM_FULL, limit=CAPACITY)

    def _check_name(self, name: str, bearer: Member | None) -> None:
        if not name:
            raise Refusal(Reason.NAME_NEEDED)
        if any(look_alike(name, m.name) for m in self.members if not bearer or m.id != bearer.id):
            raise ConflictError(Reason.NAME_TAKEN)
