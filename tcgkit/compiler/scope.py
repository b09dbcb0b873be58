"""Where a piece of a ruleset is being compiled: the names in reach, what it may do, and its place."""

import ast
import itertools
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, evolve

from tcgkit.compiler.build import Build
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.values import Result, Sequence
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import InputError, Place, mistake

MOST_NESTING = 40
MOST_CHARACTERS = 20_000


@define
class Scope:
    build: Build
    place: Place
    within: str = ""  # the rule's name, for prompts
    names: dict[str, Result] = Factory(dict)
    assignable: frozenset[str] = frozenset()
    me: str = ""
    source: str = ""
    effects: bool = False
    clock: bool = False  # whether the function notes when it began
    planning: bool = False
    offering: bool = False  # an action's choices, which are worked out only while the game moves
    loops: int = 0
    can_break: bool = False
    returns: list[str] | None = None  # the types returned so far, where a value may be returned
    literals: list[int] | None = None  # on a card, numbers are data
    targets: list[tuple[str, Sequence]] | None = None
    entering: "Scope | None" = None  # the names that targets can see
    hint: str = ""  # the name that a choice is being assigned to
    numbers: Iterator[int] = Factory(itertools.count)

    def but(self, **changes: Any) -> "Scope":
        return evolve(self, **changes)

    def naming(self, **names: Result) -> "Scope":
        return evolve(self, names={**self.names, **names}, assignable=self.assignable - set(names))

    def asking_nothing(self) -> "Scope":
        return evolve(self, effects=False, targets=None)

    def local(self) -> str:
        return f"v{next(self.numbers)}"

    def literal(self, value: int) -> str:
        if self.literals is None:
            return str(value)
        self.literals.append(value)
        return f"T[ability + {cells.ABILITY_LITERALS + len(self.literals) - 1}]"

    def where(self, node: ast.AST) -> Place:
        return self.place.below(getattr(node, "lineno", 1) - 1)

    def site(self, node: ast.AST) -> str:
        """Code for the number of this place, to name it if a game fails here."""
        if self.literals is not None:
            return "T[ability + ABILITY_SITE]"
        return str(self.build.site(self.where(node)))

    def error(self, node: ast.AST, cause: str) -> InputError:
        return mistake(cause, self.where(node))

    def player(self, node: ast.AST) -> str:
        if not self.me:
            raise self.error(node, "there is no `me` here")
        return self.me


def parse(code: Code) -> list[ast.stmt]:
    """The statements of a piece of code. It is only ever parsed, never run."""
    if len(code.text) > MOST_CHARACTERS:
        raise mistake(f"this is longer than {MOST_CHARACTERS:,} characters; split it into verbs", code.place)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(textwrap.dedent(code.text))
    except SyntaxError as error:
        place = code.place.below((error.lineno or 1) - 1)
        raise mistake(f"can't read `{(error.text or code.text).strip()}`: {error.msg}", place) from None
    except (ValueError, RecursionError, MemoryError):
        raise mistake("this can't be read as an expression or an effect", code.place) from None
    level: list[ast.AST] = [tree]
    for _ in range(MOST_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise mistake(f"this is nested more than {MOST_NESTING} deep; split it with `define`", code.place)
    return tree.body


def parse_expression(code: Code) -> ast.expr:
    """One expression, which may run over several lines."""
    wrapped = Code(f"({code.text}\n)", code.place) if "\n" in code.text.strip() else code
    match parse(Code(wrapped.text.strip(), code.place)):
        case [ast.Expr(value=value)]:
            return value
    raise mistake(f"expected one expression, not `{code.text.strip()}`", code.place)
