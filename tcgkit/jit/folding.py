"""Replaces constant expressions by their values and drops the code that they rule out.

This comes before the call graph, so a feature that a constant turns off costs nothing and is never checked.
Trees are changed in place.
"""

import ast
import itertools
import operator
from collections.abc import Callable, Mapping, Set
from typing import Any

import attrs

from tcgkit.jit.language import KernelError, fits, unsupported

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: lambda value, count: value << min(count, 128),  # Any more would only waste memory.
    ast.RShift: operator.rshift,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_PURE: dict[tuple[str, int], Callable[..., Any]] = {
    ("min", 2): min,
    ("max", 2): max,
    ("abs", 1): abs,
    ("int", 1): int,
    ("bool", 1): bool,
}


def constant(node: ast.expr | None) -> int | None:
    """The value of a folded expression, if it is known."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int) else None


def case_values(case: ast.match_case) -> list[int] | None:
    """The integers that a case matches, or None for `case _`."""
    pattern = case.pattern
    if case.guard:
        raise KernelError("a case cannot have a guard", pattern.lineno)
    if isinstance(pattern, ast.MatchAs) and pattern.name is None:
        return None
    values = []
    for option in pattern.patterns if isinstance(pattern, ast.MatchOr) else [pattern]:
        value = (
            constant(Folder({}, {}).expression(option.value)) if isinstance(option, ast.MatchValue) else None
        )
        if value is None or not fits(value, 64):
            raise KernelError("a case must be integer literals or `_`", pattern.lineno)
        values.append(value)
    return values


@attrs.frozen
class Folder:
    constants: Mapping[str, int]
    tuples: Mapping[str, tuple[int, ...]]
    variables: Set[str] = frozenset()
    """The function's locals, which hide constants of the same name."""
    result: Callable[[str], int | None] = lambda _function: None
    """What a function without parameters returns, if that is a constant and all that it does."""

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        folded: list[ast.stmt] = []
        for statement in statements:
            folded += self._statement(statement)
            if _jumps(folded):
                break
        return folded

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                return []
            case ast.AnnAssign(target, value=ast.expr() as value):
                return self._statement(ast.copy_location(ast.Assign([target], value), node))
            case ast.Assign():
                node.targets = [self._target(target) for target in node.targets]
                node.value = self.expression(node.value)
            case ast.AugAssign() if type(node.op) in _OPERATORS:
                self._target(node.target)
                node.value = self.expression(node.value)
            case ast.Expr():
                node.value = self.expression(node.value)
            case ast.Return(None | ast.Constant(None)):
                node.value = _literal(0, node)
            case ast.Return(ast.expr() as value):
                node.value = self.expression(value)
            case ast.If():
                node.test = self.expression(node.test)
                truth = _truth(node.test)
                node.body = [] if truth is False else self.block(node.body)
                node.orelse = [] if truth is True else self.block(node.orelse)
                if constant(node.test) is not None:
                    return node.body + node.orelse
            case ast.While(orelse=[]):
                node.test = self.expression(node.test)
                node.body = [] if _truth(node.test) is False else self.block(node.body)
            case ast.For(ast.Name(), ast.Call(ast.Name("range"), bounds, []), orelse=[]) if (
                0 < len(bounds) < 4
            ):
                return self._range(node, bounds)
            case ast.Match():
                return self._match(node)
            case ast.Break() | ast.Continue():
                pass
            case _:
                raise unsupported(node)
        return [node]

    def _target(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Subscript):
            node.slice = self.expression(node.slice)
        return node

    def _range(self, node: ast.For, bounds: list[ast.expr]) -> list[ast.stmt]:
        """Leaves a tuple of start, stop and step in place of the call."""
        bounds = [self.expression(bound) for bound in bounds]
        if len(bounds) == 1:
            bounds.insert(0, _literal(0, node))
        if len(bounds) == 2:
            bounds.append(_literal(1, node))
        start, stop, step = map(constant, bounds)
        if not step:
            raise KernelError("the step of a range must be a constant other than 0", node.lineno)
        if start is not None and stop is not None and not range(start, stop, step):
            return []
        node.iter = ast.Tuple(bounds, ast.Load())
        node.body = self.block(node.body)
        return [node]

    def _match(self, node: ast.Match) -> list[ast.stmt]:
        node.subject = self.expression(node.subject)
        subject = constant(node.subject)
        for case in node.cases:
            if subject is None:
                case.body = self.block(case.body)
            elif (values := case_values(case)) is None or subject in values:
                return self.block(case.body)
        return [node] if subject is None else []

    def expression(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name):
                if name in self.constants and name not in self.variables:
                    return _literal(self.constants[name], node)
            case ast.Constant(int(value)):
                node.value = int(value)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                node.left, node.right = self.expression(node.left), self.expression(node.right)
                return _apply(_OPERATORS[type(node.op)], [node.left, node.right], node)
            case ast.Subscript(ast.Name(name)):
                node.slice = self.expression(node.slice)
                index = constant(node.slice)
                if (
                    index is not None
                    and name not in self.variables
                    and 0 <= index < len(self.tuples.get(name, ()))
                ):
                    return _literal(self.tuples[name][index], node)
            case ast.Call(ast.Name(name), [], []) if name not in self.variables:
                if (result := self.result(name)) is not None:
                    return _literal(result, node)
            case ast.Call(ast.Name(name), keywords=[]):
                node.args = [self.expression(argument) for argument in node.args]
                if function := _PURE.get((name, len(node.args))):
                    return _apply(function, node.args, node)
            case ast.Compare() if all(type(op) in _OPERATORS for op in node.ops):
                return self._compare(node)
            case ast.UnaryOp():
                node.operand = self.expression(node.operand)
                return _apply(_OPERATORS[type(node.op)], [node.operand], node)
            case ast.BoolOp():
                return self._short_circuit(node)
            case ast.IfExp():
                node.test = self.expression(node.test)
                if (test := constant(node.test)) is not None:
                    return self.expression(node.body if test else node.orelse)
                node.body, node.orelse = self.expression(node.body), self.expression(node.orelse)
            case _:
                raise unsupported(node)
        return node

    def _compare(self, node: ast.Compare) -> ast.expr:
        def chain(*values: int) -> bool:
            pairs = zip(node.ops, itertools.pairwise(values), strict=True)
            return all(_OPERATORS[type(op)](*pair) for op, pair in pairs)

        node.left = self.expression(node.left)
        node.comparators = [self.expression(operand) for operand in node.comparators]
        return _apply(chain, [node.left, *node.comparators], node)

    def _short_circuit(self, node: ast.BoolOp) -> ast.expr:
        kept = []
        for operand in node.values:
            folded = self.expression(operand)
            if _truth(folded) is isinstance(node.op, ast.Or):
                kept.append(folded)
                break
            if constant(folded) is None or operand is node.values[-1]:
                kept.append(folded)
        node.values = kept
        return node if len(kept) > 1 else kept[0]


def _literal(value: int, place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Constant(value), place)


def _apply(function: Callable[..., Any], operands: list[ast.expr], node: ast.expr) -> ast.expr:
    values = [constant(operand) for operand in operands]
    if None in values:
        return node
    try:
        return _literal(int(function(*values)), node)
    except (ZeroDivisionError, ValueError):
        return node  # It faults if it is ever reached.


def _truth(node: ast.expr) -> bool | None:
    """Whether a folded condition holds, where that is known even though parts must run: `f() and False`."""
    if isinstance(node, ast.BoolOp):
        last = _truth(node.values[-1])
        return last if last is isinstance(node.op, ast.Or) else None
    value = constant(node)
    return None if value is None else bool(value)


def _jumps(block: list[ast.stmt]) -> bool:
    """Whether nothing after this folded block can run."""
    match block[-1] if block else None:
        case ast.Return() | ast.Break() | ast.Continue() | ast.Expr(ast.Call(ast.Name("halt" | "fault"))):
            return True
        case ast.If(_, body, orelse):
            return _jumps(body) and _jumps(orelse)
    return False
