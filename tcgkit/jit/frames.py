"""Pausing and resuming: the frames that functions leave in S, and the loop that takes them up again.

A function that can pause is passed `%fp`, the index at which its frame would start, and writes the frame only
while unwinding from a pause. A frame is the live variables and then one cell that holds the number of the
resume point, with the recursion depth above it. A small function is compiled twice: once to be called,
which can then be inlined, and once to be entered at its resume points. A large one has one body for both.
"""

import attrs

from tcgkit.jit.blocks import (
    ARRAY_ARGUMENTS,
    INVARIANT,
    LIKELY,
    PAUSED,
    RESULT,
    BasicBlock,
    Cell,
    Emitter,
    Value,
    reachable,
)
from tcgkit.jit.language import INLINE, Fault, KernelError
from tcgkit.jit.program import FoldedFunction, FoldedKernel

_POINT_BITS = 20
_POINT_MASK = (1 << _POINT_BITS) - 1
_FROM_THE_TOP = _POINT_MASK  # in place of a resume point
_MOST_REPEATED = 100
"""How many instructions a function and its resumer may have in common."""
_RESUMER_PARAMETERS = f"{ARRAY_ARGUMENTS}, i64 %fp, i64 %mark, i64 %answer"


@attrs.frozen
class Site:
    """A pause, or a call that can pause. Its blocks are filled in once the live variables are known."""

    before: BasicBlock
    """Where `top` is to be defined."""
    top: str
    """The register that holds the index just past this frame."""
    save: BasicBlock
    after: BasicBlock
    result: str
    """The variable from which `after` takes the call's value."""


@attrs.frozen
class ResumePoint:
    resumer: str
    frame_size: int


def suspend(code: Emitter, program: FoldedKernel, top: Value) -> None:
    """Check and record the end of the innermost frame, and so of all the frames below it."""
    code.require(code.emit(f"icmp ule i64 {top}, {program.constants['STATE_SIZE']}"), Fault.DEPTH)
    code.store(Cell("S", program.constants["FRAME_TOP"]), code.emit(f"trunc i64 {top} to i32"))


def _resumer(name: str) -> str:
    return f'@"resume.{name}"'


def finish_sites(
    code: Emitter, program: FoldedKernel, name: str, sites: list[Site], points: list[ResumePoint]
) -> dict[int, BasicBlock]:
    """Write the saving and restoring of each site and add it to `points`. Gives where each is resumed."""
    live = code.live_variables()
    restores = {}
    for site in sites:
        saved = sorted(live[site.after] - {site.result})
        number = len(points)
        points.append(ResumePoint(_resumer(name), len(saved) + 1))
        site.before.lines.insert(0, f"{site.top} = add i64 %fp, {len(saved) + 1}")

        code.block = site.save
        cells = [code.narrow(code.read(variable)) for variable in saved]
        if name in program.deep:
            mark = code.emit(f"or i64 {code.emit(f'shl i64 %depth, {_POINT_BITS}')}, {number}")
            cells.append(code.emit(f"trunc i64 {mark} to i32"))
        else:
            cells.append(number)
        for offset, cell in enumerate(cells):
            code.store(Cell("S", code.emit(f"add i64 %fp, {offset}")), cell)
        code.leave(PAUSED, "true")

        restores[number] = code.block = code.new_block()
        for offset, variable in enumerate(saved):
            code.write(variable, code.load(Cell("S", code.emit(f"add i64 %fp, {offset}"))))
        code.write(site.result, "%answer")
        code.jump(site.after)
    if len(points) > _POINT_MASK:
        raise KernelError(f"a kernel can pause in at most {_POINT_MASK} places")
    return restores


def resumable(
    code: Emitter,
    function: FoldedFunction,
    called: BasicBlock,
    top: BasicBlock,
    restores: dict[int, BasicBlock],
) -> str:
    """The definitions that resume a function, whose code starts at `top`.

    `called` is where a call enters, with the depth defined, and is ended here.
    """
    header = f"define internal fastcc {RESULT} {_resumer(function.name)}({_RESUMER_PARAMETERS}) nounwind"
    common = reachable([top]) & reachable(restores.values())
    if function.decorator == INLINE or sum(len(block.lines) for block in common) <= _MOST_REPEATED:
        code.block = called
        code.jump(top)
        return code.text(header, _dispatch(code, restores))

    # The first argument travels in place of the answer, so that most bodies take all theirs in registers.
    first, *others = [f"%p{position}" for position in range(len(function.parameters))] or ["%p0"]
    body = f'@"body.{function.name}"'
    declared = f"{body}({_RESUMER_PARAMETERS}{''.join(f', i64 {each}' for each in others)})"

    def go_on(mark: Value, answer: Value, rest: list[str]) -> None:
        given = "".join(f", i64 {each}" for each in ("%fp", mark, answer, *rest))
        code.forward(f"{body}({ARRAY_ARGUMENTS}{given})")

    code.block = called
    mark = code.emit(f"or i64 {code.emit(f'shl i64 %depth, {_POINT_BITS}')}, {_FROM_THE_TOP}")
    go_on(mark, first if function.parameters else 0, others)
    resumed = code.block = code.new_block()
    go_on("%mark", "%answer", ["poison"] * len(others))
    entry = _dispatch(code, {_FROM_THE_TOP: top, **restores})
    entry.lines.insert(0, f"{first} = add i64 %answer, 0")
    whole = code.text(f"define internal fastcc {RESULT} {declared} nounwind noinline", entry)
    return f"{code.text(header, resumed)}\n{whole}"


def _dispatch(code: Emitter, ways: dict[int, BasicBlock]) -> BasicBlock:
    entry = code.block = code.new_block()
    code.do(f"%depth = lshr i64 %mark, {_POINT_BITS}")
    _, last = ways.popitem()  # The table led here, so the number is one of this function's.
    code.switch(code.emit(f"and i64 %mark, {_POINT_MASK}"), ways, last)
    return entry


def trampoline(program: FoldedKernel, points: list[ResumePoint], symbol: str) -> str:
    """A function that resumes the innermost frame, and each parent in turn as its child returns."""
    frames, size = program.constants["FRAMES"], program.constants["STATE_SIZE"]
    code = Emitter()
    entry, loop, resume, returned, unwound, done, idle = (code.new_block() for _ in range(7))

    code.block = entry
    top = code.load(Cell("S", program.constants["FRAME_TOP"]))
    code.write("top", top)
    code.write("value", "%answer")
    code.require(
        code.emit(f"icmp ule i64 {code.emit(f'sub i64 {top}, {frames}')}, {size - frames}"), Fault.DEPTH
    )
    code.branch(code.emit(f"icmp ne i64 {top}, {frames}"), resume, idle, LIKELY)

    code.block = resume
    top = code.read("top")
    last = code.load(Cell("S", code.emit(f"sub i64 {top}, 1")))
    mark = code.emit(f"and i64 {last}, {2**32 - 1}")
    number = code.emit(f"and i64 {mark}, {_POINT_MASK}")
    code.require(code.emit(f"icmp ult i64 {number}, {len(points)}"), Fault.DEPTH)
    row = code.emit(f"getelementptr inbounds {{ptr, i64}}, ptr @points, i64 {number}")
    point = code.emit(f"load {{ptr, i64}}, ptr {row}, {INVARIANT}")
    start = code.emit(f"sub i64 {top}, {code.emit(f'extractvalue {{ptr, i64}} {point}, 1')}")
    code.require(code.emit(f"icmp sge i64 {start}, {frames}"), Fault.DEPTH)
    resumer = code.emit(f"extractvalue {{ptr, i64}} {point}, 0")
    arguments = f"{ARRAY_ARGUMENTS}, i64 {start}, i64 {mark}, i64 {code.read('value')}"
    result = code.emit(f"call fastcc {RESULT} {resumer}({arguments})")
    value = code.emit(f"extractvalue {RESULT} {result}, 0")
    code.branch(code.emit(f"extractvalue {RESULT} {result}, 1"), unwound, returned)

    code.block = returned
    code.branch(code.emit(f"icmp eq i64 {start}, {frames}"), done, loop)
    code.block = loop
    code.write("top", start)
    code.write("value", value)
    code.jump(resume)
    code.block = unwound
    code.leave(value, "true")
    code.block = done
    code.leave(value)
    code.block = idle
    code.leave(0)

    rows = ", ".join(f"{{ptr, i64}} {{ptr {point.resumer}, i64 {point.frame_size}}}" for point in points)
    header = f"define internal fastcc {RESULT} {symbol}({ARRAY_ARGUMENTS}, i64 %answer) nounwind alwaysinline"
    return f"@points = private constant [{len(points)} x {{ptr, i64}}] [{rows}]\n{code.text(header, entry)}"
