"""A log in which a visitor's text can neither start a line nor work the terminal."""

import logging

_LONGEST_MESSAGE = 1000


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("[%(asctime)s] [%(levelname)s] %(message)s")

    def formatMessage(self, record: logging.LogRecord) -> str:
        return _printable(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        entry, *traceback = super().format(record).split("\n")
        return "\n    ".join([entry, *map(_printable, traceback)])


def _printable(line: str) -> str:
    if not line.isprintable():
        line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    return line[:_LONGEST_MESSAGE]
