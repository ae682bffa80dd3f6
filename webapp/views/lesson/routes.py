import re

from flask import Blueprint, Response

from ...rules import RulesError
from .. import forms
from ..middleware.addresses import GAME_ID
from ..middleware.errors import status_of
from ..stage import render_stage
from ..text.refusals import explain
from .presenter import STEPS, LessonPage

bp = Blueprint("lesson", __name__)


@bp.get("/rules")
def show() -> Response:
    number = max(1, forms.number("step", len(STEPS), default=1))
    invite = found[0] if (found := re.fullmatch(GAME_ID, forms.text("invite", ""))) else None
    try:
        page, status, notice = LessonPage(number, invite, forms.any_move()), 200, ""
    except RulesError as refusal:
        page, status, notice = LessonPage(number, invite), status_of(refusal), explain(refusal)
    response = render_stage("lesson", page, status, notice=notice)
    response.headers["HX-Replace-Url"] = page.url
    return response
