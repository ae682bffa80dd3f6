"""uvicorn's connections, with what it leaves out: limits on clients that keep us waiting."""

import asyncio
import time
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

KEEP_ALIVE_SECONDS = 120  # outlasts proxies' (Heroku's is 90), so they never reuse one as it closes
STALL_SECONDS = 15  # to finish a request, or to read a response that has filled the buffers
MAX_STALLED = 500  # each may hold a body or a response in memory
MAX_HEAD_BYTES = 32 * 1024


class Lobby:
    """The connections that await their clients, longest first. They make way for newcomers."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.idle: dict[Connection, float] = {}
        self.stalled: dict[Connection, float] = {}

    def forget(self, connection: "Connection") -> None:
        self.idle.pop(connection, None)
        self.stalled.pop(connection, None)

    def make_room(self) -> bool:
        firsts = [next(iter(queue.items())) for queue in (self.idle, self.stalled) if queue]
        if firsts:
            min(firsts, key=lambda first: first[1])[0].dismiss()
        return bool(firsts)

    def sweep(self) -> None:
        now = time.monotonic()
        while self.idle and now - next(iter(self.idle.values())) > KEEP_ALIVE_SECONDS:
            next(iter(self.idle)).dismiss()
        while self.stalled and (
            len(self.stalled) > MAX_STALLED
            or now - next(iter(self.stalled.values())) > STALL_SECONDS
        ):
            next(iter(self.stalled)).dismiss()


class Connection(H11Protocol):
    def __init__(self, lobby: Lobby, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._lobby = lobby
        self._gone = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > self._lobby.capacity and not self._lobby.make_room():
            self._hang_up(HTTPStatus.SERVICE_UNAVAILABLE, "The site is full. Try again soon.")
        self._take_place()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone = True
        self._lobby.forget(self)
        super().connection_lost(exc)

    def handle_events(self) -> None:
        super().handle_events()
        self._take_place()

    def on_response_complete(self) -> None:
        self._lobby.forget(self)
        super().on_response_complete()
        self._take_place()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._take_place()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._take_place()

    def send_400_response(self, msg: str) -> None:
        if len(self.conn.trailing_data[0]) > MAX_HEAD_BYTES:
            self._hang_up(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are too long.")
        else:
            self._hang_up(HTTPStatus.BAD_REQUEST, "That is not a valid HTTP request.")

    def shutdown(self) -> None:
        if self in self._lobby.idle or self in self._lobby.stalled:
            self.dismiss()
        elif not self._gone:
            super().shutdown()

    def dismiss(self) -> None:
        stalled = self in self._lobby.stalled
        self._hang_up(HTTPStatus.REQUEST_TIMEOUT if stalled else None, "The request was too slow.")

    def _take_place(self) -> None:
        """Join the queue that suits what we are waiting for, or keep our place in it."""
        if self._gone:
            return
        lobby, client = self._lobby, self.conn.their_state
        half_a_head = client is h11.IDLE and self.conn.trailing_data[0]
        if half_a_head or client is h11.SEND_BODY or self.flow.write_paused:
            lobby.idle.pop(self, None)
            lobby.stalled.setdefault(self, time.monotonic())
        elif self.cycle is None or self.cycle.response_complete:
            lobby.stalled.pop(self, None)
            lobby.idle.setdefault(self, time.monotonic())
        else:
            lobby.forget(self)

    def _hang_up(self, status: HTTPStatus | None, why: str) -> None:
        self._gone = True
        self._lobby.forget(self)
        self.connections.discard(self)
        if self.cycle:
            self.cycle.disconnected = True
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # closing would wait for the client to read
            return
        if status and self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(
                f"HTTP/1.1 {status} {status.phrase}\r\nConnection: close\r\nRetry-After: 3\r\n"
                f"Content-Type: text/plain\r\nContent-Length: {len(why)}\r\n\r\n{why}".encode()
            )
        self.transport.close()
