"""While the database does not answer, one thread at a time waits for it. The rest fail fast."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

_GRACE_SECONDS = 0.25  # enough for a database that is back to answer the first comer


class Breaker:
    """Guards reads, which wait for no lock: if one fails, the database is at fault."""

    def __init__(self) -> None:
        self._down = False
        self._trying = threading.Lock()

    @contextmanager
    def guard(self) -> Iterator[None]:
        with ExitStack() as stack:
            if self._down and self._trying.acquire(timeout=_GRACE_SECONDS):
                stack.callback(self._trying.release)
            elif self._down:
                raise sa.exc.TimeoutError("it has stopped answering")
            try:
                yield
            except sa.exc.OperationalError:
                self._down = True
                raise
            self._down = False
