"""Lowers one folded function to LLVM IR, statement by statement."""

import ast
from collections.abc import Mapping

from tcgkit.jit import arithmetic, arrays, direct, frames
from tcgkit.jit.blocks import RESULT, BasicBlock, Cell, Emitter, Value
from tcgkit.jit.calls import signature
from tcgkit.jit.expressions import Expressions
from tcgkit.jit.folding import case_values, constant
from tcgkit.jit.language import RARE, Fault, KernelError, unsupported
from tcgkit.jit.program import FoldedFunction, FoldedKernel, assigned_names
from tcgkit.jit.speculation import Speculation

_MOST_UNROLLED = 160
"""How many nodes the copies of a loop's body may come to."""


def lower_function(
    program: FoldedKernel,
    function: FoldedFunction,
    inlining: Mapping[str, bool],
    speculation: Speculation,
    points: list[frames.ResumePoint],
    sure: set[str],
) -> str:
    """The function's definition and, if it keeps frames, its resumer.

    Its resume points join `points`, and its name joins `sure` if it never unwinds.
    """
    code = Emitter()
    expressions = Expressions(code, program, function, inlining, speculation, sure)
    called = code.block = code.new_block()
    if program.direct:
        direct.find_arrays(code, program)
    is_recursive = int(function.name in program.recursive)
    code.do(f"%depth = add i64 {'%outer' if function.name in program.deep else 0}, {is_recursive}")
    top = code.block = code.new_block()
    parameters = [f"%p{position}" for position in range(len(function.parameters))]
    for variable, parameter in zip(function.parameters, parameters, strict=True):
        code.write(variable, parameter)
    if is_recursive:
        code.require(code.emit(f"icmp ule i64 %depth, {program.depth_limit}"), Fault.DEPTH)
    if speculation.is_flat(function.name):
        code.leave(expressions.returned(function.body))
    else:
        _Statements(expressions).block(function.body, last=True)
        code.leave(0)

    if not code.unwinds and function.name not in program.pausing:
        sure.add(function.name)
    resumer = ""
    if expressions.calls.sites:
        restores = frames.finish_sites(code, program, function.name, expressions.calls.sites, points)
        resumer = frames.resumable(code, function, called, top, restores)
    else:
        code.block = called
        code.jump(top)
    name = signature(program, function.name, parameters, "%fp", "%outer")
    header = f"define internal fastcc {RESULT} {name} nounwind" + " cold" * (function.decorator == RARE)
    return f"{code.text(header, called)}\n{resumer}"


class _Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self.program = expressions.program
        self.loops: list[tuple[BasicBlock, BasicBlock]] = []
        """Where `continue` and `break` go."""

    def block(self, statements: list[ast.stmt], *, last: bool = False) -> None:
        """`last` says that all the function does after this block is return 0."""
        for position, statement in enumerate(statements, 1):
            if position == len(statements):
                self._statement(statement, last)
            else:
                following = statements[position]
                self._statement(
                    statement, isinstance(following, ast.Return) and constant(following.value) == 0
                )

    def _statement(self, node: ast.stmt, last: bool) -> None:
        code, expressions = self.code, self.expressions
        match node:
            case ast.Assign(targets, value):
                recall = expressions.keep(expressions.value(value), targets)
                for target in targets:
                    if isinstance(target, ast.Name):
                        code.write(target.id, recall())
                    else:
                        self._store(self._cell(target), recall())
            case ast.AugAssign(ast.Name(name) as target, op, value):
                code.write(name, expressions.binary(op, *expressions.values([target, value])))
            case ast.AugAssign():
                self._update_cell(node)
            case ast.Return(ast.Call(ast.Name(name)) as call) if self._needs_no_frame(name):
                expressions.calls.tail_call(call)
            case ast.Return(ast.expr() as value):
                code.leave(expressions.value(value))
            case ast.Expr(ast.Call(ast.Name(name)) as call) if (
                last and self._needs_no_frame(name) and self._returns_zero(name)
            ):
                expressions.calls.tail_call(call)
            case ast.Expr(value):
                expressions.value(value)
            case ast.If(test, body, orelse):
                yes, no = code.new_block(), code.new_block()
                expressions.test(test, yes, no)
                self._alternatives([(yes, body), (no, orelse)], code.new_block(), last)
            case ast.Match():
                self._match(node, last)
            case ast.While(test, body):
                head, inside, done = code.new_block(), code.new_block(), code.new_block()
                code.jump(head)
                code.block = head
                expressions.test(test, inside, done)
                code.block = inside
                self._loop_body(body, head, done)
                code.block = done
            case ast.For(ast.Name(variable), ast.Tuple([start, stop, ast.Constant(int(step))]), body):
                self._for(variable, start, stop, step, body)
            case ast.Continue() | ast.Break():
                if not self.loops:
                    raise KernelError(f"`{ast.unparse(node)}` is outside a loop", node.lineno)
                again, done = self.loops[-1]
                code.jump(done if isinstance(node, ast.Break) else again)
            case _:
                raise unsupported(node)

    def _needs_no_frame(self, callee: str) -> bool:
        # An export always leaves a frame, since an empty stack means that nothing is paused.
        return callee in self.program.pausing and self.expressions.function.name not in self.program.exports

    def _returns_zero(self, callee: str) -> bool:
        return callee in self.program.functions and not self.program.functions[callee].returns_value

    def _cell(self, target: ast.expr) -> Cell:
        match target:
            case ast.Subscript(ast.Name("S" | "R" as array), position):
                if array not in self.expressions.function.variables:
                    return self.expressions.cell(array, position)
        raise KernelError("only a local or a cell of S or R can be assigned", target.lineno)

    def _store(self, cell: Cell, value: Value, *, whole: bool = False) -> None:
        code = self.code
        if not cell.column:
            arithmetic.protect_length(code, cell.array, cell.index)
        narrow = code.emit(f"trunc i64 {value} to i32") if self.program.fenced else code.narrow(value)
        code.store(cell, narrow, whole=whole)

    def _update_cell(self, node: ast.AugAssign) -> None:
        code, expressions = self.code, self.expressions
        cell = self._cell(node.target)
        old = expressions.keep(code.load(cell), [node.value])
        recall_index = expressions.keep(cell.index, [node.value])
        operand = expressions.value(node.value)
        new = expressions.binary(node.op, old(), operand)
        recalled = recall_index()
        if recalled != cell.index:  # It has been in a frame, where anything may have changed it.
            cell = arrays.checked(code, self.program, cell.array, recalled)
        self._store(cell, new, whole=isinstance(node.op, ast.BitAnd | ast.BitOr))

    def _alternatives(
        self, arms: list[tuple[BasicBlock, list[ast.stmt]]], done: BasicBlock, last: bool
    ) -> None:
        for self.code.block, body in arms:
            self.block(body, last=last)
            self.code.jump(done)
        self.code.block = done

    def _match(self, node: ast.Match, last: bool) -> None:
        code = self.code
        subject = self.expressions.value(node.subject)
        arms = [(code.new_block(), case.body) for case in node.cases]
        default = done = code.new_block()
        targets: dict[int, BasicBlock] = {}
        for case, (block, _) in zip(node.cases, arms, strict=True):
            values = case_values(case)
            if values is None:
                if case is not node.cases[-1]:
                    raise KernelError("`case _` must come last", case.pattern.lineno)
                default = block
            for value in values or ():
                targets.setdefault(value, block)
        code.switch(subject, targets, default)
        self._alternatives(arms, done, last)

    def _for(self, variable: str, start: ast.expr, stop: ast.expr, step: int, body: list[ast.stmt]) -> None:
        code = self.code
        first, limit = self.expressions.values([start, stop])
        if isinstance(first, int) and isinstance(limit, int):
            size = sum(isinstance(x, ast.expr | ast.stmt) for each in body for x in ast.walk(each))
            if abs(limit - first) * (size + 1) <= _MOST_UNROLLED * abs(step):
                self._unrolled(variable, range(first, limit, step), body)
                return
        counter, bound = code.new_name(), code.new_name()
        code.write(counter, first)
        code.write(bound, limit)
        head, inside, again, done = (code.new_block() for _ in range(4))
        code.jump(head)
        code.block = head
        current = code.read(counter)
        limit = limit if isinstance(limit, int) else code.read(bound)
        code.branch(code.emit(f"icmp {'slt' if step > 0 else 'sgt'} i64 {current}, {limit}"), inside, done)
        code.block = inside
        code.write(variable, current)
        self._loop_body(body, again, done)
        code.block = again
        # Counting on from the variable itself, where the body leaves it alone, saves a cell in frames.
        previous = code.read(counter if variable in assigned_names(body) else variable)
        code.write(counter, code.emit(f"add i64 {previous}, {step}"))
        code.jump(head)
        code.block = done

    def _unrolled(self, variable: str, values: range, body: list[ast.stmt]) -> None:
        done = self.code.new_block()
        for value in values:
            again = self.code.new_block()
            self.code.write(variable, value)
            self._loop_body(body, again, done)
            self.code.block = again
        self.code.jump(done)
        self.code.block = done

    def _loop_body(self, body: list[ast.stmt], again: BasicBlock, done: BasicBlock) -> None:
        self.loops.append((again, done))
        self.block(body)
        self.loops.pop()
        self.code.jump(again)
