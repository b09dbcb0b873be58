"""Raw memory and calls by address, for Numba functions.

Hot loops pass addresses as integers, because Numba counts references whenever an array is passed. Nothing
here checks bounds, and whoever hands out an address must keep its array alive.
"""

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tcgkit.bots.native.compiling import inline

_LONG = ir.IntType(64)
_BYTES = ir.IntType(8).as_pointer()
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def address_of(cells: "array[int] | np.ndarray[Any, Any]") -> int:
    return cells.buffer_info()[0] if isinstance(cells, array) else int(cells.ctypes.data)


def _pointer(item: Any) -> Callable[[int], Any]:
    pointer = types.CPointer(item)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    made: Callable[[int], Any] = intrinsic(lambda _context, address: (pointer(types.int64), generate))
    return made


ints = _pointer(types.int32)
"""`ints(address)[index]` reads or writes an int32. `chars`, `longs`, `floats` and `doubles` are alike."""
chars = _pointer(types.int8)
longs = _pointer(types.int64)
floats = _pointer(types.float32)
doubles = _pointer(types.float64)


def _generate_call(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    # Addresses and 64-bit integers are passed alike on every platform that LLVM's JIT supports.
    function = ir.FunctionType(_LONG, [_LONG] * (len(arguments) - 1))
    return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), arguments[1:])


def _generate_copy(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
    target, source = (builder.inttoptr(each, _BYTES) for each in arguments[:2])
    cgutils.raw_memcpy(builder, target, source, arguments[2], 4)


call: Callable[[int, int, int, int, int, int, int, int], int] = intrinsic(
    lambda _context, export, s, t, r, a, b, c, d: (types.int64(*[types.int64] * 8), _generate_call)
)
"""`call(export, S, T, R, a, b, c, d)` runs one of a kernel's exports."""

call_back: Callable[[int, int, int, int], int] = intrinsic(
    lambda _context, function, a, b, c: (types.int64(*[types.int64] * 4), _generate_call)
)
"""`call_back(function, a, b, c)` runs a function whose address came from `compiling.pointer_to`."""

copy_cells: Callable[[int, int, int], None] = intrinsic(
    lambda _context, target, source, count: (types.void(*[types.int64] * 3), _generate_copy)
)
"""`copy_cells(target, source, count)` copies so many cells of four bytes."""


@inline
def mix(value: int) -> int:
    """SplitMix64's scrambler."""
    bits = np.uint64(value) + _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@inline
def roll(stream: int) -> int:
    """31 random bits from the stream whose 64-bit state is at this address."""
    state = np.uint64(longs(stream)[0]) + _GOLDEN
    longs(stream)[0] = state
    return (mix(state) >> 33) & 0x7FFFFFFF  # type: ignore[arg-type]


@inline
def below(stream: int, limit: int) -> int:
    return (roll(stream) * limit) >> 31


@inline
def fraction(stream: int) -> float:
    """From 0 up to 1."""
    return roll(stream) * 2.0**-31
