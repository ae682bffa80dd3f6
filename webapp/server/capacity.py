"""How many connections and streams this process has room for."""

import sys
from contextlib import suppress
from typing import NamedTuple

_OTHER_FILES = 80  # the database's, the event loop's, and a static file for every thread


class Capacity(NamedTuple):
    connections: int
    streams: int


def claim(streams: int) -> Capacity:
    """Raise the open-file limit to suit so many streams, and settle for what it then allows."""
    files = _raise_file_limit(2 * streams + _OTHER_FILES)  # a page also has a line for its clicks
    connections = max(files - _OTHER_FILES, files // 4)
    return Capacity(connections, min(streams, connections * 3 // 4))


def _raise_file_limit(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):  # macOS has a ceiling below its hard limit
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
