"""Short vectors of unsigned integers for compiled code.

`Lanes` live in registers and behave like small NumPy arrays: operators work lane by lane, and a
plain integer on the right stands for itself in every lane. They become LLVM's generic vectors,
so each CPU uses the best instructions that it has and none is required.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from .jit import inlined
from .primitives import Emitter, primitive

Lanes: TypeAlias = Any


class LanesType(types.Type):
    def __init__(self, count: int, width: int) -> None:
        self.count = count
        self.width = width
        self.llvm = ir.VectorType(ir.IntType(width), count)
        super().__init__(f"Lanes{count}x{width}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.llvm)  # type: ignore[no-untyped-call]


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, indices)


def _resize(builder: Any, value: Any, width: int) -> Any:
    return (builder.trunc if value.type.width > width else builder.zext)(value, ir.IntType(width))


def _broadcast(builder: Any, value: Any, like: Any) -> Any:
    """`value` if it is a vector already, else a vector of type `like` with it in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    number = _resize(builder, value, like.element.width)
    vector = builder.insert_element(ir.Constant(like, None), number, ir.IntType(32)(0))
    return _shuffle(builder, vector, [0] * like.count)


def _call(builder: Any, name: str, returns: Any, vector: Any) -> Any:
    name = f"llvm.{name}.v{vector.type.count}i{vector.type.element.width}"
    signature = ir.FunctionType(returns, [vector.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [vector])


_ARITHMETIC = {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
}
_COMPARISONS = {operator.eq: "==", operator.ne: "!=", operator.lt: "<"}


def _define_operator(symbol: Any) -> None:
    def typer(left: Any, right: Any) -> Any:
        if isinstance(left, LanesType) and (right == left or isinstance(right, types.Integer)):
            return LanesType(left.count, 1) if symbol in _COMPARISONS else left
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args[0], _broadcast(builder, args[1], args[0].type)
        if symbol in _COMPARISONS:
            return builder.icmp_unsigned(_COMPARISONS[symbol], left, right)
        return getattr(builder, _ARITHMETIC[symbol])(left, right)

    type_callable(symbol)(lambda context: typer)
    lower_builtin(symbol, LanesType, types.Any)(emit)


for _symbol in [*_ARITHMETIC, *_COMPARISONS]:
    _define_operator(_symbol)


def row_reader(array: NDArray[Any]) -> Emitter:
    """A compiled function from a row number to that row of a constant array, as lanes."""
    lanes = LanesType(array.shape[1], 8 * array.itemsize)

    @primitive(lambda address, row: lanes)
    def load(builder: Any, address: Any, row: Any) -> Any:
        rows = builder.inttoptr(address, lanes.llvm.as_pointer())
        return builder.load(builder.gep(rows, [row]), align=1)

    return inlined(lambda row: load(array.ctypes.data, row))


def gatherer(sources: list[tuple[int, ...]], instruction: str) -> Emitter:
    """A compiled function whose lane `i` combines the lanes `sources[i]` of its argument.

    Every tuple has the same length, a power of two. `instruction` is "or_" or "add".
    """

    @primitive(lambda lanes: LanesType(len(sources), lanes.width))
    def gather(builder: Any, lanes: Any) -> Any:
        order = [source for layer in zip(*sources, strict=True) for source in layer]
        lanes = _shuffle(builder, lanes, order)
        while (count := lanes.type.count) > len(sources):
            low = _shuffle(builder, lanes, list(range(count // 2)))
            high = _shuffle(builder, lanes, list(range(count // 2, count)))
            lanes = getattr(builder, instruction)(low, high)
        return lanes

    return gather


@primitive(lambda mask, chosen, other: chosen)
def where(builder: Any, mask: Any, chosen: Any, other: Any) -> Any:
    return builder.select(mask, chosen, _broadcast(builder, other, chosen.type))


@primitive(lambda lanes, number: lanes)
def full_like(builder: Any, lanes: Any, number: Any) -> Any:
    return _broadcast(builder, number, lanes.type)


@primitive(lambda lanes: lanes)
def sizes(builder: Any, lanes: Any) -> Any:
    """The number of bits set in each lane."""
    return _call(builder, "ctpop", lanes.type, lanes)


@primitive(lambda lanes: LanesType(lanes.count, 16))
def widen(builder: Any, lanes: Any) -> Any:
    """Lanes of 8 bits as lanes of 16."""
    return builder.zext(lanes, ir.VectorType(ir.IntType(16), lanes.type.count))


@primitive(lambda lanes: lanes)
def union_of_others(builder: Any, lanes: Any) -> Any:
    """In each of 16 lanes, the union of the other 15."""
    others = ir.Constant(lanes.type, None)
    for step in (1, 2, 4, 8):
        partners = _shuffle(builder, builder.or_(lanes, others), [i ^ step for i in range(16)])
        others = builder.or_(others, partners)
    return others


@primitive()
def lane(builder: Any, lanes: Any, index: Any) -> Any:
    return _resize(builder, builder.extract_element(lanes, index), 64)


@primitive()
def word(builder: Any, lanes: Any, index: Any) -> Any:
    """Lanes `8 * index` onwards of a vector of bytes, as one 64-bit integer."""
    words = builder.bitcast(lanes, ir.VectorType(ir.IntType(64), lanes.type.count // 8))
    return builder.extract_element(words, index)


@primitive()
def to_set(builder: Any, mask: Any) -> Any:
    """The lanes in which a comparison holds, as a bit set."""
    return _resize(builder, builder.bitcast(mask, ir.IntType(mask.type.count)), 64)


@primitive(lambda members: LanesType(16, 1))
def from_set(builder: Any, members: Any) -> Any:
    """A bit set as a mask for `where`."""
    return builder.bitcast(_resize(builder, members, 16), LanesType(16, 1).llvm)


def _reduction(name: str) -> Emitter:
    @primitive()
    def reduce(builder: Any, lanes: Any) -> Any:
        number = _call(builder, f"vector.reduce.{name}", lanes.type.element, lanes)
        return _resize(builder, number, 64)

    return reduce


smallest = _reduction("umin")
total = _reduction("add")
union = _reduction("or")
