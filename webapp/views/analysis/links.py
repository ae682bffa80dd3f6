from urllib.parse import urlencode

from flask import url_for

from ...rules import Position, Record


def analysis_query(record: Record, ply: int | None = None, *, hide: bool = False) -> dict[str, str]:
    """The analysis board's whole state. The rules go last: no link may end in a dot or a dash."""
    query: dict[str, str] = {}
    if record.start != Position(record.start.variant):
        query |= {"board": record.start.board_text, "hand": record.start.hand_text}
    if record.moves:
        query["moves"] = " ".join(map(str, record.moves))
    if ply is not None and ply != len(record.moves):
        query["ply"] = str(ply)
    if hide:
        query["hide"] = "1"
    return query | {"rules": record.start.rules}


def analysis_url(
    record: Record, ply: int | None = None, *, hide: bool = False, endpoint: str = "analysis.show"
) -> str:
    return f"{url_for(endpoint)}?{urlencode(analysis_query(record, ply, hide=hide))}"
