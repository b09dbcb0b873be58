"""Records with named, typed fields that Python and Numba functions share by address."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

Fields = TypeVar("Fields")


def _dtype(fields: type) -> np.dtype[Any]:
    formats = {int: np.int64, float: np.float64}
    return np.dtype([(name, formats[kind]) for name, kind in fields.__annotations__.items()], align=True)


def size_of(fields: type) -> int:
    return _dtype(fields).itemsize


def new_record(fields: type[Fields]) -> tuple[Fields, int]:
    """A zeroed record with the annotated `int` and `float` fields of a class, and its address."""
    memory = np.zeros(1, _dtype(fields))
    return cast(Fields, memory.view(np.recarray)[0]), int(memory.ctypes.data)


def reader(fields: type[Fields]) -> Callable[[int], Fields]:
    """For native code: a function from an address to the record that lies there."""
    record = numba.from_dtype(_dtype(fields))

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(record))

    made: Callable[[int], Fields] = intrinsic(lambda _context, address: (record(types.int64), generate))
    return made
