"""Lowers calls to LLVM IR: built-ins, plain calls, and those that can pause."""

import ast
from collections.abc import Callable, Mapping, Sequence, Set

import attrs

from tcgkit.jit import arithmetic, arrays, direct, frames, ranks
from tcgkit.jit.blocks import (
    ARRAY_ARGUMENTS,
    HALTED,
    LIKELY,
    PAUSED,
    RESULT,
    Cell,
    Emitter,
    Value,
)
from tcgkit.jit.language import BUILT_INS, KernelError
from tcgkit.jit.program import FoldedFunction, FoldedKernel

_INLINING = {True: "alwaysinline", False: "noinline", None: ""}


def signature(program: FoldedKernel, name: str, values: Sequence[Value], frame: Value, depth: Value) -> str:
    """A function's symbol and arguments, as both its definition and a call spell them."""
    hidden = [frame] * (name in program.pausing) + [depth] * (name in program.deep)
    memory = direct.BLOCK_ARGUMENT if program.direct else ARRAY_ARGUMENTS
    return f'@"def.{name}"({memory}{"".join(f", i64 {value}" for value in [*values, *hidden])})'


@attrs.define
class CallWriter:
    """`values` evaluates a call's arguments, and `sure` are the functions that are known never to unwind.

    The calls that can pause are collected in `sites`.
    """

    code: Emitter
    program: FoldedKernel
    function: FoldedFunction
    _inlining: Mapping[str, bool]
    _sure: Set[str]
    _values: Callable[[Sequence[ast.expr]], list[Value]]
    sites: list[frames.Site] = attrs.Factory(list)

    def call(self, node: ast.Call) -> Value:
        code = self.code
        name, arguments = self._callee(node)
        match name:
            case "min" | "max":
                return code.emit(f"call i64 @llvm.s{name}.i64(i64 {arguments[0]}, i64 {arguments[1]})")
            case "abs":
                return code.emit(f"call i64 @llvm.abs.i64(i64 {arguments[0]}, i1 false)")
            case "int":
                return arguments[0]
            case "bool":
                return code.emit(f"zext i1 {code.emit(f'icmp ne i64 {arguments[0]}, 0')} to i64")
            case "fill" | "fill_records":
                array = "S" if name == "fill" else "R"
                arithmetic.fill(code, array, arrays.length(code, self.program, array), *arguments)
                return 0
            case "save" | "restore":
                to, source = "RS" if name == "save" else "SR"
                lengths = {each: arrays.length(code, self.program, each) for each in "SR"}
                arithmetic.copy(
                    code, Cell(to, arguments[0]), Cell(source, arguments[1]), arguments[2], lengths
                )
                return 0
            case "rank_records":
                ranks.rank(code, arrays.length(code, self.program, "R"), *arguments)
                return 0
            case "far":
                return code.load(arrays.checked(code, self.program, "T", arguments[0]))
            case "fault":
                code.leave(code.emit(f"call i64 @llvm.smax.i64(i64 {arguments[0]}, i64 1)"), "true")
                return 0
            case "halt":
                code.leave(HALTED, "true")
                return 0
            case "pause" if self.program.direct:
                return direct.answer(code)
        if name in self.program.pausing:
            return self._pausing_call(name, arguments)
        value, unwinding = self._invoke(name, arguments, 0)
        if name in self._sure:
            return value
        unwind, onward = code.new_block(), code.new_block()
        code.branch(code.emit(f"xor i1 {unwinding}, true"), onward, unwind, LIKELY)
        code.block = unwind
        code.leave(value, "true")
        code.block = onward
        return value

    def tail_call(self, node: ast.Call) -> None:
        """Return what a pausing call returns. That takes no frame: its answer goes straight to our caller."""
        name, arguments = self._callee(node)
        if name == "pause":
            frames.suspend(self.code, self.program, "%fp")
            self.code.leave(PAUSED, "true")
        else:
            self.code.leave(*self._invoke(name, arguments, "%fp"))

    def _callee(self, node: ast.Call) -> tuple[str, list[Value]]:
        assert isinstance(node.func, ast.Name)
        name = node.func.id
        function = self.program.functions.get(name)
        expected = len(function.parameters) if function else BUILT_INS.get(name)
        if expected is None or name in self.function.variables:
            raise KernelError(f"`{name}` is not a function", node.lineno)
        if len(node.args) != expected:
            raise KernelError(f"`{name}` takes {expected} argument(s), not {len(node.args)}", node.lineno)
        return name, self._values(node.args)

    def _invoke(self, name: str, arguments: list[Value], frame: Value) -> tuple[str, str]:
        code = self.code
        callee = signature(self.program, name, arguments, frame, "%depth")
        result = code.emit(f"call fastcc {RESULT} {callee} {_INLINING[self._inlining.get(name)]}")
        return code.emit(f"extractvalue {RESULT} {result}, 0"), code.emit(
            f"extractvalue {RESULT} {result}, 1"
        )

    def _pausing_call(self, name: str, arguments: list[Value]) -> Value:
        code = self.code
        site = frames.Site(code.block, code.new_name(), code.new_block(), code.new_block(), code.new_name())
        self.sites.append(site)
        if name == "pause":
            frames.suspend(code, self.program, site.top)
            code.write(site.result, 0)
            # The edge is never taken, but what is live after the pause must be live before it.
            code.branch("true", site.save, site.after)
        else:
            value, unwinding = self._invoke(name, arguments, site.top)
            code.write(site.result, value)
            unwind, abandon = code.new_block(), code.new_block()
            code.branch(unwinding, unwind, site.after)
            code.block = unwind
            code.branch(code.emit(f"icmp eq i64 {value}, {PAUSED}"), site.save, abandon, LIKELY)
            code.block = abandon
            code.leave(value, "true")
        code.block = site.after
        return code.read(site.result)
