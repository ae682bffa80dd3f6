"""The compiled search. Its modules import Numba, so plain Python reaches them through `load`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .searcher import Searcher


def load() -> "Searcher":
    """The one searcher. The first call compiles it or reads it from the cache.

    Python's import lock makes other threads wait for that.
    """
    from .searcher import searcher

    return searcher
