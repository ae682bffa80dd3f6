"""Two ways to run the event loop: under gunicorn, and alone where gunicorn does not run."""

import socket
from typing import Any


def _launch() -> Any:
    from .startup import launch  # only in the worker, which keeps gunicorn's master small

    return launch()


def run_gunicorn(address: str) -> None:
    from gunicorn.app.base import Application

    class Site(Application):
        def load_config(self) -> None:
            self.load_config_from_module_name_or_filename(f"python:{__package__}.config")
            self.cfg.set("bind", address)

        def load(self) -> Any:
            return _launch()

    Site().run()


def run_alone(listener: socket.socket) -> None:
    from .loop import Server

    Server(_launch()).run([listener])
