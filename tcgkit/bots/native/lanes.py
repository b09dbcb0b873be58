"""A vector of 32 floats that Numba keeps in registers: one row of a network's weights.

Every operation is plain IEEE arithmetic in a fixed order, so results are the same on every processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 32
ROW_BYTES = 4 * LANES
Floats = np.ndarray[Any, np.dtype[np.float32]]

_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


def new_rows(count: int) -> Floats:
    """Zeroed rows that start on a cache line."""
    memory = np.zeros(count * LANES + _CACHE_LINE, np.float32)
    skip = -memory.ctypes.data % _CACHE_LINE // memory.itemsize
    return memory[skip : skip + count * LANES].reshape(count, LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, front: Any) -> None:
        super().__init__(manager, front, _VECTOR)


_ROW = _Lanes()
Row = Any


def _operation(signature: Any, emit: Callable[..., Any]) -> Callable[..., Any]:
    typed = signature, lambda _context, builder, _signature, arguments: emit(builder, *arguments)
    typers = [lambda _context, a: typed, lambda _context, a, b: typed, lambda _context, a, b, c: typed]
    made: Callable[..., Any] = intrinsic(typers[len(signature.args) - 1])
    return made


def _pick(builder: Any, row: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(row, row, ir.Constant(ir.VectorType(_INDEX, len(lanes)), lanes))


def _load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


def _store(builder: Any, address: Any, row: Any) -> None:
    builder.store(row, builder.inttoptr(address, _VECTOR.as_pointer()), align=4)


def _fetch(builder: Any, address: Any) -> None:
    pointer = ir.IntType(8).as_pointer()
    declared = ir.FunctionType(ir.VoidType(), [pointer, *[_INDEX] * 3])
    prefetch = cgutils.get_or_insert_function(builder.module, declared, "llvm.prefetch.p0")
    for offset in range(0, ROW_BYTES, _CACHE_LINE):
        line = builder.inttoptr(builder.add(address, address.type(offset)), pointer)
        builder.call(prefetch, [line, _INDEX(0), _INDEX(3), _INDEX(1)])  # to read, to keep, and as data


def _spread(builder: Any, number: Any) -> Any:
    return _pick(builder, builder.insert_element(_VECTOR(ir.Undefined), number, _INDEX(0)), [0] * LANES)


def _total(builder: Any, row: Any) -> Any:
    while half := row.type.count // 2:
        row = builder.fadd(_pick(builder, row, [*range(half)]), _pick(builder, row, [*range(half, 2 * half)]))
    return builder.extract_element(row, _INDEX(0))


def _root(builder: Any, row: Any) -> Any:
    declared = ir.FunctionType(_VECTOR, [_VECTOR])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, declared, f"llvm.sqrt.v{LANES}f32"), [row]
    )


def _by_sign(builder: Any, row: Any, positive: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", row, _VECTOR(None)), positive, otherwise)


load = _operation(_ROW(types.int64), _load)
store = _operation(types.void(types.int64, _ROW), _store)
fetch = _operation(types.void(types.int64), _fetch)
"""Starts a row on its way to the cache."""
spread = _operation(_ROW(types.float32), _spread)
total = _operation(types.float32(_ROW), _total)
root = _operation(_ROW(_ROW), _root)
by_sign = _operation(_ROW(_ROW, _ROW, _ROW), _by_sign)
"""`by_sign(row, positive, otherwise)` takes each lane from `positive` where that of `row` is above zero."""


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(symbol)(lambda _context: lambda a, b: _ROW if a == b == _ROW else None)
    lower_builtin(symbol, _ROW, _ROW)(
        lambda _context, builder, _signature, arguments: getattr(builder, instruction)(*arguments)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
