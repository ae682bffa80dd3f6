"""Short vectors of unsigned integers for compiled code, which Numba itself does not offer.

`Lanes` live in registers and behave like small NumPy arrays: operators work lane by lane, and
a plain integer on the right stands for itself in every lane. They become LLVM's generic vectors,
so each CPU gets the widest instructions that it has, and none is required.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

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
        super().__init__(manager, lanes, lanes.llvm)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, indices)


def _resize(builder: Any, value: Any, width: int) -> Any:
    return (builder.trunc if value.type.width > width else builder.zext)(value, ir.IntType(width))


def _spread(builder: Any, value: Any, like: Any) -> Any:
    """`value` if it is a vector already, else a vector of type `like` with it in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    lane = _resize(builder, value, like.element.width)
    first = builder.insert_element(ir.Constant(like, None), lane, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * like.count)


def _call(builder: Any, name: str, returns: Any, vector: Any) -> Any:
    name = f"llvm.{name}.v{vector.type.count}i{vector.type.element.width}"
    signature = ir.FunctionType(returns, [vector.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [vector])


def primitive(returns: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Turn a function that emits LLVM code into one that compiled code can call.

    `returns` maps the types of the arguments to the type of the result.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def typer(a: Any, b: Any = None, c: Any = None) -> Any:
            return returns(*(kind for kind in (a, b, c) if kind is not None))

        type_callable(emit)(lambda context: typer)
        lower_builtin(emit, types.VarArg(types.Any))(
            lambda context, builder, signature, args: emit(builder, *args)
        )
        return emit

    return define


def _define_operator(symbol: Any, instruction: str) -> None:
    compares = not instruction.isalpha() and instruction not in ("and_", "or_")

    def typer(left: Any, right: Any) -> Any:
        if isinstance(left, LanesType) and (right == left or isinstance(right, types.Integer)):
            return LanesType(left.count, 1) if compares else left
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args[0], _spread(builder, args[1], args[0].type)
        if compares:
            return builder.icmp_unsigned(instruction, left, right)
        return getattr(builder, instruction)(left, right)

    type_callable(symbol)(lambda context: typer)
    lower_builtin(symbol, LanesType, types.Any)(emit)


for _name, _instruction in {
    "and_": "and_", "or_": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr",
    "iand": "and_", "ior": "or_", "ixor": "xor", "iadd": "add", "isub": "sub",
    "add": "add", "sub": "sub", "mul": "mul",
    "eq": "==", "ne": "!=", "lt": "<", "gt": ">",
}.items():  # fmt: skip
    _define_operator(getattr(operator, _name), _instruction)


def loader(count: int, width: int) -> Any:
    """A function that reads row `row` of a contiguous array, given as `array.ctypes.data`."""
    lanes = LanesType(count, width)

    @primitive(lambda address, row: lanes)
    def load(builder: Any, address: Any, row: Any) -> Any:
        rows = builder.inttoptr(address, lanes.llvm.as_pointer())
        return builder.load(builder.gep(rows, [row]), align=1)

    return load


@primitive(lambda mask, chosen, other: chosen)
def where(builder: Any, mask: Any, chosen: Any, other: Any) -> Any:
    return builder.select(mask, chosen, _spread(builder, other, chosen.type))


@primitive(lambda lanes, value: lanes)
def full_like(builder: Any, lanes: Any, value: Any) -> Any:
    return _spread(builder, value, lanes.type)


@primitive(lambda lanes: lanes)
def bit_counts(builder: Any, lanes: Any) -> Any:
    return _call(builder, "ctpop", lanes.type, lanes)


@primitive(lambda lanes: LanesType(lanes.count, 16))
def widen(builder: Any, lanes: Any) -> Any:
    return builder.zext(lanes, ir.VectorType(ir.IntType(16), lanes.type.count))


@primitive(lambda lanes: LanesType(lanes.count * lanes.width // 64, 64))
def as_words(builder: Any, lanes: Any) -> Any:
    count = lanes.type.count * lanes.type.element.width // 64
    return builder.bitcast(lanes, ir.VectorType(ir.IntType(64), count))


@primitive(lambda mask: types.int64)
def to_set(builder: Any, mask: Any) -> Any:
    """The lanes in which a comparison holds, as the bits of an integer."""
    return _resize(builder, builder.bitcast(mask, ir.IntType(mask.type.count)), 64)


@primitive(lambda members: LanesType(16, 1))
def from_set(builder: Any, members: Any) -> Any:
    return builder.bitcast(_resize(builder, members, 16), LanesType(16, 1).llvm)


def _reduction(name: str) -> Any:
    @primitive(lambda lanes: types.int64)
    def reduce(builder: Any, lanes: Any) -> Any:
        value = _call(builder, f"vector.reduce.{name}", lanes.type.element, lanes)
        return _resize(builder, value, 64)

    return reduce


smallest, total, union, parity = map(_reduction, ["umin", "add", "or", "xor"])


def _fold(instruction: str) -> Any:
    @primitive(lambda lanes: LanesType(16, lanes.width))
    def fold(builder: Any, lanes: Any) -> Any:
        while (count := lanes.type.count) > 16:
            low = _shuffle(builder, lanes, list(range(count // 2)))
            high = _shuffle(builder, lanes, list(range(count // 2, count)))
            lanes = getattr(builder, instruction)(low, high)
        return lanes

    return fold


fold_union, fold_total = _fold("or_"), _fold("add")


@primitive(lambda lanes: lanes)
def union_of_others(builder: Any, lanes: Any) -> Any:
    """In each of 16 lanes, the union of the other 15."""
    others = ir.Constant(lanes.type, None)
    for step in (1, 2, 4, 8):
        partners = _shuffle(builder, builder.or_(lanes, others), [i ^ step for i in range(16)])
        others = builder.or_(others, partners)
    return others


@primitive(lambda members: types.int64)
def size(builder: Any, members: Any) -> Any:
    return builder.ctpop(members)


@primitive(lambda members: types.int64)
def first(builder: Any, members: Any) -> Any:
    return builder.cttz(members, cgutils.true_bit)


@primitive(lambda address: types.int64)
def read_word(builder: Any, address: Any) -> Any:
    return builder.load_atomic(
        builder.inttoptr(address, ir.IntType(64).as_pointer()), "monotonic", 8
    )


@primitive(lambda address, word: types.int64)
def write_word(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(
        word, builder.inttoptr(address, ir.IntType(64).as_pointer()), "monotonic", 8
    )
    return word


@primitive(lambda address: types.int64)
def prefetch(builder: Any, address: Any) -> Any:
    pointer, int32 = builder.inttoptr(address, cgutils.voidptr_t), ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [pointer.type, int32, int32, int32])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    builder.call(function, [pointer, int32(0), int32(3), int32(1)])
    return address
