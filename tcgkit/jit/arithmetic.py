"""Python's integer operators and checked array access, in LLVM IR that is defined for every operand."""

import ast
from collections.abc import Mapping

from tcgkit.jit.blocks import INVARIANT, Cell, Emitter, Value
from tcgkit.jit.fences import wrapping
from tcgkit.jit.language import Fault, fits

_PLAIN = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
_PREDICATES = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge"}
_MAX_SHIFT = 63

DECLARATIONS = """
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
"""


def compare(code: Emitter, op: ast.cmpop, left: Value, right: Value) -> str:
    return code.emit(f"icmp {_PREDICATES[type(op)]} i64 {left}, {right}")


def binary(code: Emitter, op: ast.operator, left: Value, right: Value, *, fenced: bool) -> Value:
    if isinstance(op, ast.FloorDiv | ast.Mod):
        return _divide(code, left, right, remainder=isinstance(op, ast.Mod))
    if isinstance(op, ast.LShift | ast.RShift):
        instruction = "shl" if isinstance(op, ast.LShift) else "ashr"
        if fenced:
            right = code.emit(f"and i64 {right}, {_MAX_SHIFT}")
        elif not (isinstance(right, int) and 0 <= right <= _MAX_SHIFT):
            if instruction == "ashr":
                right = code.emit(f"call i64 @llvm.smin.i64(i64 {right}, i64 {_MAX_SHIFT})")
            code.require(code.emit(f"icmp ule i64 {right}, {_MAX_SHIFT}"), Fault.OVERFLOW)
        return code.emit(f"{instruction} i64 {left}, {right}")
    return code.emit(f"{_PLAIN[type(op)]} i64 {left}, {right}")


def _divide(code: Emitter, left: Value, right: Value, *, remainder: bool) -> Value:
    if isinstance(right, int) and right > 0:
        if right.bit_count() == 1:
            return code.emit(
                f"and i64 {left}, {right - 1}" if remainder else f"ashr i64 {left}, {right.bit_length() - 1}"
            )
        # Rounding down, -1 - x divides as the mirror image of x, so one unsigned division serves both signs.
        sign = code.emit(f"ashr i64 {left}, {_MAX_SHIFT}")
        mirrored = code.emit(f"udiv i64 {code.emit(f'xor i64 {left}, {sign}')}, {right}")
        quotient = code.emit(f"xor i64 {mirrored}, {sign}")
        return (
            code.emit(f"sub i64 {left}, {code.emit(f'mul i64 {quotient}, {right}')}")
            if remainder
            else quotient
        )

    code.require(code.emit(f"icmp ne i64 {right}, 0"), Fault.DIVISION)
    # The processor traps on the lowest integer over -1, so divide by 1 then and negate.
    negate = code.emit(f"icmp eq i64 {right}, -1")
    divisor = code.emit(f"select i1 {negate}, i64 1, i64 {right}")
    rest = code.emit(f"srem i64 {left}, {divisor}")
    signs_differ = code.emit(f"icmp slt i64 {code.emit(f'xor i64 {rest}, {right}')}, 0")
    rounded_up = code.emit(f"and i1 {signs_differ}, {code.emit(f'icmp ne i64 {rest}, 0')}")
    if remainder:
        return code.emit(f"add i64 {rest}, {code.emit(f'select i1 {rounded_up}, i64 {right}, i64 0')}")
    quotient = code.emit(f"sdiv i64 {left}, {divisor}")
    quotient = code.emit(f"add i64 {quotient}, {code.emit(f'sext i1 {rounded_up} to i64')}")
    return code.emit(f"select i1 {negate}, i64 {code.emit(f'sub i64 0, {left}')}, i64 {quotient}")


def stored_length(code: Emitter, array: str) -> str:
    """The length of T or R, which is in its cell 0."""
    return code.emit(f"zext i32 {code.emit(f'load i32, ptr %{array}, {INVARIANT}')} to i64")


def check_index(code: Emitter, index: Value, length: Value) -> None:
    if not (isinstance(index, int) and isinstance(length, int) and 0 <= index < length):
        code.require(code.emit(f"icmp ult i64 {index}, {length}"), Fault.INDEX)


def protect_length(code: Emitter, array: str, index: Value) -> None:
    """Refuse a write to the cell that every other check on R relies on."""
    if array == "R" and not (isinstance(index, int) and index > 0):
        code.require(code.emit(f"icmp ne i64 {index}, 0"), Fault.INDEX)


def check_range(code: Emitter, start: Value, count: Value, length: Value) -> str:
    """Gives the end of a range whose count is positive."""
    check_index(code, start, length)
    end = code.emit(f"add i64 {start}, {count}")
    code.require(code.emit(f"icmp ule i64 {end}, {length}"), Fault.INDEX)
    return end


def copy(code: Emitter, to: Cell, source: Cell, count: Value, lengths: Mapping[str, Value]) -> None:
    """From one array to another. The cells are checked here."""
    check, done = code.new_block(), code.new_block()
    code.branch(code.emit(f"icmp sgt i64 {count}, 0"), check, done)
    code.block = check
    for each in (to, source):
        check_range(code, each.index, count, lengths[each.array])
    protect_length(code, to.array, to.index)
    ends, size = f"ptr {code.address(to)}, ptr {code.address(source)}", code.emit(f"shl i64 {count}, 2")
    code.do(f"call void @llvm.memcpy.p0.p0.i64({ends}, i64 {size}, i1 false)")
    code.jump(done)
    code.block = done


def fill(code: Emitter, array: str, length: Value, start: Value, count: Value, value: Value) -> None:
    check, loop, done = code.new_block(), code.new_block(), code.new_block()
    code.branch(code.emit(f"icmp sgt i64 {count}, 0"), check, done)
    code.block = check
    end = check_range(code, start, count, length)
    protect_length(code, array, start)
    cell = code.narrow(value)
    cursor = code.new_name()
    code.write(cursor, start)
    code.jump(loop)
    code.block = loop
    index = code.read(cursor)
    code.store(Cell(array, index), cell)
    following = code.emit(f"add i64 {index}, 1")
    code.write(cursor, following)
    code.branch(code.emit(f"icmp ult i64 {following}, {end}"), loop, done)
    code.block = done


def tuple_definition(name: str, values: tuple[int, ...]) -> str:
    """Padded with zeros, so that a wrapped index stays inside."""
    kind, room = _element_type(values), wrapping(len(values)) + 1
    elements = ", ".join(f"{kind} {value}" for value in (*values, *[0] * (room - len(values))))
    return f'@"tuple.{name}" = private unnamed_addr constant [{room} x {kind}] [{elements}]'


def tuple_element(code: Emitter, name: str, values: tuple[int, ...], index: Value, *, fenced: bool) -> Value:
    if fenced:
        index = code.emit(f"and i64 {index}, {wrapping(len(values))}")
    else:
        check_index(code, index, len(values))
    kind = _element_type(values)
    address = code.emit(f'getelementptr inbounds {kind}, ptr @"tuple.{name}", i64 {index}')
    element = code.emit(f"load {kind}, ptr {address}, {INVARIANT}")
    return element if kind == "i64" else code.emit(f"sext {kind} {element} to i64")


def _element_type(values: tuple[int, ...]) -> str:
    low, high = min(values, default=0), max(values, default=0)
    return next(f"i{bits}" for bits in (8, 16, 32, 64) if fits(low, bits) and fits(high, bits))
