"""A direct kernel never pauses: it calls a function of the caller's for each answer, and plays straight on.

It needs no frames. Its arrays lie in one block, so that a single register, which no call disturbs, leads to
them all: first the headroom, which no index can reach, then S, and then R.
"""

from tcgkit.jit.blocks import INVARIANT, Emitter
from tcgkit.jit.program import FoldedKernel

BLOCK_ARGUMENT = "ptr swiftself %S"
_TABLES, _ANSWERER, _CONTEXT = -1, -2, -3  # in the headroom, counted in addresses from S


def _slot(place: int) -> str:
    return f"getelementptr ptr, ptr %S, i64 {place}"


def _records(program: FoldedKernel) -> str:
    return f"getelementptr inbounds i32, ptr %S, i64 {program.constants['STATE_SIZE']}"


def entering(program: FoldedKernel) -> str:
    """An export's first lines, which go to `done` unless the arrays are laid out right."""
    lines = [f"%after = {_records(program)}", "%joined = icmp eq ptr %after, %R"]
    lines += ["br i1 %joined, label %enter, label %done", "enter:"]
    for place, value in ((_TABLES, "ptr %T"), (_ANSWERER, "i64 %a2"), (_CONTEXT, "i64 %a3")):
        lines += [f"%slot{-place} = {_slot(place)}", f"store {value}, ptr %slot{-place}"]
    return "\n".join(lines)


def find_arrays(code: Emitter, program: FoldedKernel) -> None:
    code.do(f"%T = load ptr, ptr {code.emit(_slot(_TABLES))}, {INVARIANT}")
    code.do(f"%R = {_records(program)}")


def answer(code: Emitter) -> str:
    answerer, context = (code.emit(f"load ptr, ptr {code.emit(_slot(x))}") for x in (_ANSWERER, _CONTEXT))
    return code.emit(f"call i64 {answerer}(ptr {context}, ptr %S, i64 0) nounwind")
