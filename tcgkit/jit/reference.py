"""Runs kernel code in CPython: the reference that native code is tested against, and the way to debug it."""

import __future__

import bisect
import functools
import hashlib
import linecache
from collections.abc import Callable, MutableSequence, Sequence
from types import CodeType
from typing import Any

from tcgkit.jit.language import INLINE, LANES, ON_FAULT, RARE, Fault, KernelError, fits
from tcgkit.jit.program import FoldedKernel, read_program


class _Halt(Exception):
    pass


class _Faulted(Exception):
    def __init__(self, code: int) -> None:
        self.code = max(code, 1)


class _AnswerFailed(Exception):
    """Carries an exception of the caller's past the kernel, where it could be taken for a fault."""

    def __init__(self, error: Exception) -> None:
        self.error = error


_FAULTS = {
    IndexError: Fault.INDEX,
    OverflowError: Fault.OVERFLOW,
    ValueError: Fault.OVERFLOW,  # A negative shift count.
    ZeroDivisionError: Fault.DIVISION,
    RecursionError: Fault.DEPTH,
}
_ABANDONING: tuple[type[Exception], ...] = (_Faulted, *_FAULTS)


class Reference:
    """A kernel over the given arrays, which should be `array("i")` so that a value too large is refused.

    `pause()` calls `answer()`, and no frames are kept. `strict` is slower, and faults as native code does
    on a negative index, a write to R[0] or deep recursion. The source is executed, so it must be trusted.
    """

    def __init__(
        self,
        source: str,
        S: MutableSequence[int],
        T: Sequence[int],
        R: MutableSequence[int],
        answer: Callable[[], int],
        *,
        strict: bool = False,
    ) -> None:
        def pause() -> int:
            try:
                return answer()
            except Exception as error:
                raise _AnswerFailed(error) from None

        self.error: Exception | None = None
        """The exception behind the last call's fault, if it had one, for `pdb.post_mortem`."""
        self.namespace: dict[str, Any] = {
            "S": _Checked(S) if strict else S,
            "T": _Checked(T) if strict else T,
            "R": _Checked(R, first_writable=1) if strict else R,
            "pause": pause,
            "halt": _halt,
            "fault": _fault,
            **dict.fromkeys((INLINE, RARE), lambda function: function),
            "fill": functools.partial(_fill, S, 0),
            "fill_records": functools.partial(_fill, R, 1),
            "rank_records": functools.partial(_rank, R),
            "save": functools.partial(_copy, R, S, 1),
            "restore": functools.partial(_copy, S, R, 0),
        }
        """The kernel's globals."""
        self.namespace["far"] = self.namespace["T"].__getitem__
        self._source = source
        self._strict = strict
        self._depth = 0
        self._guarded: set[str] = set()
        exec(_code(source), self.namespace)
        if strict:
            tuples = {name: _Checked(value) for name, value in self.namespace.items() if type(value) is tuple}
            self.namespace.update(tuples)

    def call(self, name: str, *args: int) -> int:
        """Call a function as an export: its value, or 0 if it halted or faulted."""
        program = _program(self._source, name)
        if self._strict:
            for recursive in program.recursive - self._guarded:
                self.namespace[recursive] = self._guard_depth(self.namespace[recursive], program.depth_limit)
                self._guarded.add(recursive)
        if name in program.pausing:
            self.namespace["S"][program.constants["FRAME_TOP"]] = program.constants["FRAMES"]
        count = len(program.functions[name].parameters)
        # An answer may call another export, which starts from depth 0 as it does natively.
        depth, self._depth = self._depth, 0
        try:
            value, self.error = self._run(name, (args + (0,) * count)[:count])
            if self.error and ON_FAULT in program.functions:
                error = self.error
                self._run(
                    ON_FAULT, [error.code if isinstance(error, _Faulted) else _FAULTS[type(error)].value]
                )
        finally:
            self._depth = depth
        return value

    def _run(self, name: str, args: Sequence[int]) -> tuple[int, Exception | None]:
        try:
            return int(self.namespace[name](*args) or 0), None
        except _Halt:
            return 0, None
        except _AnswerFailed as failure:
            error = failure.error
        except _ABANDONING as fault:
            return 0, fault
        raise error

    def _guard_depth(self, function: Callable[..., Any], limit: int) -> Callable[..., Any]:
        def guarded(*args: int) -> Any:
            if self._depth >= limit:
                raise RecursionError(f"more than {limit} recursive calls")
            self._depth += 1
            try:
                return function(*args)
            finally:
                self._depth -= 1

        return guarded


class _Checked:
    """A sequence that refuses negative indices."""

    def __init__(self, cells: Any, first_writable: int = 0) -> None:
        self.cells = cells
        self.first_writable = first_writable

    def __getitem__(self, index: int) -> int:
        if index < 0:
            raise IndexError(f"index {index} is negative")
        return int(self.cells[index])

    def __setitem__(self, index: int, value: int) -> None:
        if index < self.first_writable:
            raise IndexError(f"cell {index} cannot be written")
        self.cells[index] = value


def _halt() -> None:
    raise _Halt


def _fault(code: int) -> None:
    raise _Faulted(code)


def _fill(cells: Any, first_writable: int, start: int, count: int, value: int) -> int:
    if count > 0:
        if start < first_writable or start + count > len(cells):
            raise IndexError(f"cannot fill {count} cells from {start}")
        if not fits(value, 32):
            raise OverflowError(f"{value} does not fit a cell")
        cells[start] = value
        cells[start : start + count] = cells[start : start + 1] * count
    return 0


def _copy(cells: Any, source: Any, first_writable: int, to: int, start: int, count: int) -> int:
    if count > 0:
        if to < first_writable or start < 0 or to + count > len(cells) or start + count > len(source):
            raise IndexError(f"cannot copy {count} cells from {start} to {to}")
        cells[to : to + count] = source[start : start + count]
    return 0


def _rank(cells: Any, to: int, start: int, count: int) -> int:
    if count > 0:
        whole = -(-count // LANES) * LANES
        if to < 1 or start < 0 or max(to, start) + whole > len(cells):
            raise IndexError(f"cannot rank {whole} cells from {start} into {to}")
        ordered = sorted(cells[start : start + count])
        for index, value in enumerate(list(cells[start : start + whole])):
            cells[to + index] = bisect.bisect_left(ordered, value)
    return 0


@functools.lru_cache(maxsize=256)
def _program(source: str, export: str) -> FoldedKernel:
    program = read_program(source, [export])
    if export not in program.functions:
        raise KernelError(f"the reference has no `{export}`: pause() calls `answer` instead")
    return program


@functools.lru_cache(maxsize=32)
def _code(source: str) -> CodeType:
    read_program(source, [])  # Refuses anything at module level but constants and functions.
    filename = f"<kernel {hashlib.sha256(source.encode()).hexdigest()[:12]}>"
    # With no modification time, linecache never looks for the file on disk.
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    code: CodeType = compile(source, filename, "exec", flags=__future__.annotations.compiler_flag)
    return code
