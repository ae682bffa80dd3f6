"""A contestant that is another program, started afresh for every move."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass

from ..engine.referee import ForfeitError
from ..rules import Move, Position
from ..rules.protocol import parse_reply, write_request

_MAX_REPLY_SIZE = 1024


@dataclass(frozen=True)
class OutsideBot:
    arguments: list[str]
    time_limit: float

    def __call__(self, position: Position) -> Move:
        reply = self._ask(write_request(position))
        if not reply.strip():
            raise ForfeitError("It printed no move.")
        return parse_reply(reply, position)

    def _ask(self, request: str) -> str:
        try:
            process = subprocess.Popen(
                self.arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise ForfeitError(f"It could not be started: {error.strerror}.") from None

        output = bytearray()
        exchange = threading.Thread(target=_exchange, args=(process, request, output), daemon=True)
        try:
            exchange.start()
            exchange.join(self.time_limit)
            if exchange.is_alive():
                raise ForfeitError(f"It took more than {self.time_limit:g} s.")
        finally:
            _stop(process)
        if len(output) > _MAX_REPLY_SIZE:
            raise ForfeitError("It printed far more than a move.")
        if process.returncode:
            raise ForfeitError(f"It exited with status {process.returncode}.")
        return output.decode(errors="replace")


def _exchange(process: subprocess.Popen[bytes], request: str, output: bytearray) -> None:
    """Like `communicate`, but gives up on a bot that prints without end."""
    assert process.stdin is not None
    assert process.stdout is not None
    with suppress(OSError), process.stdin:  # A bot may exit without reading.
        process.stdin.write(request.encode())
    with process.stdout:
        while chunk := process.stdout.read(_MAX_REPLY_SIZE):
            output += chunk
            if len(output) > _MAX_REPLY_SIZE:
                return
    process.wait()


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the bot and, where the system allows, whatever it started."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
