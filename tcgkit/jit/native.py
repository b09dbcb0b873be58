"""Turns kernel code into loaded machine code, by way of the memo, the disk cache or LLVM."""

import ctypes
import functools
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs
import llvmlite
import llvmlite.binding as llvm

from tcgkit import cache
from tcgkit.fingerprints import code_fingerprint
from tcgkit.jit.language import EXPORT_ARGUMENTS, RESUME, KernelError
from tcgkit.jit.module import export_symbol, lower_kernel
from tcgkit.jit.program import read_program

CACHE_KIND = "kernels"
_EXPORT = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 3, *[ctypes.c_int64] * EXPORT_ARGUMENTS)
_LARGEST_RECURSIVE = 3000
"""Unoptimised, a function takes some bytes of the stack for each expression, at each level that it nests."""

_lock = threading.RLock()
# Engines are never freed, because callers keep raw addresses into them.
_engines: list[Any] = []
_loaded: dict[tuple[str, str], "Native"] = {}


@attrs.frozen
class Native:
    """A kernel's machine code, which stays loaded for the life of the process."""

    _addresses: Mapping[str, int]
    compiled: bool
    """False if the code came from the disk cache or was already loaded."""

    def address(self, name: str) -> int:
        """Where to call `int64 f(int32 *S, int32 *T, int32 *R, int64 a, int64 b, int64 c, int64 d)`."""
        if name not in self._addresses:
            raise KeyError(f"`{name}` is not exported; the exports are {', '.join(self._addresses)}")
        return self._addresses[name]

    def function(self, name: str) -> Callable[[int, int, int, int, int, int, int], int]:
        """An export as a ctypes function of the addresses of S, T and R, and four integers."""
        return _EXPORT(self.address(name))


def compile_kernel(
    source: str,
    exports: Sequence[str],
    settings: Mapping[str, int] | None = None,
    *,
    optimised: bool = True,
    on_compile: Callable[[], None] | None = None,
) -> Native:
    """Load the kernel with these exports and `resume`, calling `on_compile` first if it must be compiled.

    `settings` take the place of its own constants. Whether it is optimised changes nothing in its frames.
    """
    names, settings = sorted({*exports, RESUME}), dict(settings or {})
    manner = json.dumps([names, settings, optimised], sort_keys=True)
    with _lock:
        if (source, manner) in _loaded:
            return _loaded[source, manner]
        key = json.dumps([_toolchain(), _host(), manner, source])
        code = cache.fetch(CACHE_KIND, key)
        compiled = code is None
        if code is None:
            if on_compile:
                on_compile()
            code = _compile(source, names, settings, optimised=optimised)
            cache.store(CACHE_KIND, key, code)
        addresses = _load(code, names)
        _loaded[source, manner] = Native(addresses, compiled=False)
        return Native(addresses, compiled)


def _toolchain() -> str:
    return f"{llvmlite.__version__} {llvm.llvm_version_info} {code_fingerprint(__name__)}"


@functools.cache
def _host() -> tuple[str, str, str]:
    """The triple, the CPU's name and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot read them on every system.
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _machine(level: int = 0) -> Any:
    triple, cpu, features = _host()
    # The default model for a JIT makes every x86 call an indirect one. `_load` keeps the sections together.
    near = triple.startswith("x86_64") and "linux" in triple
    model = {"reloc": "pic", "codemodel": "small"} if near else {}
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=level, jit=True, **model)


def _compile(source: str, exports: Sequence[str], settings: Mapping[str, int], *, optimised: bool) -> bytes:
    try:
        program = read_program(source, exports, settings)
        ir = lower_kernel(program)
    except RecursionError:
        raise KernelError("an expression or a chain of `elif` is nested too deeply") from None
    may_overflow = any(program.functions[name].size > _LARGEST_RECURSIVE for name in program.recursive)
    return _object_code(ir, optimised=optimised or may_overflow)


def _object_code(ir: str, *, optimised: bool) -> bytes:
    machine = _machine(2 if optimised else 0)
    with llvm.create_context() as context, llvm.parse_assembly(ir, context) as module:
        module.triple = machine.triple
        module.data_layout = str(machine.target_data)
        module.verify()
        if optimised:
            _optimise(module, machine)
        return bytes(machine.emit_object(module))


def _optimise(module: Any, machine: Any) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # Kernel loops are short and full of checks: these would cost compile time and gain nothing.
    tuning.loop_vectorization = tuning.slp_vectorization = False
    tuning.loop_unrolling = tuning.loop_interleaving = False
    builder = llvm.create_pass_builder(machine, tuning)
    with builder.getModulePassManager() as passes:
        passes.run(module, builder)


def _load(code: bytes, names: Sequence[str]) -> dict[str, int]:
    # llvmlite's own memory manager reserves one stretch of addresses for all of an object's sections.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(), use_lmm=True)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append((engine, code))
    return {name: engine.get_function_address(export_symbol(name)) for name in names}
