"""A kernel while it is being written: its functions, its numbering and the features that it uses."""

import functools
from collections.abc import Iterable

from attrs import Factory, define, evolve, frozen

from tcgkit.compiler import values
from tcgkit.compiler.alterations import Alterations
from tcgkit.compiler.catalog import Ability, Catalog, Counter, Holder, Prompt, Quantity
from tcgkit.compiler.facts import Calls, Fact, KernelFunction, Local, Pile, Reads, Rule, Setting, Trait
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.seats import Seats
from tcgkit.compiler.secrecy.flows import SecretFlows
from tcgkit.compiler.snippets import CONTEXT, EMPTY, ME, Piece, Snippet, invoke, join, snip, variable
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import Log, Place, Problem, mistake
from tcgkit.ruleset.spelling import fold

LEAST_KINDS = 256  # that there is room for, so that adding cards compiles nothing
MOST_LINES = 200_000


@frozen
class AbilityScript:
    """The functions behind an ability, or behind an effect that waits. Cards of one shape share a script."""

    ready: Snippet = EMPTY
    enter: Snippet = EMPTY
    effect: Snippet = EMPTY
    amount: Snippet = EMPTY
    payment: Snippet = EMPTY


@frozen
class EveryCard:
    """All the cards of a type. They have the abilities of the keywords that can come and go, live or not."""

    type: str


@define
class Build:
    ruleset: Ruleset
    catalog: Catalog = Factory(Catalog)
    log: Log = Factory(Log)
    warnings: list[Problem] = Factory(list)
    functions: dict[str, KernelFunction] = Factory(dict)
    shared: dict[str, str] = Factory(dict)  # by its text, the name of a function that others may share
    facts: dict[Rule, list[Fact]] = Factory(dict)
    scripts: dict[AbilityScript, int] = Factory(dict)
    channels: dict[tuple[str, str], int] = Factory(dict)
    abilities: dict[str | EveryCard, list[Ability]] = Factory(dict)  # by card; the rules' are under ""
    kind_numbers: dict[str, int] = Factory(dict)
    routines: dict[tuple[str, str, bool, bool], Value | None] = Factory(
        dict
    )  # None while one is being compiled
    features: set[str] = Factory(set)
    used: set[tuple[str, str]] = Factory(set)
    alterations: Alterations = Factory(Alterations)
    ordered: set[int] = Factory(set)  # stats whose modifiers are put in order rather than summed
    swapped: set[tuple[int, int]] = Factory(set)
    granted_bits: int = 0  # among a card's abilities, those of the keywords that can come and go
    plain_stats: set[int] = Factory(set)  # stats of cards that depend on nothing but their own boosts
    boosted: set[int] = Factory(set)
    last_known: set[int | str] = Factory(set)  # the quantities and attributes that abilities look back at
    sites: dict[Place, int] = Factory(dict)
    tallied: set[int] = Factory(set)  # flags of cards whose number is kept for each zone
    watched: dict[int, str] = Factory(dict)  # by its bits of S[FRESH], the function whose answer is kept
    sieves: dict[Snippet, int] = Factory(dict)  # the tests of printed cards whose passes are listed once
    # What `optimise/keeping.py` keeps, each with its bit of S[FRESH].
    chains: dict[tuple[str, Snippet], int] = Factory(dict)  # by an open zone and a test
    surveys: dict[Snippet, int] = Factory(dict)
    finds: set[Place] = Factory(set)  # where hidden cards are found by a test and kept
    option_room: int = 0
    lines: int = 0

    @property
    def pool_room(self) -> int:
        """A bound on the printed cards that seldom changes when one is added."""
        return 1 << len(self.kind_numbers).bit_length()

    @property
    def kind_room(self) -> int:
        """A bound on the kinds' numbers, for what every game has."""
        return max(1 << (cells.FIRST_KIND + len(self.kind_numbers) - 1).bit_length(), LEAST_KINDS)

    @functools.cached_property
    def seats(self) -> Seats:
        return Seats(self.ruleset)

    @functools.cached_property
    def flows(self) -> SecretFlows:
        return SecretFlows(self.ruleset)

    def define(
        self, name: str, parameters: Iterable[Piece], body: Block | Iterable[Piece], decorator: str = ""
    ) -> Snippet:
        """Add a function, and give its name as code."""
        lines = body.lines if isinstance(body, Block) else body
        return self._add(name, [snip(each) for each in parameters], _indented(lines), decorator, {})

    def share(self, stem: str, parameters: Iterable[Piece], body: Block) -> Snippet:
        """Define a function, unless there is one that differs only in the names of its locals."""
        given, code = [snip(each) for each in parameters], _indented(body.lines)
        whole = join(",", [*given, code])
        own = dict.fromkeys(x.name for x in whole.facts.of(Local) if x.name not in CONTEXT)
        renamed = {name: f"v{number}" for number, name in enumerate(own)}
        text = whole.written(renamed)
        if name := self.shared.get(text):
            return snip(name).noting(Calls(name, evolve(self.functions[name], facts=code.facts)))
        self.shared[text] = name = f"{stem}_{len(self.shared)}"
        return self._add(name, given, code, "", renamed)

    def _add(
        self, name: str, parameters: list[Snippet], body: Snippet, decorator: str, renamed: dict[str, str]
    ) -> Snippet:
        heading = f"@{decorator}\n" * bool(decorator)
        text = snip("{}def {}:\n{}", heading, invoke(name, *parameters), body).written(renamed)
        self.charge(text.count("\n"))
        self.functions[name] = function = KernelFunction(text, body.facts, ME in parameters)
        return snip(name).noting(Calls(name, function))

    def charge(self, lines: int) -> None:
        self.lines += lines
        if self.lines > MOST_LINES:
            raise mistake(
                f"the rules expand to more than {MOST_LINES:,} lines of code; move what repeats into verbs"
            )

    def call(self, stem: str, body: Block) -> Snippet:
        """Code that runs the block as a function of the locals that it reads."""
        arguments = [variable(name) for name in body.facts.free_locals()]
        return invoke(self.share(stem, arguments, body), *arguments).noting(Trait.COSTLY)

    def credit(self, rule: Rule, *code: Snippet | Block) -> None:
        """Say which rule this code was written for, so that its facts are published."""
        self.facts.setdefault(rule, []).extend(fact for each in code for fact in each.facts)

    def watch(self, function: Snippet, *, for_each_player: bool = False) -> int:
        """A bit for keeping a function's answer, or one for each player, side by side.

        Once they run out, it is 0: never fresh.
        """
        lowest = 1 << sum(self.watched).bit_length()
        bits = lowest * (self.seats.everyone if for_each_player else 1)
        if bits > cells.LARGEST:
            return 0
        self.watched[bits] = function.text
        return lowest

    def pile(self, pile: Pile) -> Snippet:
        """The constant for a shared zone or the first player's."""
        return snip("PILE_{}", self.catalog.zones.index(pile.zone)).noting(Reads(pile))

    def script(self, script: AbilityScript) -> int:
        return self.scripts.setdefault(script, len(self.scripts) + 1)

    def channel(self, role: str, name: str) -> int:
        return self.channels.setdefault((role, name), len(self.channels))

    def prompt(self, prompt: Prompt) -> int:
        if prompt not in self.catalog.prompts:
            self.catalog.prompts.append(prompt)
        return self.catalog.prompts.index(prompt)

    def counter(self, counter: Counter) -> int:
        if counter not in self.catalog.counters:
            self.catalog.counters.append(counter)
        return self.catalog.counters.index(counter)

    def count(self, counter: Counter) -> str:
        """Code that counts one use. It is `count_use` written out, since a constant cell needs no check."""
        return f"R[COUNTERS + {self.counter(counter)}] += not is_rehearsing()"

    def site(self, place: Place) -> int:
        if place not in self.sites:
            self.sites[place] = len(self.catalog.sites)
            self.catalog.sites.append(place)
        return self.sites[place]

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        texts = [name for name, stat in self.ruleset.stats.items() if stat.type == values.TEXT]
        printed = (card.stats.get(name) for card in reversed(self.ruleset.cards.values()) for name in texts)
        return {fold(each): each for each in printed if isinstance(each, str)}

    def text(self, text: str) -> int:
        """The number of a text value. Those on cards match in any case, and keep their first spelling."""
        return self.catalog.text(self._spellings.get(fold(text), text))

    def quantity(self, holder: Holder, name: str) -> tuple[int, Quantity] | None:
        index = self.catalog.quantity(holder, name)
        return None if index is None else (index, self.catalog.quantities[index])

    def setting(self, name: str) -> Value | None:
        """A parameter or a ruling, which is read from the tables so that changing it compiles nothing."""
        names = [*self.ruleset.params, *self.ruleset.rulings]
        if name not in names:
            return None
        self.used.add(("setting", name))
        code = snip("T[{}]", cells.SETTINGS + names.index(name)).noting(Reads(Setting(name)))
        if name in self.ruleset.params:
            return Value(code, values.NUMBER)
        option = self.ruleset.rulings[name].default
        return Value(code, {bool: values.FLAG, int: values.NUMBER}.get(type(option), name))


def _indented(lines: Iterable[Piece]) -> Snippet:
    return snip("    {}", join("\n    ", lines) or "pass")
