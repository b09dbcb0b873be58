"""The values that a sweep or a tuning gives to a key: `1..5`, `10..30..5`, `a,b`, or a Python sequence."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from tcgkit.arena.settings import in_force, spelled
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.model import PLAYERS
from tcgkit.ruleset.problems import mistake

MOST_VALUES = 1000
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


def _values(ruleset: Ruleset, key: str, given: Any) -> list[Any]:
    if given is None and key in ruleset.rulings:
        given = ruleset.rulings[key].options
    elif given is None and key in ruleset.params:
        given = "{}..{}".format(*ruleset.params[key].range)
    elif given is None and key == PLAYERS:
        given = "{}..{}".format(*ruleset.players.range)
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
