"""Assembles a whole kernel as LLVM IR: its tuples, its functions and the C entry points."""

from tcgkit.jit import arithmetic, direct, frames, ranks
from tcgkit.jit.blocks import ACCESS, ARRAY_ARGUMENTS, INVARIANT, METADATA, PAUSED, RESULT, column_metadata
from tcgkit.jit.calls import signature
from tcgkit.jit.inlining import plan_inlining
from tcgkit.jit.language import EXPORT_ARGUMENTS, ON_FAULT, RESUME, SIZES, Column
from tcgkit.jit.program import FoldedKernel
from tcgkit.jit.speculation import Speculation
from tcgkit.jit.statements import lower_function

_ARGUMENTS = [f"%a{position}" for position in range(EXPORT_ARGUMENTS)]
# LLVM doesn't count the addresses of `memset` and `memcpy` when it reserves memory for loading, and aborts if
# they don't fit. This byte is never used, but its alignment makes LLVM reserve more than enough.
_SPARE = "@spare = global i8 0, align 256"


def export_symbol(name: str) -> str:
    return "tcgkit_" + name.encode("ascii", "xmlcharrefreplace").decode()


def lower_kernel(program: FoldedKernel) -> str:
    points: list[frames.ResumePoint] = []
    sure: set[str] = set()
    inlining, speculation = plan_inlining(program), Speculation(program)
    parts = [
        lower_function(program, each, inlining[name], speculation, points, sure)
        for name, each in program.functions.items()
    ]
    parts += [arithmetic.tuple_definition(name, values) for name, values in program.tuples.items()]
    for name in program.exports:
        arguments = _ARGUMENTS[: len(program.functions[name].parameters)]
        call = signature(program, name, arguments, program.constants.get("FRAMES", 0), 0)
        parts.append(_entry_point(program, name, call, pauses=name in program.pausing))
    if points:
        parts.append(frames.trampoline(program, points, "@trampoline"))
        call = f"@trampoline({ARRAY_ARGUMENTS}, i64 {_ARGUMENTS[0]})"
        parts.append(_entry_point(program, RESUME, call, pauses=True))
    else:
        parts.append(f"{_header(RESUME)} {{ ret i64 0 }}")
    parts += [ranks.DEFINITION] * ("rank_records" in program.call_counts)
    columns = sorted({int(each) for each in program.constants.values() if isinstance(each, Column)})
    return "\n".join([*parts, _SPARE, arithmetic.DECLARATIONS, METADATA, *map(column_metadata, columns)])


def _header(name: str) -> str:
    parameters = ", ".join(f"i64 {argument}" for argument in _ARGUMENTS)
    return f'define i64 @"{export_symbol(name)}"({ARRAY_ARGUMENTS}, {parameters}) nounwind'


def _check_lengths(program: FoldedKernel) -> str:
    """Fences rely on the promised lengths, so with a shorter T or R no kernel code runs at all."""
    if not program.fenced:
        return ""
    lines = []
    for array in "TR":
        lines += [
            f"%{array}.length = load i32, ptr %{array}, {INVARIANT}",
            f"%{array}.fits = icmp sge i32 %{array}.length, {program.constants[SIZES[array]]}",
            f"br i1 %{array}.fits, label %{array}.fitted, label %done",
            f"{array}.fitted:",
        ]
    return "\n".join(lines)


def _entry_point(program: FoldedKernel, name: str, call: str, *, pauses: bool) -> str:
    find_top = empty_stack = handle_fault = ""
    if program.direct:
        call += " noinline"  # Functions take the headroom for constant, so they must come after its stores.
    if pauses:
        find_top = f"%top = getelementptr inbounds i32, ptr %S, i64 {program.constants['FRAME_TOP']}"
        empty_stack = f"store i32 {program.constants['FRAMES']}, ptr %top, {ACCESS['S']}"
    if ON_FAULT in program.functions:
        handle_fault = f"call fastcc {RESULT} {signature(program, ON_FAULT, ['%value'], 0, 0)} noinline"
    return f"""{_header(name)} {{
  {find_top}
  {_check_lengths(program)}
  {direct.entering(program) if program.direct else ""}
  {empty_stack if name != RESUME else ""}
  %result = call fastcc {RESULT} {call}
  %value = extractvalue {RESULT} %result, 0
  %unwound = extractvalue {RESULT} %result, 1
  br i1 %unwound, label %stopped, label %returned
returned:
  {empty_stack}
  ret i64 %value
stopped:
  %paused = icmp eq i64 %value, {PAUSED}
  br i1 %paused, label %done, label %abandoned
abandoned:
  {empty_stack}
  %faulted = icmp sgt i64 %value, 0
  br i1 %faulted, label %fault, label %done
fault:
  {handle_fault}
  br label %done
done:
  ret i64 0
}}"""
