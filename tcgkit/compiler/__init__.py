"""Turns a ruleset into kernel code and tables."""

from tcgkit.compiler.facts import Rule, Trait
from tcgkit.compiler.program import Program, compile_ruleset, program_of
from tcgkit.compiler.summaries import RuleFacts

__all__ = ["Program", "Rule", "RuleFacts", "Trait", "compile_ruleset", "program_of"]
