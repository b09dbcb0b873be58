"""Lowers an index into S, T or R to a cell that is inside its array, by a fence or by a check."""

import ast
from collections.abc import Callable

from tcgkit.jit import arithmetic
from tcgkit.jit.blocks import Cell, Emitter, Value
from tcgkit.jit.fences import fence, wrapping
from tcgkit.jit.program import FoldedKernel


def cell(
    code: Emitter, program: FoldedKernel, array: str, position: ast.expr, value: Callable[[ast.expr], Value]
) -> Cell:
    if not (found := fence(array, position, program.least_length(array))):
        return checked(code, program, array, value(position))
    if found.rest is None:
        return Cell(array, found.offset)
    wrapped = code.emit(f"and i64 {value(found.rest)}, {found.mask}")
    mask = wrapping(found.column.bound) if found.column and found.column.bound else 0
    return Cell(array, code.emit(f"add nuw nsw i64 {wrapped}, {found.offset}"), found.column, mask)


def checked(code: Emitter, program: FoldedKernel, array: str, index: Value) -> Cell:
    arithmetic.check_index(code, index, length(code, program, array))
    return Cell(array, index)


def length(code: Emitter, program: FoldedKernel, array: str) -> Value:
    return program.constants["STATE_SIZE"] if array == "S" else arithmetic.stored_length(code, array)
