"""A kernel while it is being written: its functions, its numbering and the features that it uses."""

import re
from collections.abc import Iterable

from attrs import Factory, define, frozen

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Ability, Catalog, Counter, Holder, Prompt, Quantity
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.values import Block, Value
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import Log, Place, Problem, mistake

MOST_LINES = 200_000
_LOCAL = re.compile(r"\b(?:v\d+|me|source|ability|began)\b")
_TEMPORARY = re.compile(r"\bv\d+\b")
_ASSIGNED = re.compile(r"^\s*(?:for )?(v\d+) (?:=|in) ", re.M)


@frozen
class Script:
    """The functions behind an ability, or behind an effect that waits. Cards of one shape share a script."""

    ready: str = ""
    enter: str = ""
    effect: str = ""
    amount: str = ""


@define
class Build:
    ruleset: Ruleset
    catalog: Catalog = Factory(Catalog)
    log: Log = Factory(Log)
    warnings: list[Problem] = Factory(list)
    functions: dict[str, str] = Factory(dict)
    shared: dict[str, str] = Factory(dict)
    scripts: dict[Script, int] = Factory(dict)
    channels: dict[tuple[str, str], int] = Factory(dict)
    abilities: dict[str, list[Ability]] = Factory(dict)  # by card; the rules' are under ""
    kind_numbers: dict[str, int] = Factory(dict)
    routines: dict[tuple[str, str], Value | None] = Factory(dict)  # None while one is being compiled
    features: set[str] = Factory(set)
    used: set[tuple[str, str]] = Factory(set)
    plain_stats: set[int] = Factory(set)  # stats of cards that no standing modifier names
    boosted: set[int] = Factory(set)
    tallied: set[int] = Factory(set)  # flags of cards whose number is kept for each zone
    watched: dict[int, str] = Factory(dict)  # by its bits of S[FRESH], the function whose answer is kept
    sieves: dict[str, int] = Factory(dict)  # the tests of printed cards whose passes are listed once
    chained: dict[str, int] = Factory(dict)  # the bits of the open zones whose distinct cards are linked
    option_room: int = 0
    lines: int = 0

    @property
    def pool_room(self) -> int:
        """A bound on the printed cards that seldom changes when one is added."""
        return 1 << len(self.kind_numbers).bit_length()

    def define(
        self, name: str, parameters: Iterable[str], body: Block | list[str], decorator: str = ""
    ) -> str:
        lines = (body.lines if isinstance(body, Block) else body) or ["pass"]
        self.charge(len(lines))
        heading = [f"@{decorator}"] * bool(decorator) + [f"def {name}({', '.join(parameters)}):"]
        self.functions[name] = "\n".join([*heading, *(f"    {x}" for x in lines)])
        return name

    def charge(self, lines: int) -> None:
        self.lines += lines
        if self.lines > MOST_LINES:
            raise mistake(f"the rules expand to more than {MOST_LINES:,} lines of code")

    def share(self, stem: str, parameters: Iterable[str], body: Block) -> str:
        """Define a function, unless there is one that differs only in the names of its locals."""
        renamed: dict[str, str] = {}
        text = _TEMPORARY.sub(
            lambda match: renamed.setdefault(match[0], f"v{len(renamed)}"),
            "\n".join([",".join(parameters), *body.lines]),
        )
        if text not in self.shared:
            head, *lines = text.split("\n")
            self.shared[text] = self.define(f"{stem}_{len(self.shared)}", head.split(","), lines)
        return self.shared[text]

    def call(self, stem: str, body: Block) -> str:
        """Code that runs the block as a function of the locals that it reads."""
        arguments = free_locals(body)
        return f"{self.share(stem, arguments, body)}({', '.join(arguments)})"

    def watch(self, function: str, *, for_each_player: bool = False) -> int:
        """A bit for keeping a function's answer, or two side by side.

        Once they run out, it is 0: never fresh.
        """
        lowest = 1 << sum(self.watched).bit_length()
        bits = lowest * (cells.BOTH if for_each_player else 1)
        if bits > cells.LARGEST:
            return 0
        self.watched[bits] = function
        return lowest

    def pile(self, zone: str) -> str:
        """The constant for a shared zone or the first player's.

        By it, watchers see which zones code reads.
        """
        return f"PILE_{self.catalog.zones.index(zone)}"

    def script(self, script: Script) -> int:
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
        cell = f"R[COUNTERS + {self.counter(counter)}]"
        return f"{cell} = ({cell} + 1) & LARGEST"

    def site(self, place: Place) -> int:
        self.catalog.sites.append(place)
        return len(self.catalog.sites) - 1

    def quantity(self, holder: Holder, name: str) -> tuple[int, Quantity] | None:
        index = self.catalog.quantity(holder, name)
        return None if index is None else (index, self.catalog.quantities[index])

    def setting(self, name: str) -> Value | None:
        """A parameter or a ruling, which is read from the tables so that changing it compiles nothing."""
        names = [*self.ruleset.params, *self.ruleset.rulings]
        if name not in names:
            return None
        self.used.add(("setting", name))
        code = f"T[{cells.SETTINGS + names.index(name)}]"
        if name in self.ruleset.params:
            return Value(code, values.NUMBER)
        option = self.ruleset.rulings[name].default
        return Value(code, {bool: values.FLAG, int: values.NUMBER}.get(type(option), name))


def free_locals(body: Block) -> list[str]:
    text = "\n".join(body.lines)
    assigned = set(_ASSIGNED.findall(text))
    return [name for name in dict.fromkeys(_LOCAL.findall(text)) if name not in assigned]
