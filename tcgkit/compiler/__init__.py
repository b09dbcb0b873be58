"""Turns a ruleset into kernel code and tables."""

from tcgkit.compiler.program import EXPORTS, Program, compile_ruleset

__all__ = ["EXPORTS", "Program", "compile_ruleset"]
