"""Time, in milliseconds of the wall clock, which a restart or another instance agrees on."""

import time

SECOND = 1000
DAY = 24 * 60 * 60 * SECOND


def now() -> int:
    return time.time_ns() // 1_000_000
