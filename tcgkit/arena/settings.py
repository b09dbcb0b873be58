"""Settings by their keys: how they are spelled and written, and in which two rulesets differ."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tcgkit.ruleset import InputError, Ruleset, fingerprint, load, spelling
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.model import PLAYERS
from tcgkit.ruleset.problems import mistake

_CARDS = "cards."


def spelled(ruleset: Ruleset, key: str) -> str:
    """A setting's key in the ruleset's own spelling."""
    if not key.casefold().startswith(_CARDS):
        return spelling.match("parameter or ruling", key, [*ruleset.params, *ruleset.rulings, PLAYERS])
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
    if key == PLAYERS:
        return ruleset.player_count
    name, _, stat = key.removeprefix(_CARDS).rpartition(".")
    card = ruleset.cards[name]
    if stat == "effect":
        return card.effect.text if card.effect else ""
    value = card.stats.get(stat, "")
    return "/".join(value) if isinstance(value, tuple) else value


def settings_between(base: Ruleset, variant: Ruleset) -> dict[str, Any]:
    """The settings in which two rulesets differ. They may differ in structure too."""
    keys = [PLAYERS, *(key for key in variant.params if key in base.params)]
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
