"""Server-sent events: a game's stage, whenever it changes."""

from collections.abc import Iterator
from contextlib import closing, suppress

from flask import Blueprint, Response, render_template, request, stream_with_context

from ..games.database import UNAVAILABLE
from ..games.errors import UnknownGameError
from ..games.following import follow
from ..games.store import load
from .presenters.game import GameView
from .support import limits, visitor

bp = Blueprint("stream", __name__)


@bp.get("/g/<game:game_id>/events")
def events(game_id: str) -> Response:
    tab = request.headers.get("Quarto-Tab", "")
    response = Response(
        stream_with_context(_events(load(game_id).id, visitor.current(), tab)),
        mimetype="text/event-stream",
        headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"},
    )
    response.call_on_close(limits.reserve_stream())
    return response


def _events(game_id: str, viewer: str, tab: str) -> Iterator[bytes]:
    # Too late for an error status: the stream just ends, and the page finds out why by polling.
    with suppress(UnknownGameError, *UNAVAILABLE), closing(follow(game_id, viewer, tab)) as updates:
        for game in updates:
            yield _stage_event(GameView(game, viewer)) if game else b"event: beat\ndata:\n\n"
            if game and not GameView(game, viewer).is_live:
                yield b"event: end\ndata:\n\n"
                return


def _stage_event(view: GameView) -> bytes:
    html = render_template("game/_stage.html", view=view)
    return b"data: " + html.encode().replace(b"\n", b"\ndata: ") + b"\n\n"
