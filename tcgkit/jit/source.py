"""Reads kernel source into its constants and the text of its functions.

A function is parsed only when it is wanted, since most of the runtime is not in any one build.
"""

import ast
import contextlib
import re
from collections.abc import Mapping

import attrs

from tcgkit.jit.folding import Folder, constant
from tcgkit.jit.language import (
    ARRAYS,
    BUILT_INS,
    INLINE,
    RARE,
    RESUME,
    Column,
    KernelError,
    fits,
    unsupported,
)

_RESERVED = {*ARRAYS, *BUILT_INS, "range", INLINE, RARE, RESUME}
# It ends before the next line that starts at the margin, unless that is a comment or closes its heading.
_FUNCTION = re.compile(r"^(?:@.*\n)*def (\w+).*(?:\n(?:[ \t)#].*|$))*", re.MULTILINE)


@attrs.frozen
class Definition:
    text: str
    line: int

    def parsed(self) -> ast.FunctionDef:
        """A tree of the caller's own."""
        [node] = _parse("\n" * (self.line - 1) + self.text)
        assert isinstance(node, ast.FunctionDef)
        return node


@attrs.frozen
class KernelModule:
    constants: dict[str, int] = attrs.Factory(dict)
    tuples: dict[str, tuple[int, ...]] = attrs.Factory(dict)
    definitions: dict[str, Definition] = attrs.Factory(dict)

    def claim(self, name: str, line: int) -> str:
        if name in _RESERVED or name in self.constants or name in self.tuples or name in self.definitions:
            raise KernelError(f"`{name}` is already defined", line)
        return name

    def evaluate(self, node: ast.expr) -> int:
        value = constant(Folder(self.constants, self.tuples).expression(node))
        if value is None or not fits(value, 64):
            raise KernelError(f"`{ast.unparse(node)}` is not a 64-bit constant", node.lineno)
        return int(value)

    def constant_result(self, name: str) -> int | None:
        """By this, a test of a feature can be a function and still take its code out of the kernel."""
        if name in self.definitions:
            node = self.definitions[name].parsed()
            match node.body[bool(ast.get_docstring(node)) :]:
                case [ast.Return(ast.expr() as value)] if not node.args.args:
                    with contextlib.suppress(KernelError):
                        return self.evaluate(value)
        return None


def read_module(source: str, settings: Mapping[str, int]) -> KernelModule:
    module, functions, rest, line, end = KernelModule(), [], [], 1, 0
    for found in _FUNCTION.finditer(source):
        line += source.count("\n", end, found.start())
        functions.append((found[1], Definition(found[0], line)))
        rest += [source[end : found.start()], "\n" * found[0].count("\n")]
        line, end = line + found[0].count("\n"), found.end()
    for node in _parse("".join([*rest, source[end:]])):
        _declare(module, node, settings)
    for name, definition in functions:
        module.definitions[module.claim(name, definition.line)] = definition
    return module


def _parse(text: str) -> list[ast.stmt]:
    try:
        return ast.parse(text).body
    except SyntaxError as error:
        raise KernelError(error.msg, error.lineno) from None


def _declare(module: KernelModule, node: ast.stmt, settings: Mapping[str, int]) -> None:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.AnnAssign(value=None):
            pass
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            module.claim(name, node.lineno)
            if isinstance(value, ast.Tuple):
                module.tuples[name] = tuple(map(module.evaluate, value.elts))
            else:
                start = settings[name] if name in settings else module.evaluate(value)
                if isinstance(node, ast.AnnAssign):
                    start = _column(start, node.annotation, module.constants)
                module.constants[name] = start
        case _:
            raise unsupported(node)


def _column(start: int, annotation: ast.expr, constants: Mapping[str, int]) -> int:
    """An annotation that isn't made of constants is a type, and declares none."""
    parts = annotation.elts if isinstance(annotation, ast.Tuple) else [annotation]
    length, bound, *_ = *(constants.get(ast.unparse(each)) for each in parts), 0
    if length is None:
        return start
    column = Column(start)
    column.length, column.bound = length, bound or 0
    return column
