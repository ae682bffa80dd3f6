"""The threads that run Flask. Unlike an executor, this reuses the last one freed, which is warm."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
_Job: TypeAlias = tuple[Callable[[], Any], asyncio.Future[Any]]


class Threads:
    """Started on demand, and used only from the event loop."""

    def __init__(self, most: int) -> None:
        self.waiting: deque[_Job] = deque()
        self._unstarted = most
        self._idle: list[SimpleQueue[_Job]] = []

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        job = work, asyncio.get_running_loop().create_future()
        if not self._idle and self._unstarted:
            self._unstarted -= 1
            self._idle.append(SimpleQueue())
            threading.Thread(target=self._serve, args=self._idle[-1:], daemon=True).start()
        if self._idle:
            self._idle.pop().put(job)
        else:
            self.waiting.append(job)
        return job[1]

    def _serve(self, inbox: SimpleQueue[_Job]) -> None:
        while True:
            work, future = inbox.get()
            settle: Callable[[Any], None]
            try:
                settle, outcome = future.set_result, work()
            except Exception as error:
                settle, outcome = future.set_exception, error
            with suppress(RuntimeError):  # the loop has stopped
                future.get_loop().call_soon_threadsafe(self._finish, inbox, future, settle, outcome)
            del work, future, settle, outcome

    def _finish(
        self,
        inbox: SimpleQueue[_Job],
        future: asyncio.Future[T],
        settle: Callable[[T], None],
        outcome: T,
    ) -> None:
        if self.waiting:
            inbox.put(self.waiting.popleft())
        else:
            self._idle.append(inbox)
        if not future.cancelled():
            settle(outcome)
