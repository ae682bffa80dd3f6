"""How the search is compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from ... import rules

F = TypeVar("F", bound=Callable[..., Any])

# The search allocates nothing, so it needs no reference counting (`_nrt`).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INTERNAL: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}


def inlined(function: F) -> F:
    """A helper that is compiled into its callers."""
    return cast(F, numba.njit(forceinline=True, **_INTERNAL)(function))


def recursive(function: F) -> F:
    """A compiled function that only compiled code calls."""
    return cast(F, numba.njit(**_INTERNAL)(function))


def entry_point(function: F) -> F:
    """A compiled function for Python to call. It releases the GIL and is cached on disk."""
    # Numba only watches the function's own file. It names the cache after the function, so a
    # digest of every source in that name retires the cache when any helper or constant changes.
    function.__qualname__ += f"_{_source_digest()}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable: compile on every start.
        compiled.enable_caching()
    return cast(F, compiled)


def _source_digest() -> str:
    folders = [Path(__file__).parent, Path(rules.__file__).parent]
    sources = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
