"""Machine instructions that Numba does not expose. All are portable LLVM."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

Emitter = Callable[..., Any]


def primitive(returns: Callable[..., Any] = lambda *_: types.int64) -> Callable[[Emitter], Emitter]:
    """Let compiled code call a function that emits LLVM code, leaving out its `builder`.

    `returns` maps the types of the one to three arguments to the type of the result.
    """

    def define(emit: Emitter) -> Emitter:
        def typer(a: Any, b: Any = None, c: Any = None) -> Any:
            return returns(*(kind for kind in (a, b, c) if kind is not None))

        type_callable(emit)(lambda context: typer)
        lower_builtin(emit, types.VarArg(types.Any))(
            lambda context, builder, signature, args: emit(builder, *args)
        )
        return emit

    return define


@primitive()
def size(builder: Any, members: Any) -> Any:
    """The number of members in a bit set."""
    return builder.ctpop(members)


@primitive()
def first(builder: Any, members: Any) -> Any:
    """The lowest member of a bit set that is not empty."""
    return builder.cttz(members, cgutils.true_bit)


@primitive()
def read_word(builder: Any, address: Any) -> Any:
    """Read 64 bits atomically."""
    return builder.load_atomic(_word_at(builder, address), "monotonic", align=8)


@primitive()
def write_word(builder: Any, address: Any, word: Any) -> Any:
    """Write 64 bits atomically."""
    builder.store_atomic(word, _word_at(builder, address), "monotonic", align=8)
    return word


def _word_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.IntType(64).as_pointer())
