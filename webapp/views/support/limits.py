"""How much one client may ask of this process. docs/hosting.md states the limits."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from . import visitor

# Over HTTP/1.1 a browser has six connections to a site, and moves need some of them.
STREAMS_PER_BROWSER = 4

_streams_lock = threading.Lock()


def init_app(app: Flask) -> None:
    app.extensions["rates"] = FixedWindowRateLimiter(MemoryStorage())
    app.extensions["streams"] = Counter()


def count_game() -> None:
    _count(RateLimitItemPerHour(current_app.config["QUARTO_GAMES_PER_HOUR"]), "new games")


def count_analysis() -> None:
    _count(RateLimitItemPerMinute(current_app.config["QUARTO_ANALYSES_PER_MINUTE"]), "analyses")


def reserve_stream() -> Callable[[], None]:
    """Take a place for one stream, and return the function that gives it back."""
    streams: Counter[str] = current_app.extensions["streams"]
    caps = {
        "all": current_app.config["QUARTO_MAX_STREAMS"],
        f"address {_address()}": current_app.config["QUARTO_STREAMS_PER_ADDRESS"],
        f"browser {visitor.current()}": STREAMS_PER_BROWSER,
    }
    with _streams_lock:
        if any(streams[key] >= cap for key, cap in caps.items()):
            raise TooManyRequests("Too many live connections; polling instead.", retry_after=10)
        streams.update(caps.keys())

    def release() -> None:
        with _streams_lock:
            for key in caps:
                streams[key] -= 1
                if not streams[key]:
                    del streams[key]

    return release


def _address() -> str:
    header = current_app.config["QUARTO_CLIENT_IP_HEADER"]
    return str((header and request.headers.get(header)) or request.remote_addr)


def _count(limit: RateLimitItem, what: str) -> None:
    rates: FixedWindowRateLimiter = current_app.extensions["rates"]
    if not rates.hit(limit, what, _address()):
        reset = rates.get_window_stats(limit, what, _address()).reset_time
        seconds = max(1, math.ceil(reset - time.time()))
        pause = f"{seconds} seconds" if seconds < 100 else f"{math.ceil(seconds / 60)} minutes"
        raise TooManyRequests(
            f"Too many {what} from your network. Try again in {pause}.", retry_after=seconds
        )
