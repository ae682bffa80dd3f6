"""The two servers: gunicorn, and waitress where gunicorn does not run."""

import signal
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


def run_waitress(address: str) -> None:
    import waitress

    app = _launch()

    def stop(*_: object) -> None:
        app.extensions["hub"].close()
        raise SystemExit

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    # Windows can watch 512 sockets at most, and waitress starts every thread at once.
    app.config["QUARTO_MAX_STREAMS"] = 100
    waitress.serve(
        app, listen=address, threads=132, connection_limit=400, clear_untrusted_proxy_headers=False
    )
