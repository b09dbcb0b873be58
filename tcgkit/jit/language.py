"""The fixed names and limits of kernel code, and the ways in which it can go wrong."""

import ast
import enum

ARRAYS = ("S", "T", "R")
BUILT_INS = {
    "pause": 0,
    "halt": 0,
    "fault": 1,
    "fill": 3,
    "fill_records": 3,
    "save": 3,
    "restore": 3,
    "rank_records": 3,
    "far": 1,
    "min": 2,
    "max": 2,
    "abs": 1,
    "int": 1,
    "bool": 1,
}
"""Each built-in function, and how many arguments it takes."""

SIZES = {"S": "STATE_SIZE", "T": "TABLE_SIZE", "R": "RECORD_SIZE"}
"""The constants by which a kernel with fences promises the least length of each array."""

INLINE, RARE = "inline", "rare"
"""The decorators: copy a function into every caller, or keep it out of their way."""

RESUME = "resume"
ON_FAULT = "on_fault"
EXPORT_ARGUMENTS = 4
LANES = 32
"""How many cells `rank_records` takes at a time."""
HEADROOM = 16
"""The cells before `S` that a direct kernel needs for its own use."""
USUAL_DEPTH = 200
"""How many calls of recursive functions may be under way at once, unless a kernel sets `DEPTH_LIMIT`."""
MAX_DEPTH = 2047  # as much as a frame can note


class Fault(enum.IntEnum):
    """Why running kernel code was abandoned: the argument of its `on_fault`."""

    INDEX = 1
    OVERFLOW = 2
    DIVISION = 3
    DEPTH = 4


class Column(int):
    """A constant declared as `NAME: length = start`. What is added to it must be below the length.

    Behind fences, columns of one length share the wrapping of their index, and are known not to overlap.
    `NAME: (length, bound) = start` also says that its cells are from 0 up to the bound. They are then wrapped
    as they are read, which is free for a byte, and can be indices as they stand.
    """

    length: int
    bound: int = 0


class KernelError(Exception):
    """The source is not kernel code. `line` counts from 1, and is None if no one line is to blame."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"kernel line {line}: {message}")
        self.line = line


def unsupported(node: ast.stmt | ast.expr | ast.pattern) -> KernelError:
    return KernelError(f"`{ast.unparse(node).splitlines()[0]}` is not kernel code", node.lineno)


def fits(value: int, bits: int) -> bool:
    """Whether a signed integer of this width holds the value."""
    return -(1 << bits - 1) <= value < 1 << bits - 1
