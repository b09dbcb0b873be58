"""What each rule reads, writes and does, for code that needs to know without reading the rule's text."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import frozen

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import (
    SOME_PILE,
    Aspect,
    Calls,
    Facts,
    Inspects,
    Names,
    Pile,
    Printed,
    Reads,
    Rule,
    Setting,
    Trait,
    Triggers,
    Writes,
)

T = TypeVar("T")


@frozen
class RuleFacts:
    """The facts of a rule, together with those of the verbs and definitions that it uses.

    Each list is in the order of the code. A rule that reads a stat or sets state doesn't take on the facts of
    its formula or its modifiers, nor one that triggers an event those of the abilities that hear it.
    """

    settings: tuple[str, ...]  # parameters and rulings
    own_settings: tuple[str, ...]  # those that it reads itself
    routines: tuple[Rule, ...]  # the verbs and definitions that it calls itself
    zones_read: tuple[str, ...]  # all that it names
    zones_written: tuple[str, ...]  # all of them, if it moves a card that could be anywhere
    read: tuple[Quantity, ...]
    written: tuple[Quantity, ...]  # set or boosted
    events: tuple[str, ...]  # that it triggers
    cards: tuple[str, ...]  # that it names in quotes
    words: tuple[str, ...]  # the values of enums, card types and the like that it names itself
    hidden_reads: tuple[Inspects, ...]  # of cards that some player may not see
    traits: frozenset[Trait]
    uses_pool: bool
    simultaneous: bool  # whether its own choices are made by all players at once


def may_hide(build: Build, pile: Pile) -> bool:
    """Whether a card in a pile can be unknown to a player. It is certain only once all is compiled."""
    zones = build.ruleset.zones
    possible = zones.values() if pile == SOME_PILE else [zones[pile.zone]]
    return "face_down" in build.features or any(zone.visible != "all" for zone in possible)


def summarise(build: Build) -> dict[Rule, RuleFacts]:
    return {rule: _summary(build, Facts(facts)) for rule, facts in build.facts.items()}


def _summary(build: Build, credited: Facts) -> RuleFacts:
    facts, own = credited.reached(), credited.reached(routines=False)
    read, written = [each.what for each in facts.of(Reads)], [each.what for each in facts.of(Writes)]
    quantities = (each.quantity if isinstance(each, Printed) else each for each in read)
    return RuleFacts(
        _once(each.name for each in read if isinstance(each, Setting)),
        _once(each.what.name for each in own.of(Reads) if isinstance(each.what, Setting)),
        _once(each.routine for each in own.of(Calls) if each.routine),
        _once(each.zone for each in read if isinstance(each, Pile)),
        _once(
            build.catalog.zones if SOME_PILE in written else (x.zone for x in written if isinstance(x, Pile))
        ),
        _once(each for each in quantities if isinstance(each, Quantity)),
        _once(each for each in written if isinstance(each, Quantity)),
        _once(each.event for each in facts.of(Triggers)),
        _once(each.name for each in facts.of(Names) if each.type == values.KIND),
        _once(each.name for each in own.of(Names) if each.type != values.KIND),
        _once(each for each in facts.of(Inspects) if may_hide(build, each.pile)),
        frozenset(facts.of(Trait)),
        Aspect.POOL in read,
        Trait.SIMULTANEOUS in own,
    )


def _once(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
