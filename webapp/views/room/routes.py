"""The routes of rooms: opening and finding one, taking part, and organising."""

import re
from urllib.parse import urlencode

from flask import (
    Blueprint,
    Response,
    flash,
    jsonify,
    make_response,
    render_template,
    request,
    url_for,
)

from ...games.computer import pool
from ...i18n import _
from ...identity import claims
from ...people import devices
from ...people.person import Person
from ...refusal import NotFoundError, Reason, Refusal
from ...rooms import attending, organising, store, teaching
from ...rooms.codes import read_code
from ...rooms.room import Attendance, Room, RoomSettings, Verdict
from ...text import room as room_text
from ...text.refusals import explain
from .. import forms, lesson, sharing, waits
from ..decorators import counted_analysis, counted_change, refusals_on, retried_afresh, with_person
from ..devices.presenter import player_among
from ..middleware import errors, language, limits, visitor
from ..middleware.addresses import GAME_ID
from ..notifications import waiting_in
from ..responses import go_to, wants_fragment, wants_json
from . import fields
from .presenter import RoomPage, bye_in, friendlies, my_rooms, pairing, state_of
from .screen import handle_of, positions_of, slide_of, tiles_of
from .spreadsheet import standings_csv

bp = Blueprint("room", __name__)

_FRIENDLIES = 8
_RULINGS = (Verdict.FIRST, Verdict.SECOND, Verdict.DRAW, Verdict.VOID)


def _lobby(notice: str = "", **_arguments: str) -> str:
    return render_template(
        "room/lobby.html",
        person=visitor.person(),
        rooms=my_rooms(attending.ROOMS_PER_PERSON),
        options=fields.choices(RoomSettings(), request.form),
        typed=request.values,
        notice=notice,
    )


@bp.get("/r")
@refusals_on(_lobby)
def lobby() -> Response | str:
    """Show the visitor's rooms and the form for a new one, or find the room with `code`."""
    return _find(forms.text("code")) if forms.given("code") else _lobby()


@bp.get("/rooms")
def stray_lobby() -> Response:
    """Redirect to the lobby. A refused form leaves this address in the address bar."""
    return go_to(url_for("room.lobby"))


@bp.get("/r/<code>")
@refusals_on(_lobby)
def find(code: str) -> Response:
    return _find(code)


def _find(code: str) -> Response:
    """Redirect to the room that a code or a pasted link names.

    Only a code that some room could have counts as a guess, so a typing mistake seldom does.
    """
    if pasted := re.search(f"/r/({GAME_ID})", code.lower()):
        return go_to(url_for("room.show", room_id=pasted[1]))
    if possible := read_code(code.rpartition("/")[2]):
        limits.count_code()
        if room_id := store.id_for(possible):
            limits.forgive_code()
            return go_to(url_for("room.show", room_id=room_id))
    raise NotFoundError(Reason.NO_SUCH_CODE, text=code)


@bp.post("/rooms")
@refusals_on(_lobby)
@with_person
def create(person: Person) -> Response:
    if forms.given("from_page"):
        visitor.require_cookie()
    title, settings, name = fields.title(), fields.settings(), forms.person()
    limits.count_games()
    once = urlencode(sorted(request.form.items(multi=True))) if forms.given("once") else ""
    room = attending.create(person, title, settings, name, once=once)
    return go_to(url_for("room.show", room_id=room.id))


def render(room: Room, status: int = 200, notice: str = "", *, claimable: bool = False) -> Response:
    """Render a room's page, or only its live parts for htmx.

    `claimable` offers to ask for the place of the member who already has the typed name.
    """
    person = visitor.person()
    page = RoomPage(room, person)
    challenges = [shown for shown, _game in friendlies(room, _FRIENDLIES)]
    waiting = waiting_in(room.id, person, visitor.current()) if person and page.free else []
    parts = {"page": page, "person": person, "friendlies": challenges, "waiting": waiting}
    if wants_fragment() and status == 200:
        return make_response(render_template("room/_live.html", **parts))
    inside = [member.person for member in room.inside if member.person]
    html = render_template(
        "room/page.html",
        **parts,
        notice=notice,
        typed_name=request.form.get("name", person and person.name),
        claimable=claimable,
        other_player=None if page.place else player_among(inside),
        unprotected=person and page.organiser and devices.has_no_way_back(person),
        preview=None if page.place or page.organiser else sharing.of_room(room),
    )
    return make_response(html, status)


def back_to(room_id: str, seen: int | None = None) -> Response:
    """Redirect to a room's page, or to its big screen if the form was on that."""
    if request.form.get("screen") == "1":
        return go_to(url_for("room.screen", room_id=room_id))
    return go_to(url_for("room.show", room_id=room_id, seen=seen))


@bp.get("/r/<game:room_id>")
def show(room_id: str) -> Response:
    room = store.load(room_id)
    # A page without JavaScript reloads itself, and says which round it has seen.
    if forms.given("seen") and forms.number("seen", highest=999) < room.round:
        board = RoomPage(room, visitor.person()).board
        if board and board.game_id and board.verdict is None:
            return go_to(url_for("game.show", game_id=board.game_id))
    return render(room)


@bp.get("/r/<game:room_id>/<_action>")
def stray(room_id: str, _action: str) -> Response:
    """Redirect a GET of a form's address to the room. A refused form leaves it in the browser."""
    return back_to(room_id)


@bp.get("/r/<game:room_id>/rounds")
def rounds(room_id: str) -> str:
    """Show a season's standings, and the games of every round, newest round first."""
    room, latest = _asked_season(room_id), store.load(room_id).season
    played = [[b for b in room.boards if b.round == number] for number in range(room.round, 0, -1)]
    listed = [
        (
            boards[0].round,
            [pairing(room, board) for board in boards if board.second],
            bye_in(room, boards),
        )
        for boards in played
    ]
    page = RoomPage(room, visitor.person() if room.season == latest else None)
    return render_template("room/rounds.html", page=page, rounds=listed, latest=latest)


def _asked_season(room_id: str) -> Room:
    return store.load(room_id, forms.number("season", highest=9999, default=0))


@bp.post("/r/<game:room_id>/join")
@counted_change
@with_person
def join(person: Person, room_id: str) -> Response:
    name, bot = forms.person(), forms.flag("bot")
    attending.join(room_id, person, name, bot=bot)
    return back_to(room_id)


@bp.post("/r/<game:room_id>/rest")
@counted_change
@with_person
def rest(person: Person, room_id: str) -> Response:
    """Sit the next round out."""
    attending.rest(room_id, person)
    return back_to(room_id)


@bp.post("/r/<game:room_id>/leave")
@counted_change
@with_person
def leave(person: Person, room_id: str) -> Response:
    attending.leave(room_id, person)
    flash(_("You are no longer a player in this room."))
    return back_to(room_id)


@bp.post("/r/<game:room_id>/claim")
@counted_change
@with_person
def claim(person: Person, room_id: str) -> Response:
    """Ask the organiser for an existing member's place, as that member on a new device."""
    claim_id = claims.ask_for_place(room_id, person, forms.person())
    return go_to(url_for("devices.claim_page", claim_id=claim_id))


@bp.post("/r/<game:room_id>/challenge")
@counted_change
@with_person
def challenge(person: Person, room_id: str) -> Response:
    """Challenge another member to a game that does not count in the standings."""
    game = attending.challenge(room_id, person, forms.text("member").strip().lower())
    return go_to(url_for("game.show", game_id=game.id))


@bp.errorhandler(Refusal)
def refused(refusal: Refusal) -> Response:
    """Show a refusal on the room's page, or as JSON."""
    if wants_json():
        return errors.refused(refusal)
    try:
        room = store.load((request.view_args or {})["room_id"])
    except NotFoundError as unknown:
        return errors.refused(unknown)
    claimable = refusal.reason is Reason.NAME_TAKEN and request.endpoint == "room.join"
    return render(room, errors.status_of(refusal), explain(refusal), claimable=claimable)


@bp.get("/r/<game:room_id>.json")
def show_json(room_id: str) -> Response:
    return jsonify(state_of(_asked_season(room_id), visitor.person()))


@bp.get("/r/<game:room_id>.csv")
@counted_analysis
def show_csv(room_id: str) -> Response:
    """Download the standings as CSV."""
    room = _asked_season(room_id)
    mistakes = teaching.mistakes_in(room, waits.SCRIPT)
    response = Response(standings_csv(room, mistakes, language.region()), mimetype="text/csv")
    name = "quarto-standings" + (f"-{room.season}" if room.season > 1 else "")
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.csv")
    return response


@bp.get("/r/<game:room_id>/screen")
def screen(room_id: str) -> str:
    """Show the big screen: a question, the final ranking, or the boards of the room's games."""
    page = RoomPage(room := store.load(room_id), visitor.person())
    template = "room/_screen.html" if wants_fragment() else "room/screen.html"
    tiles = [] if room.question or room.finished else tiles_of(page)
    return render_template(
        template, page=page, tiles=tiles, slide=room.question and slide_of(room.question)
    )


@bp.post("/r/<game:room_id>/round")
@counted_change
@with_person
def start_round(person: Person, room_id: str) -> Response:
    number = forms.number("round", highest=999) if forms.given("round") else None
    room = organising.start_round(room_id, person, number)
    return back_to(room_id, seen=number and room.round - 1)


@bp.post("/r/<game:room_id>/end-round")
@counted_change
def end_round(room_id: str) -> Response:
    """End every unfinished game of the round: as a draw, by its exact value, or with no result."""
    room, person = _organised(room_id)
    how = forms.choice("unfinished", ["draw", "value", "void"], "draw")
    if forms.number("round", highest=999, default=room.round) == room.round:
        if how == "value":
            verdicts = organising.verdicts_by_value(room, pool(), waits.SCRIPT)
        else:
            verdicts = {board.game_id: Verdict(how) for board in room.unsettled if board.game_id}
        organising.end_round(room_id, person, verdicts)
    return back_to(room_id)


def _organised(room_id: str) -> tuple[Room, Person]:
    """Return the room and the visitor, who must be its organiser, without opening a transaction."""
    room = organising.organised(room_id, person := visitor.person())
    assert person is not None
    return room, person


@bp.post("/r/<game:room_id>/finish")
@counted_change
@with_person
def finish(person: Person, room_id: str) -> Response:
    """Show the final ranking or, with `on=0`, go back to playing rounds."""
    organising.finish(room_id, person, on=forms.choice("on", ["0", "1"], "1") == "1")
    return back_to(room_id)


@bp.post("/r/<game:room_id>/season")
@counted_change
@with_person
def start_season(person: Person, room_id: str) -> Response:
    organising.start_season(room_id, person)
    return back_to(room_id)


@bp.get("/r/<game:room_id>/mistakes")
@counted_analysis
def mistakes(room_id: str) -> str:
    """Show the organiser the season's commonest mistakes, and positions to put to the class."""
    room, person = _organised(room_id)
    found = teaching.mistakes_in(room, waits.POLL)
    return render_template(
        "room/mistakes.html",
        page=RoomPage(room, person),
        kinds=[(lesson.entry(theme), count) for theme, count in found.by_theme],
        examples=positions_of(found.most_instructive),
        unreviewed=len(found.unreviewed),
        slide=room.question and slide_of(room.question),
    )


@bp.post("/r/<game:room_id>/question")
@counted_change
@retried_afresh
def question(room_id: str) -> Response:
    """Put a `position` on the big screen, or show its `answer`. With neither, take it off."""
    (room, person), asked = _organised(room_id), None
    if handle := forms.text("position", "").strip().lower():
        named = [it for it in teaching.mistakes_in(room, 0).found if handle_of(it) == handle]
        if not (example := positions_of(named).get(handle)):
            raise NotFoundError(Reason.NO_SUCH_QUESTION)
        asked = pool().analyse(teaching.question_about, *example, wait=waits.SCRIPT)
    elif forms.flag("answer") and room.question:
        asked = room.question._replace(answered=True)
    organising.amend(room_id, person, question=asked)
    if forms.flag("screen"):
        return back_to(room_id)
    return go_to(url_for(".mistakes", room_id=room_id, _anchor="questions"))


@bp.get("/r/<game:room_id>/settings")
def settings_form(room_id: str, notice: str = "") -> str:
    room = organising.organised(room_id, visitor.person())
    return render_template(
        "room/settings.html",
        page=RoomPage(room, visitor.person()),
        options=fields.choices(room.settings, request.form),
        typed_title=request.form.get("title", room.title),
        removed=[it for it in room.members if it.person and it.attendance is Attendance.REMOVED],
        notice=notice,
    )


@bp.post("/r/<game:room_id>/settings")
@refusals_on(settings_form)
@counted_change
@with_person
def save_settings(person: Person, room_id: str) -> Response:
    title, settings = fields.title(), fields.settings()
    organising.amend(room_id, person, title=title, settings=settings)
    flash(_("Saved. The new rules apply from the next game on."))
    return back_to(room_id)


@bp.post("/r/<game:room_id>/close")
@counted_change
@with_person
def close(person: Person, room_id: str) -> Response:
    """Close the room to new members, or open it again."""
    organising.amend(room_id, person, closed=forms.flag("on"))
    return back_to(room_id)


@bp.post("/r/<game:room_id>/delete")
@with_person
def delete(person: Person, room_id: str) -> Response:
    forms.choice("sure", ["yes"])
    organising.delete(room_id, by=person)
    flash(_("The room has been deleted."))
    return go_to(url_for("home.index"))


@bp.get("/r/<game:room_id>/members/<member_id>")
def member_form(room_id: str, member_id: str, notice: str = "") -> str:
    room = store.load(room_id)
    found = attending.renameable(room, visitor.person(), member_id)
    return render_template(
        "room/member.html",
        page=RoomPage(room, visitor.person()),
        member=found,
        name=room_text.name(found),
        typed_name=request.form.get("name", found.name),
        notice=notice,
    )


@bp.post("/r/<game:room_id>/members/<member_id>")
@refusals_on(member_form)
@counted_change
@with_person
def rename(person: Person, room_id: str, member_id: str) -> Response:
    attending.rename(room_id, person, member_id, forms.person())
    return back_to(room_id)


@bp.post("/r/<game:room_id>/members/<member_id>/<any(remove, readmit, promote):step>")
@counted_change
@with_person
def manage(person: Person, room_id: str, member_id: str, step: str) -> Response:
    """Remove a member, let them back in, or make them the organiser."""
    actions = {
        "remove": organising.remove,
        "readmit": organising.readmit,
        "promote": organising.hand_over,
    }
    actions[step](room_id, person, member_id)
    if step == "promote":
        flash(_("This room has a new organiser, who can give it back to you under Room settings."))
    return back_to(room_id)


@bp.post("/r/<game:room_id>/members/<member_id>/claim")
@counted_change
@with_person
def answer_claim(person: Person, room_id: str, member_id: str) -> Response:
    """Grant or decline a request for a member's place."""
    claim_id = forms.text("claim", "").strip().lower()
    claims.answer_for_place(room_id, person, member_id, claim_id, grant=forms.flag("grant"))
    return back_to(room_id)


@bp.post("/r/<game:room_id>/give-back")
@counted_change
@with_person
def give_back(person: Person, room_id: str) -> Response:
    """Give the room back to a former organiser who is not a member."""
    organising.give_back(room_id, person)
    return back_to(room_id)


@bp.get("/r/<game:room_id>/boards/<game:game_id>")
def board_form(room_id: str, game_id: str) -> str:
    """Show the form on which the organiser sets a game's result."""
    room = organising.organised(room_id, visitor.person())
    page, board = RoomPage(room, visitor.person()), organising.board_in(room, game_id)
    shown = pairing(room, board)
    return render_template("room/board.html", page=page, pairing=shown, round=board.round)


@bp.post("/r/<game:room_id>/boards/<game:game_id>")
@counted_change
@with_person
def settle(person: Person, room_id: str, game_id: str) -> Response:
    """Set the result of a game in one of this season's rounds, as the organiser."""
    room = organising.settle(room_id, person, game_id, forms.choice("result", _RULINGS))
    if organising.board_in(room, game_id).round == room.round:
        return back_to(room_id)
    flash(_("Saved. The scores now count the new result."))
    return go_to(url_for("room.rounds", room_id=room_id))
