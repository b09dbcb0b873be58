"""Finds the functions of a kernel that its exports reach, folded, with their call graph."""

import ast
import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

from tcgkit.jit.folding import Folder, constant
from tcgkit.jit.language import (
    EXPORT_ARGUMENTS,
    INLINE,
    MAX_DEPTH,
    ON_FAULT,
    RARE,
    RESUME,
    SIZES,
    USUAL_DEPTH,
    KernelError,
)
from tcgkit.jit.source import read_module


@attrs.frozen
class FoldedFunction:
    name: str
    line: int
    parameters: tuple[str, ...]
    variables: frozenset[str]
    body: list[ast.stmt]
    calls: tuple[str, ...]
    """The callee of each call, built-ins included."""
    size: int
    """The number of expressions, as a measure of how much code it makes."""
    loops: bool
    returns_value: bool
    """False if it can only return 0."""
    decorator: str


@attrs.frozen
class FoldedKernel:
    constants: Mapping[str, int]
    tuples: Mapping[str, tuple[int, ...]]
    functions: Mapping[str, FoldedFunction]
    """Callees come before their callers, except within a cycle."""
    exports: tuple[str, ...]
    call_counts: Mapping[str, int]
    pausing: frozenset[str]
    """`pause` and the functions that can reach it. A direct kernel has none."""
    recursive: frozenset[str]
    deep: frozenset[str]
    """The functions that are recursive or can reach one that is, and so need to know the depth."""

    @property
    def fenced(self) -> bool:
        return bool(self.constants.get("FENCED"))

    @property
    def direct(self) -> bool:
        return _is_direct(self.constants)

    @property
    def depth_limit(self) -> int:
        return min(self.constants.get("DEPTH_LIMIT", USUAL_DEPTH), MAX_DEPTH)

    def least_length(self, array: str) -> int:
        """How much of an array fences can count on."""
        return self.constants[SIZES[array]] if self.fenced and array in SIZES else 0


def _is_direct(constants: Mapping[str, int]) -> bool:
    return bool(constants.get("DIRECT"))


def read_program(
    source: str, exports: Sequence[str], settings: Mapping[str, int] | None = None
) -> FoldedKernel:
    """`settings` take the place of the source's own constants."""
    module = read_module(source, settings or {})
    constants, tuples, definitions = module.constants, module.tuples, module.definitions
    folder = Folder(constants, tuples, result=functools.cache(module.constant_result))
    exported = tuple(name for name in dict.fromkeys(exports) if name != RESUME)
    for name in exported:
        if name not in definitions:
            raise KernelError(f"the export `{name}` is not a function of the kernel")

    functions: dict[str, FoldedFunction] = {}
    started: dict[str, FoldedFunction] = {}
    pending = [(name, False) for name in (*exported, ON_FAULT)]
    while pending:  # Depth first, without recursion: a chain of calls may be long.
        name, finished = pending.pop()
        if finished:
            functions[name] = started[name]
        elif name in definitions and name not in started:
            started[name] = _read_function(definitions[name].parsed(), folder)
            pending += [(name, True), *((callee, False) for callee in started[name].calls)]

    callers = defaultdict(set)
    for function in functions.values():
        for callee in function.calls:
            callers[callee].add(function.name)
    recursive = _recursive(functions, callers)
    program = FoldedKernel(
        constants,
        tuples,
        functions,
        exported,
        call_counts=Counter(callee for function in functions.values() for callee in function.calls),
        pausing=frozenset(() if _is_direct(constants) else _reaching(["pause"], callers, set())),
        recursive=frozenset(recursive),
        deep=frozenset(_reaching(recursive, callers, set())),
    )
    _check_contract(program)
    return program


def _read_function(node: ast.FunctionDef, folder: Folder) -> FoldedFunction:
    signature = node.args
    extras = (
        signature.posonlyargs,
        signature.kwonlyargs,
        signature.defaults,
        signature.vararg,
        signature.kwarg,
    )
    decorator = " ".join(map(ast.unparse, node.decorator_list))
    if any(extras) or decorator not in ("", INLINE, RARE):
        cause = f"a function takes plain positional parameters and no decorator but `{INLINE}` or `{RARE}`"
        raise KernelError(cause, node.lineno)
    parameters = tuple(parameter.arg for parameter in signature.args)
    if len(set(parameters)) < len(parameters):
        raise KernelError("two parameters have the same name", node.lineno)
    variables = frozenset(parameters) | assigned_names(node.body)
    body = attrs.evolve(folder, variables=variables).block(node.body)
    calls, size, loops, returns_value = [], 0, False, False
    for part in ast.walk(ast.Module(body, [])):
        size += isinstance(part, ast.expr)
        loops |= isinstance(part, ast.While | ast.For)
        if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
            calls.append(part.func.id)
        elif isinstance(part, ast.Return) and constant(part.value) != 0:
            returns_value = True
    return FoldedFunction(
        node.name,
        node.lineno,
        parameters,
        variables,
        body,
        tuple(calls),
        size,
        loops,
        returns_value,
        decorator,
    )


def assigned_names(block: list[ast.stmt]) -> set[str]:
    names = set()
    pending: list[ast.AST] = list(block)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.stmt | ast.match_case):
            pending += ast.iter_child_nodes(node)
    return names


def _reaching(names: Iterable[str], callers: Mapping[str, set[str]], seen: set[str]) -> set[str]:
    """These names and their direct and indirect callers, leaving out and adding to those already seen."""
    found = set()
    pending = list(names)
    while pending:
        name = pending.pop()
        if name not in seen:
            seen.add(name)
            found.add(name)
            pending += callers.get(name, ())
    return found


def _recursive(functions: Mapping[str, FoldedFunction], callers: Mapping[str, set[str]]) -> set[str]:
    """The functions on a cycle, by the second pass of Kosaraju's algorithm: they come in finishing order."""
    recursive: set[str] = set()
    seen: set[str] = set()
    for name in reversed(list(functions)):
        component = _reaching([name], callers, seen)
        if len(component) > 1 or name in functions[name].calls:
            recursive |= component
    return recursive


def _check_contract(program: FoldedKernel) -> None:
    constants = program.constants
    if not 0 < constants.get("STATE_SIZE", 0) < 2**31:
        raise KernelError("the kernel must define STATE_SIZE, a positive 32-bit constant")
    if program.fenced and not all(0 < constants.get(size, 0) < 2**31 for size in SIZES.values()):
        raise KernelError(f"a kernel with fences must define {', '.join(SIZES.values())}")
    laid_out = 0 <= constants.get("FRAME_TOP", -1) < constants.get("FRAMES", -1) <= constants["STATE_SIZE"]
    if program.pausing and program.call_counts.get("pause") and not laid_out:
        raise KernelError("a kernel that pauses must define 0 <= FRAME_TOP < FRAMES <= STATE_SIZE")
    for export in map(program.functions.__getitem__, program.exports):
        if len(export.parameters) > EXPORT_ARGUMENTS:
            raise KernelError(f"an export takes at most {EXPORT_ARGUMENTS} arguments", export.line)
    handler = program.functions.get(ON_FAULT)
    if handler and (len(handler.parameters) != 1 or ON_FAULT in program.pausing):
        raise KernelError(f"`{ON_FAULT}` takes one argument and cannot pause", handler.line)
