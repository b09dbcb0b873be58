"""Lowers `rank_records`, which compares every cell of a range with every other, many at a time.

For a few hundred cells that is quicker than sorting, since no branch depends on what they hold. LLVM cuts the
vectors to those that the processor has.
"""

from tcgkit.jit import arithmetic
from tcgkit.jit.blocks import Cell, Emitter, Value
from tcgkit.jit.language import LANES

_VECTOR = f"<{LANES} x i32>"
DEFINITION = f"""
define internal void @rank(ptr %to, ptr %cells, i64 %count) nounwind noinline {{
entry:
  br label %block
block:
  %first = phi i64 [0, %entry], [%following, %counted]
  %from = getelementptr inbounds i32, ptr %cells, i64 %first
  %these = load {_VECTOR}, ptr %from, align 4
  br label %compare
compare:
  %index = phi i64 [0, %block], [%next, %compare]
  %before = phi {_VECTOR} [zeroinitializer, %block], [%ranks, %compare]
  %at = getelementptr inbounds i32, ptr %cells, i64 %index
  %other = load i32, ptr %at
  %lane = insertelement {_VECTOR} poison, i32 %other, i64 0
  %lanes = shufflevector {_VECTOR} %lane, {_VECTOR} poison, {_VECTOR} zeroinitializer
  %is_below = icmp slt {_VECTOR} %lanes, %these
  %below = zext <{LANES} x i1> %is_below to {_VECTOR}
  %ranks = add {_VECTOR} %before, %below
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %compare, label %counted
counted:
  %into = getelementptr inbounds i32, ptr %to, i64 %first
  store {_VECTOR} %ranks, ptr %into, align 4
  %following = add i64 %first, {LANES}
  %more_blocks = icmp ult i64 %following, %count
  br i1 %more_blocks, label %block, label %done
done:
  ret void
}}"""


def rank(code: Emitter, length: Value, to: Value, start: Value, count: Value) -> None:
    check, done = code.new_block(), code.new_block()
    code.branch(code.emit(f"icmp sgt i64 {count}, 0"), check, done)
    code.block = check
    arithmetic.check_range(code, start, count, length)  # so that rounding it up can't overflow
    whole = code.emit(f"and i64 {code.emit(f'add i64 {count}, {LANES - 1}')}, {-LANES}")
    for first in (start, to):
        arithmetic.check_range(code, first, whole, length)
    arithmetic.protect_length(code, "R", to)
    ranks, cells = (code.address(Cell("R", first)) for first in (to, start))
    code.do(f"call void @rank(ptr {ranks}, ptr {cells}, i64 {count})")
    code.jump(done)
    code.block = done
