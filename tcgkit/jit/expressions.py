"""Lowers folded expressions to LLVM IR."""

import ast
from collections.abc import Callable, Mapping, Sequence, Set

from tcgkit.jit import arithmetic, arrays
from tcgkit.jit.blocks import (
    UNPREDICTABLE,
    BasicBlock,
    Cell,
    Emitter,
    Value,
)
from tcgkit.jit.calls import CallWriter
from tcgkit.jit.language import ARRAYS, KernelError, fits, unsupported
from tcgkit.jit.program import FoldedFunction, FoldedKernel
from tcgkit.jit.speculation import Speculation


class Expressions:
    def __init__(
        self,
        code: Emitter,
        program: FoldedKernel,
        function: FoldedFunction,
        inlining: Mapping[str, bool],
        speculation: Speculation,
        sure: Set[str],
    ) -> None:
        self.code = code
        self.program = program
        self.function = function
        self.calls = CallWriter(code, program, function, inlining, sure, self.values)
        self._speculation = speculation
        self._flat = speculation.is_flat(function.name)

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
            case ast.BinOp(left, op, right):
                return self.binary(op, *self.values([left, right]))
            case ast.Subscript(ast.Name(name), position) if name not in self.function.variables:
                if (values := self.program.tuples.get(name)) is not None:
                    index = self.value(position)
                    return arithmetic.tuple_element(code, name, values, index, fenced=self.program.fenced)
                if name not in ARRAYS:
                    raise KernelError(f"`{name}` is not S, T, R or a constant tuple", node.lineno)
                return code.load(self.cell(name, position))
            case ast.Call(ast.Name("bool"), [ast.BoolOp() as test]) if "bool" not in self.function.variables:
                if self._needs_branches(test):
                    return self._choose(test, ast.Constant(1), ast.Constant(0))
                return code.emit(f"zext i1 {self._flag(test)} to i64")
            case ast.Call():
                return self.calls.call(node)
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

    def binary(self, op: ast.operator, left: Value, right: Value) -> Value:
        return arithmetic.binary(self.code, op, left, right, fenced=self.program.fenced)

    def _is_cheap(self, nodes: Sequence[ast.expr]) -> bool:
        return self._flat or self._speculation.is_cheap(nodes)

    def _is_whole(self, node: ast.BoolOp) -> bool:
        """Whether all its operands are worked out, needed or not."""
        return self._is_cheap(node.values[1:]) and not self._speculation.is_gate(node)

    def _needs_branches(self, test: ast.expr) -> bool:
        if isinstance(test, ast.Compare):
            return len(test.ops) > 1
        return isinstance(test, ast.BoolOp) and not self._is_whole(test)

    def cell(self, array: str, position: ast.expr) -> Cell:
        return arrays.cell(self.code, self.program, array, position, self.value)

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

    def test(self, node: ast.expr, yes: BasicBlock, no: BasicBlock) -> None:
        """Go to one block or the other by the truth of the node."""
        code = self.code
        match node:
            case ast.Constant(truth):
                code.jump(yes if truth else no)
            case ast.UnaryOp(ast.Not(), operand):
                self.test(operand, no, yes)
            case ast.BoolOp(op, [first, *others]):
                count = next(n for n in range(len(others), -1, -1) if self._is_cheap(others[:n]))
                count *= not self._speculation.is_gate(node)
                onward = code.new_block() if count < len(others) else None
                ways = (onward or yes, no) if isinstance(op, ast.And) else (yes, onward or no)
                if count:
                    code.branch(self._flag(ast.BoolOp(op, [first, *others[:count]])), *ways, UNPREDICTABLE)
                else:
                    self.test(first, *ways)
                if onward:
                    code.block = onward
                    self.test(ast.BoolOp(op, others[count:]), yes, no)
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
            case ast.BoolOp(op, [first, *others]) if self._is_whole(node):
                flag, word = self._flag(first), "and" if isinstance(op, ast.And) else "or"
                for other in others:
                    flag = self.code.emit(f"{word} i1 {flag}, {self._flag(other)}")
                return flag
        return self.code.emit(f"icmp ne i64 {self.value(node)}, 0")

    def returned(self, statements: Sequence[ast.stmt]) -> Value:
        """What the statements of a flat function return."""
        code = self.code
        match statements:
            case [ast.Assign([ast.Name(name)], value), *rest]:
                code.write(name, self.value(value))
                return self.returned(rest)
            case [ast.If(test, body), *rest]:
                return code.select(self._flag(test), self.returned(body), self.returned(rest))
            case [ast.Return(ast.expr() as value), *_]:
                return self.value(value)
        raise AssertionError("the function is not flat")

    def _choose(self, test: ast.expr, body: ast.expr, orelse: ast.expr) -> Value:
        code = self.code
        if not self._needs_branches(test) and self._is_cheap([body, orelse]):
            return code.select(self._flag(test), self.value(body), self.value(orelse))
        result, yes, no, done = code.new_name(), code.new_block(), code.new_block(), code.new_block()
        self.test(test, yes, no)
        for code.block, node in (yes, body), (no, orelse):
            code.write(result, self.value(node))
            code.jump(done)
        code.block = done
        return code.read(result)

    def _short_circuit(self, node: ast.BoolOp) -> Value:
        code = self.code
        decides = "eq" if isinstance(node.op, ast.And) else "ne"
        if self._is_whole(node):
            found = self.value(node.values[0])
            for operand in node.values[1:]:
                found = code.select(code.emit(f"icmp {decides} i64 {found}, 0"), found, self.value(operand))
            return found
        result, done = code.new_name(), code.new_block()
        for operand in node.values[:-1]:
            value, onward = self.value(operand), code.new_block()
            code.write(result, value)
            code.branch(code.emit(f"icmp {decides} i64 {value}, 0"), done, onward)
            code.block = onward
        code.write(result, self.value(node.values[-1]))
        code.jump(done)
        code.block = done
        return code.read(result)
