"""The values that a sweep or a tuning gives to a key: `1..5`, `10..30..5`, `a,b`, or a Python sequence."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from attrs import frozen

from tcgkit.ruleset import InputError, Ruleset, fingerprint, load, spelling
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.problems import mistake

MOST_VALUES = 1000
_CARDS = "cards."
_RANGE = re.compile(r"\s*(-?\d{1,10})\s*\.\.\s*(-?\d{1,10})\s*(?:\.\.\s*(\d{1,10})\s*)?")


@frozen
class Span:
    """A key as the ruleset spells it, the values to try, and the value in force."""

    key: str
    values: tuple[Any, ...]
    current: Any

    @property
    def numeric(self) -> bool:
        """Whether the values lie on a line."""
        return all(type(value) is int for value in (*self.values, self.current))

    def distance(self, value: Any) -> float:
        """The size of a change: a number's share of the span, and 1 for any other."""
        if not self.numeric:
            return float(value != self.current)
        ends = (*self.values, self.current)
        return float(abs(value - self.current) / (max(ends) - min(ends) or 1))


def spans(ruleset: Ruleset, given: Mapping[str, Any]) -> list[Span]:
    """Each key's values, checked against the ruleset. None stands for all of a ruling's or parameter's."""
    found: dict[str, Span] = {}
    for written, values in given.items():
        key = spelled(ruleset, written)
        if key in found:
            raise mistake(f"{key} is given twice")
        typed = (in_force(ruleset.tweak({key: value}), key) for value in _values(ruleset, key, values))
        span = Span(key, tuple(dict.fromkeys(typed)), in_force(ruleset, key))
        found[key] = Span(key, tuple(sorted(span.values)), span.current) if span.numeric else span
    return list(found.values())


def spelled(ruleset: Ruleset, key: str) -> str:
    """A setting's key in the ruleset's own spelling."""
    if not key.casefold().startswith(_CARDS):
        return spelling.match("parameter or ruling", key, [*ruleset.params, *ruleset.rulings])
    written, dot, stat = key[len(_CARDS) :].rpartition(".")
    if not dot:
        raise mistake(f"a card's setting is written cards.<name>.<stat>, not '{spelling.shorten(key)}'")
    name = CardIndex(ruleset).find(written)
    kind = ruleset.card_types[ruleset.cards[name].type]
    stat = spelling.match(f"stat of '{name}'", stat, [*kind.stats, *kind.optional, "effect"])
    return f"{_CARDS}{name}.{stat}"


def in_force(ruleset: Ruleset, key: str) -> Any:
    """The value of a key that `spelled` gave."""
    if key in ruleset.params:
        return ruleset.params[key].default
    if key in ruleset.rulings:
        return ruleset.rulings[key].default
    name, _, stat = key.removeprefix(_CARDS).rpartition(".")
    card = ruleset.cards[name]
    if stat == "effect":
        return card.effect.text if card.effect else ""
    value = card.stats.get(stat, "")
    return "/".join(value) if isinstance(value, tuple) else value


def settings_between(base: Ruleset, variant: Ruleset) -> dict[str, Any]:
    """The settings in which two rulesets differ. They may differ in structure too."""
    keys = [key for key in variant.params if key in base.params]
    keys += [key for key in variant.rulings if key in base.rulings]
    for name, card in variant.cards.items():
        if name in base.cards and card != base.cards[name]:
            keys += [f"{_CARDS}{name}.{stat}" for stat in (*(base.cards[name].stats | card.stats), "effect")]
    return {key: in_force(variant, key) for key in keys if in_force(variant, key) != in_force(base, key)}


def origin(ruleset: Ruleset, *sources: str | Path) -> tuple[str | Path, dict[str, Any]] | None:
    """The first source that some settings turn into this ruleset, and those settings."""
    for source in sources:
        with contextlib.suppress(InputError):
            stored = load(source)
            settings = settings_between(stored, ruleset)
            if fingerprint(stored.tweak(settings)) == fingerprint(ruleset):
                return source, settings
    return None


def label(settings: Mapping[str, Any]) -> str:
    """Settings as they are written on a command line."""
    return ", ".join(f"{key}={written(value)}" for key, value in settings.items())


def written(value: Any) -> str:
    """One value as it is written on a command line."""
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _values(ruleset: Ruleset, key: str, given: Any) -> list[Any]:
    if given is None and key in ruleset.rulings:
        given = ruleset.rulings[key].options
    elif given is None and key in ruleset.params:
        given = "{}..{}".format(*ruleset.params[key].range)
    elif given is None:
        raise mistake(f"say which values to try, as in {key}=1..5")
    if isinstance(given, str):
        if found := _RANGE.fullmatch(given):
            low, high, step = int(found[1]), int(found[2]), int(found[3] or 1)
            if low > high or not step:
                raise mistake(f"{key}={given} is empty; a range counts upwards, as in 1..5 or 10..30..5")
            given = range(low, high + 1, step)
        else:
            given = [part.strip() for part in given.split(",") if part.strip()]
    if not isinstance(given, range):
        given = list(given) if isinstance(given, Iterable) else [given]
    if not 0 < len(given) <= MOST_VALUES:
        raise mistake(f"{key} is given {len(given):,} values; it takes from 1 to {MOST_VALUES:,}")
    return list(given)
