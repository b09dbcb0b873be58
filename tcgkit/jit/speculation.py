"""Finds the code that is better run whole than branched around.

A wrong guess at a branch costs as much as dozens of instructions, and the tests of a card game are hard to
guess. So an operand that only reads a few cells, and can't fault, is worked out even if it isn't needed.
The exception is what lies behind a *gate*: a test of fixed cells of T, which always goes the same way.
"""

import ast
from collections.abc import Iterable

from tcgkit.jit.fences import fence
from tcgkit.jit.folding import constant
from tcgkit.jit.language import RARE
from tcgkit.jit.program import FoldedKernel

# Costs count operators and reads, those of callees included.
MOST_WASTED = 20
MOST_IN_A_FUNCTION = 44
_MOST_BEHIND_A_GATE = 3
_COSTLY = 10_000
_HARMLESS_BUILT_INS = {"min": 2, "max": 2, "abs": 2, "int": 0, "bool": 0}


class Speculation:
    def __init__(self, program: FoldedKernel) -> None:
        self._program = program
        self._costs = dict(_HARMLESS_BUILT_INS)
        for name, function in program.functions.items():
            for node in ast.walk(ast.Module(function.body, [])):
                if isinstance(node, ast.BoolOp):
                    _group_behind_gate(node)
            if function.decorator != RARE and (cost := self._of_block(function.body)) <= MOST_IN_A_FUNCTION:
                self._costs[name] = cost

    def is_flat(self, function: str) -> bool:
        """Whether a function is only a few assignments, tests and returns, which need no branch at all."""
        return function in self._costs

    def is_cheap(self, nodes: Iterable[ast.expr]) -> bool:
        return sum(map(self._cost, nodes)) <= MOST_WASTED

    def is_gate(self, node: ast.BoolOp) -> bool:
        """Whether its first operand is best branched on."""
        return _is_fixed(node.values[0]) and sum(map(self._cost, node.values[1:])) > _MOST_BEHIND_A_GATE

    def _of_block(self, statements: list[ast.stmt], *, nested: bool = False) -> int:
        total = 0
        for statement in statements:
            match statement:
                case ast.Return(ast.expr() as value):
                    return total + self._cost(value)
                case ast.Assign([ast.Name()], value) if not nested:
                    total += self._cost(value)
                case ast.If(test, body, []):
                    total += 1 + self._cost(test) + self._of_block(body, nested=True)
                case _:
                    break
        return _COSTLY

    def _cost(self, node: ast.expr) -> int:
        match node:
            case ast.Constant() | ast.Name():
                return 0
            case ast.Subscript(ast.Name(name), index) if self._is_fenced(name, index):
                return 1 + self._cost(index)
            case ast.Call(ast.Name(name), arguments):
                return self._costs.get(name, _COSTLY) + sum(map(self._cost, arguments))
            case ast.BinOp(left, op, right) if not self._can_fault(op, right):
                is_offset = isinstance(op, ast.Add | ast.Sub) and (constant(left), constant(right)) != (
                    None,
                    None,
                )
                return (not is_offset) + self._cost(left) + self._cost(right)
            case ast.BoolOp(_, [first, *others]) if self.is_gate(node):
                return self._cost(first) + sum(map(self._cost, others)) // 2
            case ast.BoolOp() | ast.Compare() | ast.IfExp() | ast.UnaryOp():
                parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
                return len(parts) - 1 + sum(map(self._cost, parts))
        return _COSTLY

    def _is_fenced(self, name: str, index: ast.expr) -> bool:
        program = self._program
        if name in program.tuples:
            return program.fenced
        return fence(name, index, program.least_length(name)) is not None

    def _can_fault(self, op: ast.operator, right: ast.expr) -> bool:
        if isinstance(op, ast.FloorDiv | ast.Mod):
            return not constant(right)
        return isinstance(op, ast.LShift | ast.RShift) and not self._program.fenced


def _is_fixed(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.Subscript(ast.Name("T"), ast.Constant()):
            return True
        case ast.BoolOp() | ast.Compare() | ast.UnaryOp():
            return all(_is_fixed(each) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
    return False


def _group_behind_gate(node: ast.BoolOp) -> None:
    """`a and gate and b` becomes `a and (gate and b)`."""
    for place, operand in enumerate(node.values[1:-1], 1):
        if _is_fixed(operand):
            node.values[place:] = [ast.copy_location(ast.BoolOp(node.op, node.values[place:]), operand)]
            return
