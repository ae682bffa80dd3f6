from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, jsonify, make_response, render_template, request, url_for

from ..engine import explain
from ..engine.pool import pool
from ..engine.solver import move_values
from ..games.errors import InputError
from ..rules import Position, Record, Rules, parse_position, parse_record
from ..rules.notation import tidy
from ..rules.protocol import parse_request
from .presenters import table as tables
from .presenters import words
from .presenters.links import analysis_query, analysis_url
from .presenters.table import Controls, Table
from .support import errors, forms, limits
from .support.stage import go_to, render_stage, wants_fragment

bp = Blueprint("analysis", __name__)

_PAGE_WAIT = 0.1
_POLL_WAIT = 1.0
_JSON_WAIT = 10.0


def _requested() -> tuple[Record, int]:
    """The line in the URL, and how far along it the board stands."""
    rules = forms.choice("rules", Rules, Rules.STANDARD)
    board, hand = forms.text("board", Position().board_text), forms.text("hand", "-")
    start = parse_position(f"{''.join(board.split())} {hand}", rules)
    record = parse_record(f"{start} {forms.text('moves', '')}", rules)
    return record, forms.number("ply", len(record.moves), default=len(record.moves))


@bp.get("/analysis")
def show() -> Response:
    limits.count_analysis()
    record, ply, hide = Record(), 0, False
    try:
        record = Record(Position(forms.choice("rules", Rules, Rules.STANDARD)))
        (record, ply), hide = _requested(), forms.flag("hide")
        if move := forms.any_move():
            # Repeating the line's own next move keeps the rest of it.
            if record.moves[ply : ply + 1] != (move,):
                record = record.until(ply).play(move)
            ply += 1
            if not wants_fragment():
                return go_to(analysis_url(record, ply, hide=hide))
    except errors.REFUSALS as error:
        typed = " ".join(request.args.get(name, "") for name in ("board", "hand", "moves")).strip()
        return _render(record, ply, hide, errors.status_of(error), notice=str(error), pasted=typed)
    polling = wants_fragment() and "poll" in request.args
    response = _render(record, ply, hide, wait=_POLL_WAIT if polling else _PAGE_WAIT)
    if wants_fragment() and not polling:
        response.headers["HX-Push-Url"] = analysis_url(record, ply, hide=hide)
    return response


@bp.post("/analysis")
def paste() -> Response:
    limits.count_analysis()
    text, rules = forms.text("text", ""), forms.choice("rules", Rules, Rules.STANDARD)
    if query := text.strip().partition(f"{url_for('.show')}?")[2]:
        return go_to(f"{url_for('.show')}?{urlencode(parse_qsl(query))}")
    try:
        return go_to(analysis_url(_read_pasted(text, rules)))
    except errors.REFUSALS as error:
        shown = parse_record(forms.text("shown", ""), forms.choice("shown_rules", Rules, rules))
        return _render(shown, len(shown.moves), False, 400, notice=str(error), pasted=text)


@bp.get("/analysis.json")
def values() -> Response:
    limits.count_analysis()
    record, ply = _requested()
    found = pool.analyse(move_values, record.positions[ply], wait=_JSON_WAIT)
    return jsonify(
        moves={
            str(move): {"result": value.result, "placements": value.placements}
            for move, value in found.items()
        }
    )


@bp.get("/analysis.svg")
def picture() -> Response:
    record, ply = _requested()
    response = make_response(render_template("board.svg", position=record.positions[ply]))
    response.mimetype = "image/svg+xml"
    response.headers["Content-Disposition"] = "attachment; filename=quarto.svg"
    return response


def _read_pasted(text: str, rules: Rules) -> Record:
    if not tidy(text):
        raise InputError("Paste a position, a game record or bot input first.")
    if {"pick", "place"} & set(tidy(text).split()):
        return Record(parse_request(text, rules))
    return parse_record(text, rules)


def _render(
    record: Record, ply: int, hide: bool, status: int = 200, wait: float = _PAGE_WAIT, **extra: str
) -> Response:
    shown = record.until(ply)
    position, pending = shown.position, False
    if position.outcome:
        table = Table(shown, *words.conclusion(position.outcome, words.NUMBERED))
    else:
        headline = f"Player {position.turn} to {'pick' if position.hand is None else 'place'}"
        fields = analysis_query(record, ply, hide=hide)
        controls = Controls(lambda _: url_for(".show"), "get", fields)
        table = Table(shown, headline, words.instruction(position)[1], controls)
        pending = not hide and not _add_values(table, wait)
    table.news = words.last_turn(shown, words.NUMBERED)
    return render_stage(
        "analysis", status, table=table, record=record, ply=ply, hide=hide, pending=pending, **extra
    )


def _add_values(table: Table, wait: float) -> bool:
    if found := tables.values_within(table.position, wait):
        table.badges = tables.value_badges(found)
        table.headline += f" · {explain.in_words(max(found.values()))}"
    else:
        table.detail = tables.WORKING
    return found is not None
