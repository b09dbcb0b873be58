"""Compiles the bots' functions with Numba, once for all rulesets, and keeps them in tcgkit's cache.

Numba's own cache watches only a function's own file, so it serves stale code after a callee changes. It also
writes beside the sources and has no checksum.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.ccallback import CFunc
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from tcgkit import cache
from tcgkit.fingerprints import code_fingerprint, code_of

CACHE_KIND = "drivers"
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "boundscheck": False,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


def _jit(function: Callable[..., Any], **options: bool) -> Any:
    code_of(function.__module__)  # Read now, so that keys describe the sources that were imported.
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    typed = dispatcher.get_call_template
    dispatcher.get_call_template = lambda arguments, named: typed(tuple(map(_widest, arguments)), named)
    return dispatcher


def _widest(argument: Any) -> Any:
    """Numba would compile a function again for each constant, and each size of integer, that it is passed."""
    plain = numba.types.unliteral(argument)
    return numba.int64 if isinstance(plain, numba.types.Integer) else plain


def native(function: Function) -> Function:
    """A function that Python calls: compiled on first use, cached, and run without the GIL."""
    dispatcher = _jit(function)
    dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """A function that only native code calls. Calling it from Python is not allowed."""
    return cast(Function, _jit(function, no_cpython_wrapper=True))


def inline(function: Function) -> Function:
    """An `inner` function that is small enough to be copied into its callers."""
    return cast(Function, _jit(function, no_cpython_wrapper=True, forceinline=True))


@functools.cache
def pointer_to(function: Callable[[int, int, int], int]) -> int:
    """The address of a function of three integers, for `machine.call_back`.

    A call by pointer keeps the callee out of its caller's code, so each is compiled alone and only if needed.
    """
    signature = (numba.int64,) * 3, numba.int64
    with global_compiler_lock:
        compiled: Any = CFunc(function, signature, locals={}, options={"error_model": "numpy"})
        compiled._cache = _Cache(function)
        compiled.compile()
    _loaded.append(compiled)
    return int(compiled.address)


_loaded: list[Any] = []


class _Cache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @functools.cached_property
    def _source(self) -> tuple[str, ...]:
        """Worked out at the first call, when all that the function calls has been defined."""
        own = inspect.getsource(self._function) * (not code_of(self._function.__module__))
        return code_fingerprint(self._function, native), self._function.__qualname__, own

    def _key(self, signature: Any, codegen: Any) -> str:
        tools = numba.__version__, sys.version, codegen.magic_tuple()
        return repr((self._source, str(signature), tools))

    def load_overload(self, signature: Any, context: Any) -> Any:
        data = cache.fetch(CACHE_KIND, self._key(signature, context.codegen()))
        if data is None:
            return None
        rtsys.initialize(context)  # Numba itself would also load all its typing rules here, which is slow.
        return CompileResult._rebuild(context, *serialize.cloudpickle.loads(data))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            cache.store(CACHE_KIND, self._key(signature, result.codegen), serialize.dumps(result._reduce()))
