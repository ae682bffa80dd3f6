"""gunicorn's settings, for `quarto-game serve` and for `gunicorn wsgi:app` alike."""

import ctypes
import os
import platform
import signal
from types import FrameType
from typing import Any

from ..settings import MAX_STREAMS
from . import logs

_M_ARENA_MAX = -8

bind = f"0.0.0.0:{os.environ.get('PORT', '8000').strip()}"

# One process, whatever WEB_CONCURRENCY says: each would load its own engine.
workers = 1
worker_class = "gthread"
threads = MAX_STREAMS + 64  # a stream holds a thread; threads start only when needed
worker_connections = 4 * threads
keepalive = 75  # longer than proxies keep theirs, so that they never reuse one as it closes
timeout = 120
graceful_timeout = 2
control_socket_disable = True

# The app decides which proxy headers to believe.
forwarded_allow_ips = ""

access_log_format = '"%(m)s %(U)s" %(s)s %(M)sms'
logconfig_dict = {
    "formatters": {"generic": {"()": logs.Formatter}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "generic",
            "stream": "ext://sys.stdout",
        }
    },
    "root": {"level": "WARNING", "handlers": ["console"]},
    "loggers": {
        name: {"level": "INFO", "handlers": ["console"], "propagate": False}
        for name in ("gunicorn.error", "gunicorn.access")
    },
}


def post_fork(server: Any, worker: Any) -> None:
    """Have glibc keep one heap, not one for every few threads: less memory, and a warmer cache."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def post_worker_init(worker: Any) -> None:
    """On any signal to stop, end the streams, which would otherwise hold the worker up."""

    def stop(number: int, frame: FrameType | None) -> None:
        worker.wsgi.extensions["hub"].close()
        worker.cfg.set("graceful_timeout", 1)  # to be gone before the master loses patience
        worker.handle_exit(number, frame)

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, stop)
