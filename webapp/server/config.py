"""gunicorn's settings, for `quarto-game serve` and for `gunicorn wsgi:app` alike."""

import ctypes
import os
import platform
from typing import Any

from . import logs

_M_ARENA_MAX = -8

bind = f"0.0.0.0:{os.environ.get('PORT', '8000').strip()}"

# One process, whatever WEB_CONCURRENCY says: each would load its own engine.
workers = 1
worker_class = "webapp.server.worker.Worker"
timeout = 120
graceful_timeout = 2
control_socket_disable = True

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
