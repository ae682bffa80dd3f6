"""The few threads on which the site's searches run, so that analysis never starves play."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[Hashable, Callable[[], Any], Future[Any]]


class BusyError(Exception):
    """The answer is not ready, or there is no room to ask. Asking again soon will do."""


class SearchPool:
    """Two threads. Both take the computer's replies first; only one ever takes analysis."""

    def __init__(self, queue_size: int = 64, cache_size: int = 2048) -> None:
        self._queue_size = queue_size
        self._cache_size = cache_size
        self._replies: deque[_Job] = deque()
        self._analyses: deque[_Job] = deque()
        self._pending: dict[Hashable, Future[Any]] = {}
        self._cache: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._changed = threading.Condition()
        self._started = False

    def reply(self, key: Hashable, job: Callable[[], T], wait: float) -> T:
        """Run an urgent job, unless one with this key is already under way."""
        return _await(self._submit(self._replies, key, job), wait)

    def analyse(self, function: Callable[..., T], *args: Hashable, wait: float) -> T:
        """`function(*args)`, remembered. It runs on after `BusyError`, for the next asker."""
        return _await(self._submit(self._analyses, (function, args), lambda: function(*args)), wait)

    def _submit(self, queue: deque[_Job], key: Hashable, job: Callable[[], T]) -> Future[T]:
        with self._changed:
            if key in self._cache:
                self._cache.move_to_end(key)
                return self._cache[key]
            if key not in self._pending:
                if len(queue) >= self._queue_size:
                    raise BusyError
                self._start()
                self._pending[key] = Future()
                queue.append((key, job, self._pending[key]))
                self._changed.notify_all()
            return self._pending[key]

    def _start(self) -> None:
        if not self._started:
            self._started = True
            for queues in ([self._replies], [self._replies, self._analyses]):
                threading.Thread(target=self._work, args=[queues], daemon=True).start()

    def _work(self, queues: list[deque[_Job]]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: any(queues))
                queue = next(filter(None, queues))
                key, job, future = queue.popleft()
            try:
                result = job()
            except Exception as error:
                self._retire(key, remember=False)
                future.set_exception(error)
            else:
                self._retire(key, remember=queue is self._analyses)
                future.set_result(result)

    def _retire(self, key: Hashable, *, remember: bool) -> None:
        with self._changed:
            future = self._pending.pop(key)
            if remember:
                self._cache[key] = future
                if len(self._cache) > self._cache_size:
                    self._cache.popitem(last=False)


def _await(future: Future[T], seconds: float) -> T:
    try:
        return future.result(timeout=max(seconds, 0))
    except TimeoutError:
        raise BusyError from None


pool = SearchPool()
