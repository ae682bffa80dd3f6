"""Server-sent events: a game's stage, whenever it changes."""

from collections.abc import Iterator
from contextlib import closing, suppress

from flask import Blueprint, Response, render_template, stream_with_context

from ..games.database import UNAVAILABLE
from ..games.errors import UnknownGameError
from ..games.following import follow
from ..games.store import load
from .presenters.game import GameView
from .support import limits, visitor

bp = Blueprint("stream", __name__)


@bp.get("/g/<game:game_id>/events")
def events(game_id: str) -> Response:
    response = Response(
        stream_with_context(_events(load(game_id).id, visitor.current())),
        mimetype="text/event-stream",
        headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"},
    )
    response.call_on_close(limits.reserve_stream())
    return response


def _events(game_id: str, viewer: str) -> Iterator[str]:
    # Too late for an error status: the stream just ends, and the page finds out why by polling.
    with suppress(UnknownGameError, *UNAVAILABLE), closing(follow(game_id, viewer)) as updates:
        for game in updates:
            if game is None:
                yield "event: beat\ndata:\n\n"
                continue
            view = GameView(game, viewer)
            html = render_template("game/_stage.html", view=view)
            yield "data: " + html.replace("\n", "\ndata: ") + "\n\n"
            if not view.is_live:
                yield "event: end\ndata:\n\n"
                return
