"""Collects one function's LLVM IR as basic blocks of text, and finds which variables are live in each.

Text, because llvmlite's object builder is slow. Variables are stack slots that LLVM turns into registers.
"""

from collections.abc import Iterable

import attrs

from tcgkit.jit.language import Fault, fits

RESULT = "{i64, i1}"
"""What every function returns: a value and false, or the reason for unwinding and true."""
PAUSED = 0
HALTED = -1
"""The reasons for unwinding, besides the faults."""

# Alias tags tell LLVM that the arrays are apart. They cost the inliner less than `noalias` parameters do.
METADATA = """
!0 = !{}
!1 = !{!"branch_weights", i32 100000, i32 1}
!2 = !{!"kernel"}
!3 = !{!"S", !2}
!4 = !{!"R", !2}
!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
"""
INVARIANT = "!invariant.load !0"
LIKELY = "!prof !1"
UNPREDICTABLE = "!unpredictable !0"
ACCESS = {"S": "!tbaa !5", "R": "!tbaa !6", "T": INVARIANT}
ARRAY_ARGUMENTS = "ptr %S, ptr %T, ptr %R"

_FIRST_COLUMN_TAG = 10

Value = str | int
"""An LLVM register or a constant."""


@attrs.frozen
class Cell:
    """A place that is known to be inside its array."""

    array: str
    index: Value
    column: int | None = None
    """Where its column starts, if it is in one."""
    mask: int = 0
    """That wraps its value, if it has a bound."""

    @property
    def access(self) -> str:
        if self.column is None or self.array != "S":
            return ACCESS[self.array]
        return f"!tbaa !{_FIRST_COLUMN_TAG + 2 * self.column + 1}"


def column_metadata(start: int) -> str:
    """The alias tag that sets one column of S apart from the others."""
    kind = _FIRST_COLUMN_TAG + 2 * start
    return f'!{kind} = !{{!"{start}", !3}}\n!{kind + 1} = !{{!{kind}, !{kind}, i64 0}}'


@attrs.define(eq=False)
class BasicBlock:
    label: str
    lines: list[str] = attrs.Factory(list)
    successors: list["BasicBlock"] = attrs.Factory(list)
    reads: set[str] = attrs.Factory(set)
    """The variables that it reads before it writes them."""
    writes: set[str] = attrs.Factory(set)


class Emitter:
    """Appends instructions to `block`."""

    def __init__(self) -> None:
        self.blocks: list[BasicBlock] = []
        self.slots: dict[str, str] = {}
        self.unwinds = False
        self._names = 0
        self._narrow: dict[Value, str] = {}
        self._faults: dict[Fault, BasicBlock] = {}
        self._exit = self.block = self.new_block()
        result = self.emit(f"insertvalue {RESULT} undef, i64 {self.emit('load i64, ptr %result')}, 0")
        result = self.emit(f"insertvalue {RESULT} {result}, i1 {self.emit('load i1, ptr %unwinding')}, 1")
        self.do(f"ret {RESULT} {result}")

    def new_name(self) -> str:
        self._names += 1
        return f"%v{self._names}"

    def new_block(self) -> BasicBlock:
        self.blocks.append(BasicBlock(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def do(self, instruction: str) -> None:
        self.block.lines.append(instruction)

    def emit(self, instruction: str) -> str:
        name = self.new_name()
        self.block.lines.append(f"{name} = {instruction}")
        return name

    def read(self, variable: str) -> str:
        if variable not in self.block.writes:
            self.block.reads.add(variable)
        return self.emit(f"load i64, ptr {self._slot(variable)}")

    def write(self, variable: str, value: Value) -> None:
        self.block.writes.add(variable)
        self.do(f"store i64 {value}, ptr {self._slot(variable)}")

    def _slot(self, variable: str) -> str:
        return self.slots.setdefault(variable, f"%s{len(self.slots)}")

    def _end(self, instruction: str, *successors: BasicBlock) -> None:
        self.do(instruction)
        self.block.successors += successors
        self.block = BasicBlock("unreachable")  # Takes whatever follows a jump, and is never printed.

    def jump(self, target: BasicBlock) -> None:
        self._end(f"br label %{target.label}", target)

    def branch(self, flag: str, yes: BasicBlock, no: BasicBlock, hint: str = "") -> None:
        self._end(f"br i1 {flag}, label %{yes.label}, label %{no.label}" + f", {hint}" * bool(hint), yes, no)

    def select(self, flag: str, yes: Value, no: Value) -> str:
        return self.emit(f"select i1 {flag}, i64 {yes}, i64 {no}, {UNPREDICTABLE}")

    def switch(self, value: Value, cases: dict[int, BasicBlock], default: BasicBlock) -> None:
        arms = " ".join(f"i64 {case}, label %{block.label}" for case, block in cases.items())
        self._end(f"switch i64 {value}, label %{default.label} [{arms}]", default, *cases.values())

    def leave(self, value: Value, unwinding: str = "false") -> None:
        self.unwinds |= unwinding != "false"
        self.do(f"store i64 {value}, ptr %result")
        self.do(f"store i1 {unwinding}, ptr %unwinding")
        self.jump(self._exit)

    def forward(self, call: str) -> None:
        """Return just what another function does."""
        self._end(f"ret {RESULT} {self.emit(f'tail call fastcc {RESULT} {call}')}")

    def fault(self, fault: Fault) -> BasicBlock:
        """The block that starts to unwind with this fault."""
        if fault not in self._faults:
            current = self.block
            self._faults[fault] = self.block = self.new_block()
            self.leave(fault.value, "true")
            self.block = current
        return self._faults[fault]

    def require(self, flag: str, fault: Fault) -> None:
        onward = self.new_block()
        self.branch(flag, onward, self.fault(fault), LIKELY)
        self.block = onward

    def load(self, cell: Cell) -> str:
        narrow = self.emit(f"load i32, ptr {self.address(cell)}, {cell.access}")
        if cell.mask:
            narrow = self.emit(f"and i32 {narrow}, {cell.mask}")
        value = self.emit(f"sext i32 {narrow} to i64")
        self._narrow[value] = narrow
        return value

    def store(self, cell: Cell, narrow: Value, *, whole: bool = False) -> None:
        """Write a 32-bit value.

        Unless it is kept `whole`, LLVM may write just the byte that changed, which stalls the next read.
        """
        place = f"i32 {narrow}, ptr {self.address(cell)}"
        self.do(f"store {f'atomic {place} unordered, align 4' if whole else place}, {cell.access}")

    def address(self, cell: Cell) -> str:
        return self.emit(f"getelementptr inbounds i32, ptr %{cell.array}, i64 {cell.index}")

    def narrow(self, value: Value) -> Value:
        """The value in 32 bits, or a fault. LLVM removes more of these checks, from the ranges it infers."""
        if isinstance(value, int) and fits(value, 32):
            return value
        if value in self._narrow:
            return self._narrow[value]
        cell = self.emit(f"trunc i64 {value} to i32")
        self.require(
            self.emit(f"icmp eq i64 {self.emit(f'sext i32 {cell} to i64')}, {value}"), Fault.OVERFLOW
        )
        return cell

    def live_variables(self) -> dict[BasicBlock, set[str]]:
        """For each block, the variables whose values on entry may yet be read."""
        predecessors: dict[BasicBlock, list[BasicBlock]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for successor in block.successors:
                predecessors[successor].append(block)
        live = {block: set(block.reads) for block in self.blocks}
        pending = [(block, variable) for block in self.blocks for variable in block.reads]
        while pending:
            block, variable = pending.pop()
            for earlier in predecessors[block]:
                if variable not in earlier.writes and variable not in live[earlier]:
                    live[earlier].add(variable)
                    pending.append((earlier, variable))
        return live

    def text(self, header: str, entry: BasicBlock) -> str:
        """A function made of the blocks that can be reached from this one."""
        lines = [header + " {", "%result = alloca i64", "%unwinding = alloca i1"]
        for slot in self.slots.values():
            # A local that some path leaves unassigned must still not be undefined.
            lines += [f"{slot} = alloca i64", f"store i64 0, ptr {slot}"]
        lines.append(f"br label %{entry.label}")
        reached = reachable([entry])
        for block in self.blocks:
            if block in reached:
                lines += [f"{block.label}:", *block.lines]
        return "\n".join([*lines, "}"])


def reachable(starts: Iterable[BasicBlock]) -> set[BasicBlock]:
    reached = set(starts)
    pending = list(reached)
    while pending:
        for successor in pending.pop().successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    return reached
