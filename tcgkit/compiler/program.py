"""From a ruleset to a program: kernel source, its tables, and a catalog of what their numbers mean."""

import ast
import functools
from collections import deque
from collections.abc import Sequence
from importlib import resources

from attrs import evolve, fields, frozen

from tcgkit.compiler import (
    abilities,
    actions,
    bounds,
    dispatch,
    features,
    flow,
    last_known,
    quantities,
    routines,
    starts,
    tables,
)
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Catalog
from tcgkit.compiler.columns import declarations
from tcgkit.compiler.declarations import declare
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.layout import Constants, lay_out
from tcgkit.compiler.optimise.watchers import watch_masks
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.summaries import RuleFacts, summarise
from tcgkit.ruleset import Ruleset, syntax
from tcgkit.ruleset.model import Loadout, codes
from tcgkit.ruleset.problems import InputError, Problem, mistake


@frozen(eq=False)
class Program:
    """`source` depends on the ruleset's structure alone; all its numbers are in the tables."""

    source: str
    constants: Constants
    catalog: Catalog
    rules: dict[Rule, RuleFacts]
    warnings: tuple[Problem, ...]
    _tables: tuple[int, ...]

    def at(self, name: str) -> int:
        """An offset or a size of the layout, such as `KIND` or `STATE_SIZE`."""
        found = self.constants[name]
        assert isinstance(found, int)
        return found

    def by_zone(self, name: str) -> tuple[int, ...]:
        """A constant with one value for each zone's number, such as `ZONE_HOLDER`."""
        found = self.constants[name]
        assert isinstance(found, tuple)
        return found

    @property
    def described_size(self) -> int:
        """The length of the records in which a game can be described."""
        return self.at("FEATURES") + self.at("FEATURE_SPAN")

    def tables(self, loadouts: Sequence[Loadout]) -> list[int]:
        return tables.with_loadouts(self._tables, self.catalog, loadouts, self.at("TABLE_SIZE"))


def compile_ruleset(ruleset: Ruleset) -> Program:
    """Check a ruleset's expressions and effects, and write its kernel. Raises all its mistakes together."""
    try:
        return _compile(declare(ruleset))
    except RecursionError:
        raise mistake("verbs and definitions are nested too deeply", ruleset.place) from None


_recent: deque[tuple[Ruleset, Program]] = deque(maxlen=32)


def program_of(ruleset: Ruleset) -> Program:
    """As `compile_ruleset`, but only once for a ruleset and all tweaks of its parameters."""
    recent = tuple(_recent)
    if found := next((program for seen, program in recent if seen is ruleset), None):
        return found
    if like := next((program for seen, program in recent if _differ_in_parameters(seen, ruleset)), None):
        program = evolve(like, tables=tables.with_parameters(like._tables, ruleset))
    else:
        program = compile_ruleset(ruleset)
    _recent.append((ruleset, program))
    return program


def _differ_in_parameters(one: Ruleset, other: Ruleset) -> bool:
    """Whether they come of one reading, and differ only in values that have no cell but their own."""
    sides = {side.text.strip() for zone in one.zones.values() for side in zone.grid or ()}
    rest = (x.name for x in fields(Ruleset) if x.name not in ("params", "cards", "zones"))
    return (
        all(getattr(one, name) is getattr(other, name) for name in rest)
        and (list(one.cards.items()), one.zones) == (list(other.cards.items()), other.zones)
        and [(name, x.range) for name, x in one.params.items()]
        == [(name, x.range) for name, x in other.params.items()]
        and all(one.params[name] == other.params[name] for name in sides & set(one.params))
    )


def _compile(build: Build) -> Program:
    rules = build.ruleset
    _raise_problems(build)
    offered = [name for step in (*rules.setup, *rules.turn) for name in step.offer]
    build.used |= {
        ("offer", name) for name in (*offered, *(rules.responses.offer if rules.responses else ()))
    }
    texts = abilities.read_texts(build)
    bodies = (each.body for text in texts.values() for each in text.abilities)
    build.flows.scan([*codes(rules), *bodies], routines.parameter_names(rules))
    formulas = quantities.compile_formulas(build)
    flow.write_flow(build, actions.write_actions(build))
    dispatch.write_kinds(build)
    marks = abilities.compile_cards(build, texts)
    used = set(build.used)
    _check_unused_routines(build)
    dispatch.write_events(build)
    dispatch.write_scripts(build)
    quantities.write_quantities(build, formulas)
    bounds.write_bounds(build, formulas)
    last_known.write_last_known(build)
    last_known.write_is_held(build)
    starts.write_starts(build, formulas)
    constants = lay_out(build)
    _raise_problems(build)
    table, offsets = tables.write_tables(build, marks)
    summaries = summarise(build)
    constants |= offsets | watch_masks(build) | features.write_features(build, constants, summaries)
    parts = [_runtime("cells"), *declarations(build, constants)]
    parts += [_runtime(name) for name in _runtime_modules()]
    source = "\n".join([*parts, *(f"\n{function.text}\n" for function in build.functions.values())])
    warnings = *dict.fromkeys(build.warnings), *_unused(build, used)
    return Program(source, constants, build.catalog, summaries, warnings, tuple(table))


def _raise_problems(build: Build) -> None:
    if build.log.problems:
        raise InputError(*sorted(build.log.problems, key=lambda each: (each.place.file, each.place.line)))


def _check_unused_routines(build: Build) -> None:
    for role, section in (
        ("verb", build.ruleset.verbs),
        ("can", build.ruleset.verbs),
        ("define", build.ruleset.define),
    ):
        for name, routine in section.items():
            with build.log.catching(routine.place):
                routines.compiled(Scope(build, routine.place), ast.Pass(), role, name)


def _unused(build: Build, used: set[tuple[str, str]]) -> list[Problem]:
    rules = build.ruleset
    # Deck rules, starting cards and grids name settings too, outside the code that the compiler sees.
    elsewhere = codes((rules.formats, *((zone.fill, zone.grid) for zone in rules.zones.values())))
    used = used | {("setting", name) for code in elsewhere for name in syntax.names(code)}
    return [
        Problem(part.place, cause.format(name))
        for role, section, cause in (
            ("setting", rules.params, "nothing uses the parameter '{}'"),
            ("setting", rules.rulings, "nothing uses the ruling '{}'"),
            ("offer", rules.actions, "no step or window offers the action '{}'"),
            ("offer", rules.abilities, "nothing offers or activates '{}' abilities"),
            ("event", rules.events, "nothing triggers the event '{}'"),
            ("verb", rules.verbs, "nothing uses the verb '{}'"),
            ("define", rules.define, "nothing uses the definition '{}'"),
        )
        for name, part in section.items()
        if (role, name) not in used
    ]


@functools.cache
def _runtime_modules() -> list[str]:
    files = (each.name for each in resources.files("tcgkit.compiler.runtime").iterdir())
    return sorted(
        x.removesuffix(".py") for x in files if x.endswith(".py") and x not in ("__init__.py", "cells.py")
    )


@functools.cache
def _runtime(module: str) -> str:
    """A module of the runtime without its imports, since all of them are joined as one."""
    text = (resources.files("tcgkit.compiler.runtime") / f"{module}.py").read_text(encoding="utf-8")
    imports = (node for node in ast.parse(text).body if isinstance(node, ast.ImportFrom))
    dropped = {line for node in imports for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return "".join(
        line for number, line in enumerate(text.splitlines(keepends=True), 1) if number not in dropped
    )
