"""The functions of the language. Each is one decorated function in a module of this folder."""

# Importing a module registers its functions.
from tcgkit.compiler.builtins import commands, copies, modifiers, queries, questions, subsets, turns
from tcgkit.compiler.builtins.registry import FUNCTIONS, RESERVED, called

__all__ = [
    "FUNCTIONS",
    "RESERVED",
    "called",
    "commands",
    "copies",
    "modifiers",
    "queries",
    "questions",
    "subsets",
    "turns",
]
