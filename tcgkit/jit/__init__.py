"""Runs kernel code, an integer-only subset of Python: as cached machine code, or in CPython for reference."""

from tcgkit.jit.language import HEADROOM, Fault, KernelError
from tcgkit.jit.native import Native, compile_kernel
from tcgkit.jit.reference import Reference

__all__ = ["HEADROOM", "Fault", "KernelError", "Native", "Reference", "compile_kernel"]
