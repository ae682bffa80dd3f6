import time
from enum import StrEnum

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND


def now() -> int:
    """Milliseconds of wall-clock time, which a restart or another instance agrees on."""
    return time.time_ns() // 1_000_000


class Clock(StrEnum):
    NONE = "none"
    BLITZ = "blitz"
    TOURNAMENT = "tournament"

    @property
    def allowance(self) -> int:
        return {Clock.BLITZ: 180 * SECOND, Clock.TOURNAMENT: 450 * SECOND}.get(self, 0)

    @property
    def increment(self) -> int:
        return 2 * SECOND if self is Clock.BLITZ else 0
