"""Lowers folded expressions, calls included, to LLVM IR."""

import ast
from collections.abc import Callable, Sequence, Set

from tcgkit.jit import arithmetic, frames
from tcgkit.jit.blocks import ARRAY_ARGUMENTS, HALTED, PAUSED, RESULT, Block, Builder, Value
from tcgkit.jit.language import ARRAYS, BUILT_INS, Column, KernelError, fits, unsupported
from tcgkit.jit.program import Function, Program


def signature(program: Program, name: str, values: Sequence[Value], frame: Value, depth: Value) -> str:
    """A function's symbol and arguments, as both its definition and a call spell them."""
    hidden = [frame] * (name in program.pausing) + [depth] * (name in program.deep)
    return f'@"def.{name}"({ARRAY_ARGUMENTS}{"".join(f", i64 {value}" for value in [*values, *hidden])})'


class Expressions:
    def __init__(self, code: Builder, program: Program, function: Function, barred: Set[str]) -> None:
        self.code = code
        self.program = program
        self.function = function
        self.sites: list[frames.Site] = []
        self._barred = barred

    def value(self, node: ast.expr) -> Value:
        code = self.code
        match node:
            case ast.Constant(int(number)):
                if not fits(number, 64):
                    raise KernelError(f"{number} does not fit 64 bits", node.lineno)
                return int(number)
            case ast.Name(name):
                if name not in self.function.variables:
                    raise KernelError(f"`{name}` is not a local or an integer constant", node.lineno)
                return code.read(name)
            case ast.BinOp(ast.Constant(Column() as column), ast.Add() as op, right):
                index = self.value(right)
                arithmetic.check_index(code, index, column.length)
                return arithmetic.binary(code, op, int(column), index)
            case ast.BinOp(left, op, right):
                return arithmetic.binary(code, op, *self.values([left, right]))
            case ast.Subscript(ast.Name(name), position) if name not in self.function.variables:
                index = self.value(position)
                if name in self.program.tuples:
                    return arithmetic.tuple_element(code, name, self.program.tuples[name], index)
                if name not in ARRAYS:
                    raise KernelError(f"`{name}` is not S, T, R or a constant tuple", node.lineno)
                arithmetic.check_index(code, index, self.length(name))
                return code.load(name, index)
            case ast.Call():
                return self.call(node)
            case ast.UnaryOp(ast.USub(), operand):
                return code.emit(f"sub i64 0, {self.value(operand)}")
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.value(operand)
            case ast.UnaryOp(ast.Invert(), operand):
                return code.emit(f"xor i64 {self.value(operand)}, -1")
            case ast.UnaryOp(ast.Not()) | ast.Compare(ops=[_]):
                return code.emit(f"zext i1 {self._flag(node)} to i64")
            case ast.Compare():
                return self._choose(node, ast.Constant(1), ast.Constant(0))
            case ast.IfExp(test, body, orelse):
                return self._choose(test, body, orelse)
            case ast.BoolOp():
                return self._short_circuit(node)
        raise unsupported(node)

    def length(self, array: str) -> Value:
        return (
            self.program.constants["STATE_SIZE"]
            if array == "S"
            else arithmetic.stored_length(self.code, array)
        )

    def values(self, nodes: Sequence[ast.expr]) -> list[Value]:
        """Evaluate from left to right."""
        if self.function.name not in self.program.pausing:
            return [self.value(node) for node in nodes]
        held = [self.hold(node, nodes[position + 1 :]) for position, node in enumerate(nodes)]
        return [recall() for recall in held]

    def hold(self, node: ast.expr, later: Sequence[ast.expr]) -> Callable[[], Value]:
        """Evaluate a node whose value is wanted after the later ones have been evaluated."""
        if isinstance(node, ast.Name):  # No expression assigns a local, so it needs no copy.
            return lambda: self.value(node)
        return self.keep(self.value(node), later)

    def keep(self, value: Value, later: Sequence[ast.expr]) -> Callable[[], Value]:
        """Registers do not outlive a pause, so a value that must goes in a variable of its own."""
        if isinstance(value, int) or not self._pauses(later):
            return lambda: value
        variable = self.code.new_name()
        self.code.write(variable, value)
        return lambda: self.code.read(variable)

    def _pauses(self, nodes: Sequence[ast.expr]) -> bool:
        pausing = self.program.pausing
        return self.function.name in pausing and any(
            isinstance(part, ast.Name) and part.id in pausing for node in nodes for part in ast.walk(node)
        )

    def test(self, node: ast.expr, yes: Block, no: Block) -> None:
        """Go to one block or the other by the truth of the node."""
        code = self.code
        match node:
            case ast.Constant(truth):
                code.jump(yes if truth else no)
            case ast.UnaryOp(ast.Not(), operand):
                self.test(operand, no, yes)
            case ast.BoolOp(op, operands):
                for operand in operands[:-1]:
                    onward = code.new_block()
                    self.test(operand, *((onward, no) if isinstance(op, ast.And) else (yes, onward)))
                    code.block = onward
                self.test(operands[-1], yes, no)
            case ast.Compare(first, ops, operands) if len(ops) > 1:
                left = self.hold(first, operands[:1])
                for position, comparison in enumerate(ops):
                    right = self.hold(operands[position], operands[position + 1 : position + 2])
                    onward = code.new_block()
                    code.branch(arithmetic.compare(code, comparison, left(), right()), onward, no)
                    code.block, left = onward, right
                code.jump(yes)
            case _:
                code.branch(self._flag(node), yes, no)

    def _flag(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [op], [right]):
                return arithmetic.compare(self.code, op, *self.values([left, right]))
            case ast.UnaryOp(ast.Not(), operand):
                return self.code.emit(f"xor i1 {self._flag(operand)}, true")
        return self.code.emit(f"icmp ne i64 {self.value(node)}, 0")

    def _choose(self, test: ast.expr, body: ast.expr, orelse: ast.expr) -> Value:
        code = self.code
        result, yes, no, done = code.new_name(), code.new_block(), code.new_block(), code.new_block()
        self.test(test, yes, no)
        for code.block, node in (yes, body), (no, orelse):
            code.write(result, self.value(node))
            code.jump(done)
        code.block = done
        return code.read(result)

    def _short_circuit(self, node: ast.BoolOp) -> Value:
        code = self.code
        result, done = code.new_name(), code.new_block()
        decides = "eq" if isinstance(node.op, ast.And) else "ne"
        for operand in node.values[:-1]:
            value, onward = self.value(operand), code.new_block()
            code.write(result, value)
            code.branch(code.emit(f"icmp {decides} i64 {value}, 0"), done, onward)
            code.block = onward
        code.write(result, self.value(node.values[-1]))
        code.jump(done)
        code.block = done
        return code.read(result)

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
                arithmetic.fill(code, array, self.length(array), *arguments)
                return 0
            case "halt":
                code.leave(HALTED, "true")
                return 0
        if name in self.program.pausing:
            return self._pausing_call(name, arguments)
        value, unwinding = self._invoke(name, arguments, 0)
        unwind, onward = code.new_block(), code.new_block()
        code.branch(code.emit(f"xor i1 {unwinding}, true"), onward, unwind, likely=True)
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
        return name, self.values(node.args)

    def _invoke(self, name: str, arguments: list[Value], frame: Value) -> tuple[str, str]:
        code = self.code
        callee = signature(self.program, name, arguments, frame, "%depth")
        result = code.emit(f"call fastcc {RESULT} {callee}" + " noinline" * (name in self._barred))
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
            code.branch(code.emit(f"icmp eq i64 {value}, {PAUSED}"), site.save, abandon, likely=True)
            code.block = abandon
            code.leave(value, "true")
        code.block = site.after
        return code.read(site.result)
