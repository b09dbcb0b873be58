"""Where a piece of a ruleset is being compiled: the names in reach, what it may do, and its place."""

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import Factory, define, evolve

from tcgkit.compiler.build import Build
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.snippets import ABILITY, EMPTY, Piece, Snippet, invoke, snip, variable
from tcgkit.compiler.values import Result, Value
from tcgkit.ruleset.problems import InputError, Place, mistake


@define
class Scope:
    build: Build
    place: Place
    within: str = ""  # the rule's name, for prompts
    names: dict[str, Result] = Factory(dict)
    assignable: frozenset[str] = frozenset()
    me: Snippet = EMPTY
    source: Snippet = EMPTY
    effects: bool = False
    clock: bool = False  # whether the function notes when it began
    planning: bool = False
    offering: bool = False  # an action's choices, which are worked out only while the game moves
    loops: int = 0
    can_break: bool = False
    returns: list[str] | None = None  # the types returned so far, where a value may be returned
    literals: list[int] | None = None  # on a card, numbers are data
    targets: "Callable[[Scope, ast.Call, str | None], Result] | None" = None  # compiles an ability's target()
    looks_back: bool = False  # a card that has just left play is read as it last was
    finals: tuple[ast.AST, ...] = ()  # the calls after which a trigger has nothing left to do
    fixed: Mapping[ast.AST, Callable[[Value], Value]] = Factory(dict)  # arguments to read ahead of a loop
    later: tuple[ast.stmt, ...] = ()  # the rest of the block
    secretly: bool = False  # what is worked out here goes into a secret
    in_order: bool = False  # the statement goes through all the cards of a zone
    hint: str = ""  # the name that a choice is being assigned to
    numbers: Iterator[int] = Factory(itertools.count)

    def but(self, **changes: Any) -> "Scope":
        return evolve(self, **changes)

    def naming(self, **names: Result) -> "Scope":
        return evolve(self, names={**self.names, **names}, assignable=self.assignable - set(names))

    def asking_nothing(self) -> "Scope":
        return evolve(self, effects=False, targets=None)

    def local(self) -> Snippet:
        return variable(f"v{next(self.numbers)}")

    def literal(self, value: int) -> Snippet:
        if self.literals is None:
            return snip(value)
        self.literals.append(value)
        return snip("T[{} + {}]", ABILITY, cells.ABILITY_LITERALS + len(self.literals) - 1)

    def where(self, node: ast.AST) -> Place:
        return self.place.below(getattr(node, "lineno", 1) - 1)

    def site(self, node: ast.AST) -> Snippet:
        """Code for the number of this place, to name it if a game fails here."""
        if self.literals is not None:
            return snip("T[{} + ABILITY_SITE]", ABILITY)
        return snip(self.build.site(self.where(node)))

    def work(self, amount: Piece, node: ast.AST | None = None) -> Snippet:
        """Code that charges the budget of work, and names this place if that runs out."""
        return invoke("work", amount, self.site(node or ast.Pass()))

    def error(self, node: ast.AST, cause: str) -> InputError:
        return mistake(cause, self.where(node))

    def player(self, node: ast.AST) -> Snippet:
        if not self.me:
            raise self.error(node, "there is no `me` here")
        return self.me
