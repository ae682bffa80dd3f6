from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, jsonify, make_response, render_template, request, url_for

from ...engine.solver import move_values
from ...games.computer import pool
from ...refusal import Refusal
from ...rules import Position, Record, Rules, Variant, parse_position, parse_record
from ...rules.notation import tidy
from ...rules.protocol import parse_request
from .. import forms, waits
from ..middleware import limits
from ..middleware.errors import status_of
from ..stage import go_to, render_stage, wants_fragment
from ..table.values import values_within
from ..text.refusals import BadForm, explain
from .links import analysis_url
from .presenter import AnalysisPage

bp = Blueprint("analysis", __name__)


def _requested() -> tuple[Record, int]:
    """The line in the URL, and how far along it the board stands."""
    board, hand = forms.text("board", Position().board_text), forms.text("hand", "-")
    text = f"{''.join(board.split())} {hand} {forms.text('window', '')}"
    start = parse_position(text, forms.variant())
    record = parse_record(f"{start} {forms.text('moves', '')}")
    return record, forms.number("ply", len(record.moves), default=len(record.moves))


@bp.get("/analysis")
def show() -> Response:
    limits.count_analysis()
    record, ply, hide = Record(), 0, False
    try:
        record = Record(Position(forms.variant()))
        (record, ply), hide = _requested(), forms.flag("hide")
        if move := forms.any_move():
            # Repeating the line's own next move keeps the rest of it.
            if record.moves[ply : ply + 1] != (move,):
                record = record.until(ply).play(move)
            ply += 1
            if not wants_fragment():
                return go_to(analysis_url(record, ply, hide=hide))
    except Refusal as refusal:
        typed = " ".join(request.args.get(name, "") for name in ("board", "hand", "moves")).strip()
        return _render(record, ply, hide, status_of(refusal), notice=explain(refusal), pasted=typed)
    polling = wants_fragment() and "poll" in request.args
    response = _render(record, ply, hide, wait=waits.POLL if polling else waits.PAGE)
    if wants_fragment() and not polling:
        response.headers["HX-Push-Url"] = analysis_url(record, ply, hide=hide)
    return response


@bp.post("/analysis")
def paste() -> Response:
    limits.count_analysis()
    text = forms.text("text", "")
    if query := text.strip().partition(f"{url_for('.show')}?")[2]:
        return go_to(f"{url_for('.show')}?{urlencode(parse_qsl(query))}")
    try:
        return go_to(analysis_url(_read_pasted(text, forms.variant())))
    except Refusal as refusal:
        rules = forms.choice("shown_rules", Rules, Rules.STANDARD)
        shown = parse_record(forms.text("shown", ""), rules)
        return _render(shown, len(shown.moves), False, 400, notice=explain(refusal), pasted=text)


@bp.get("/analysis.json")
def values() -> Response:
    limits.count_analysis()
    record, ply = _requested()
    found = pool().analyse(move_values, record.positions[ply], wait=waits.SCRIPT)
    return jsonify(
        moves={
            str(move): {"result": value.result, "placements": value.placements}
            for move, value in found.items()
        }
    )


@bp.get("/analysis.svg")
def picture() -> Response:
    record, ply = _requested()
    response = make_response(
        render_template("analysis/picture.svg", position=record.positions[ply])
    )
    response.mimetype = "image/svg+xml"
    response.headers["Content-Disposition"] = "attachment; filename=quarto.svg"
    return response


def _read_pasted(text: str, variant: Variant) -> Record:
    if not tidy(text):
        raise Refusal(BadForm.NOTHING_PASTED)
    if {"pick", "place"} & set(tidy(text).split()):
        return Record(parse_request(text, variant))
    return parse_record(text, variant)


def _render(
    record: Record, ply: int, hide: bool, status: int = 200, wait: float = waits.PAGE, **extra: str
) -> Response:
    values = None if hide else values_within(record.positions[ply], wait)
    return render_stage("analysis", AnalysisPage(record, ply, values, hide=hide), status, **extra)
