"""Keeps an access inside its array by wrapping the index, where a check would take a branch.

Checks cost more than their instructions: a function that can fault can't be made branch-free, and each of its
callers must test for unwinding. So a kernel whose indices are right by construction may ask for fences.
"""

import ast

import attrs

from tcgkit.jit.folding import constant
from tcgkit.jit.language import Column

_BYTE = 256  # Wrapping here takes no instruction: the index is read as a byte.


@attrs.frozen
class Fence:
    """The index `offset + (rest & mask)`."""

    offset: int
    rest: ast.expr | None
    mask: int = 0
    column: Column | None = None


def fence(array: str, index: ast.expr, size: int) -> Fence | None:
    """How to wrap a folded index into an array of `size` cells or more, or None if it must be checked."""
    constants, others = _terms(index)
    offset = sum(constants)
    if not 0 <= offset < size:
        return None
    if not others:
        return Fence(offset, None)
    rest = others[0]
    for other in others[1:]:
        rest = ast.copy_location(ast.BinOp(rest, ast.Add(), other), index)
    widest = 1 << (size - offset).bit_length() - 1
    column = next((each for each in constants if isinstance(each, Column)), None)
    if column is not None and (reach := power_of_two(column.length)) <= widest:
        return Fence(offset, rest, max(reach, min(_BYTE, widest)) - 1, column)
    # Callers may lengthen R, so an index that isn't into one of its columns can be any size.
    return None if array == "R" else Fence(offset, rest, widest - 1)


def wrapping(length: int) -> int:
    """The mask for numbers below a length."""
    return max(power_of_two(length), _BYTE) - 1


def power_of_two(least: int) -> int:
    return 1 << max(least - 1, 0).bit_length()


def _terms(node: ast.expr) -> tuple[list[int], list[ast.expr]]:
    """The constants of a sum, and its other terms in order."""
    match node:
        case ast.Constant(int(value)):
            return [value], []
        case ast.BinOp(left, ast.Add(), right):
            (constants, others), (more_constants, more) = _terms(left), _terms(right)
            return constants + more_constants, others + more
        case ast.BinOp(left, ast.Sub(), right) if value := constant(right) or 0:
            constants, others = _terms(left)
            return [*constants, -value], others
    return [], [node]
