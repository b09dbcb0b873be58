"""How two rulesets differ, in plain words."""

from collections.abc import Iterator
from typing import Any

import attrs

from tcgkit.ruleset.model import Card, Code, Deck, Entry, Param, Part, Ruling, Step, Zone
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.storage import PROSE

_NOUNS = {
    "params": "parameter",
    "card_types": "card type",
    "card_state": "card variable",
    "player_stats": "player stat",
    "player_state": "player variable",
    "game_state": "game variable",
    "abilities": "kind of ability",
    "define": "definition",
    "setup": "set-up step",
    "turn": "step",
}
_LONGEST = 60


def differences(a: Ruleset, b: Ruleset) -> list[str]:
    """What changes in play from `a` to `b`, one line each."""
    lines: list[str] = []
    for key in _keys(a):
        old, new = _by_name(getattr(a, key)), _by_name(getattr(b, key))
        if key in ("setup", "turn") or isinstance(old, dict):
            lines += _named(_NOUNS.get(key, key.removesuffix("s")), old or {}, new or {})
        else:
            lines += _changes(key.replace("_", " "), old, new)
    return lines


def _keys(part: Part) -> list[str]:
    skipped = ("place", *PROSE.get(type(part), PROSE[Part]))
    return [field.name for field in attrs.fields(type(part)) if field.name not in skipped]


def _by_name(value: Any) -> Any:
    if isinstance(value, tuple) and value and isinstance(value[0], Step):
        return {step.step: step for step in value}
    return value


def _named(noun: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    yield from (f"{noun} {name} is removed" for name in old if name not in new)
    for name, value in new.items():
        if name not in old:
            yield f"{noun} {name} is added"
        else:
            yield from _changes(
                name if isinstance(value, Param | Ruling) else f"{noun} {name}", old[name], value
            )
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield f"each {noun} comes in the order {_show(tuple(new))}"


def _changes(label: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _named(label, old, new)
    elif isinstance(old, Part) and isinstance(new, Part):
        for key in _keys(old):
            before, after = getattr(old, key), getattr(new, key)
            if isinstance(old, Card) and key == "stats":
                for stat in before | after:
                    yield from _changes(f"{label}: {stat}", before.get(stat), after.get(stat))
            elif isinstance(old, Deck) and key == "cards":
                for zone in before | after:
                    yield from _counts(label, zone, before.get(zone, ()), after.get(zone, ()))
            elif isinstance(old, Zone) and key == "start":
                yield from _counts(label, "its start", before, after)
            else:
                yield from _changes(label if key == "default" else f"{label}: {key}", before, after)
    elif (
        isinstance(old, tuple)
        and isinstance(new, tuple)
        and any(isinstance(each, Part) for each in old + new)
    ):
        yield from _named(label, *({str(i): each for i, each in enumerate(side, 1)} for side in (old, new)))
    elif isinstance(old, Part) or isinstance(new, Part):
        yield f"{label} is {'removed' if new is None else 'added'}"
    elif max(len(_show(old)), len(_show(new))) > _LONGEST:
        yield f"{label} is {'removed' if new is None else 'added' if old is None else 'rewritten'}"
    else:
        yield f"{label} is {_show(new)} instead of {_show(old)}"


def _counts(label: str, where: str, old: tuple[Entry, ...], new: tuple[Entry, ...]) -> Iterator[str]:
    before, after = ({entry.card: entry.count for entry in side} for side in (old, new))
    for card in before | after:
        if before.get(card, 0) != after.get(card, 0):
            yield f"{label}: {after.get(card, 0)} {card} in {where} instead of {before.get(card, 0)}"
    if before == after and list(before) != list(after):
        yield f"{label}: {where} lists its cards in another order"


def _show(value: Any) -> str:
    if isinstance(value, Code):
        text = " ".join(value.text.split()) or "none"
        return text if text.isalnum() else f"`{text}`"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_show, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)
