"""YAML trees to the model's classes, by their attributes' types.

Every reader takes the `base` value that a variant is changing, or None, so merging is part of reading.
After a mistake it returns a stand-in and goes on, so that one run finds them all.
"""

import re
from typing import Any, get_args, get_origin

import attrs
from attrs import evolve, frozen

from tcgkit.ruleset import spelling
from tcgkit.ruleset.limits import MAX_NUMBER
from tcgkit.ruleset.model import (
    Code,
    DeckSection,
    Keyword,
    Model,
    Param,
    Players,
    Routine,
    Ruling,
    Setting,
    Stat,
    Step,
    Teams,
)
from tcgkit.ruleset.problems import Log, Place, mistake, unknown
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.yaml import shapes
from tcgkit.ruleset.yaml.nodes import Node, code, described, items, mapping, text, unknown_key
from tcgkit.ruleset.yaml.shapes import REMOVE

_SMALLEST_SPAN = 10
_SPAN_FACTOR = 4


def _declared_name(signature: str) -> str:
    return signature.partition("(")[0].strip()


def _stand_in(hint: Any, place: Place) -> Any:
    if hint is Code:
        return Code("0", place)
    if get_origin(hint) is tuple:
        return () if ... in get_args(hint) else tuple(_stand_in(each, place) for each in get_args(hint))
    return {} if get_origin(hint) is dict else "" if hint is str else 0


@frozen
class Reader:
    """Reads one file. In a `variant`, the word `remove` deletes."""

    log: Log
    variant: bool = False

    def removes(self, node: Node) -> bool:
        """Whether this value asks for its key to be deleted."""
        return self.variant and node.value == REMOVE

    def remove(self, found: dict[str, Any], name: str, node: Node, what: str) -> None:
        """Delete a name that must exist."""
        if found.pop(name, None) is None:
            self.log.add(node.place, "nothing to remove: " + unknown(what, shorten(name), found))

    def value(self, node: Node, hint: Any, base: Any, key: str) -> Any:
        """The value of any type that the model uses."""
        inner = shapes.without_none(hint)
        if (
            inner is not hint
            and node.is_scalar
            and (not node.text.strip() or (node.value is None and inner is not Code))
        ):
            return None
        if inner is Code:
            return code(node)
        if attrs.has(inner):
            return self.part(node, inner, base, key)
        if get_origin(inner) is dict:
            return self.named(node, get_args(inner)[1], base or {}, key)
        if inner == tuple[Step, ...]:
            return self.steps(node, base or ())
        if get_origin(inner) is tuple:
            return self.sequence(node, get_args(inner), key)
        return self.scalar(node, inner, key)

    def scalar(self, node: Node, hint: Any, key: str) -> Any:
        written = text(node, f"a single value for '{key}'")
        if hint is bool:
            return spelling.flag(written)
        if hint is int or (hint == Setting and type(node.value) is int):
            return spelling.whole_number(str(node.value) if type(node.value) is int else written)
        if hint is float:
            try:
                return float(written)
            except ValueError:
                raise mistake(f"'{key}' takes a number, not {described(node)}") from None
        if hint == Setting and isinstance(node.value, bool):
            return node.value
        if words := shapes.choices(hint):
            return spelling.match(f"value of '{key}'", written, words)
        return written

    def sequence(self, node: Node, hints: tuple[Any, ...], key: str) -> tuple[Any, ...]:
        if ... not in hints:
            if len(items(node)) != len(hints):
                raise mistake(f"'{key}' takes a list of {len(hints)} values, such as [2, 5]")
            return tuple(
                self.value(item, hint, None, key) for item, hint in zip(items(node), hints, strict=True)
            )
        found = []
        for item in items(node):
            with self.log.catching(item.place):
                found.append(self.value(item, hints[0], None, key))
        return tuple(found)

    def named(self, node: Node, hint: Any, base: dict[str, Any], section: str) -> dict[str, Any]:
        """A mapping by name, merged into `base`."""
        signed = hint is Routine or section == "events"
        found = dict(base)
        seen: dict[str, Place] = {}
        for key, item in self.entries(node, hint, section):
            name = _declared_name(key) if signed else key
            if name in seen:
                self.log.add(item.place, f"'{shorten(name)}' is already declared on line {seen[name].line}")
                continue
            seen[name] = item.place
            if self.removes(item):
                self.remove(found, name, item, f"name in '{section}'")
                continue
            before = len(self.log)
            with self.log.catching(item.place):
                if section == "events":
                    found[name] = Code(key, item.place)
                elif hint is Routine:
                    keep = key == name and name in base
                    extra = {} if keep else {"signature": Code(key, item.place)}
                    found[name] = self.part(item, hint, base.get(name), name, extra)
                else:
                    found[name] = self.value(item, hint, base.get(name), name)
            if len(self.log) > before:
                self.log.spoiled.add((section, name))
                if name not in found and hint in (Code, tuple[str, ...]):
                    found[name] = _stand_in(hint, item.place)
        return found

    def entries(self, node: Node, hint: Any, section: str) -> list[tuple[str, Node]]:
        if isinstance(node.value, dict) or not (hint is Keyword or section == "events"):
            return list(mapping(node, f"'{section}'").items())
        listed: list[tuple[str, Node]] = []
        for item in items(node):
            if isinstance(item.value, dict) and hint is Keyword:
                listed += item.value.items()
            elif listed and re.search(r"\([^)]*$", listed[-1][0]):
                # Between [ ] YAML cuts `hit(player, card)` at its comma.
                listed[-1] = (f"{listed[-1][0]}, {text(item)}", listed[-1][1])
            else:
                listed.append((text(item, "a name"), Node(None, item.place)))
        return listed

    def part(self, node: Node, cls: type, base: Any, name: str, extra: dict[str, Any] | None = None) -> Any:
        """An instance of one of the model's classes. `extra` gives attributes that were read elsewhere."""
        hints = shapes.keys(cls)
        found = dict(extra or {})
        before = len(self.log)
        for key, item in self.written(node, cls, name).items():
            if key not in hints:
                if cls is Model:
                    self.log.spoiled.add((key, ""))
                self.log.add(item.place, unknown_key(key, item, self.known(cls), f"'{shorten(name)}'"))
            elif self.removes(item) and base is not None and shapes.default(cls, key) is not attrs.NOTHING:
                found[key] = shapes.default(cls, key)
            else:
                inherited = getattr(base, key) if base is not None else None
                with self.log.catching(item.place):
                    found[key] = self.value(item, hints[key], inherited, key)
                if cls is Model and key not in found:
                    self.log.spoiled.add((key, ""))
        if cls is Players:
            found = _implied_players(base or Players(), found)
        if cls is Teams:
            found = {"count": None, "seats": (), **found}
        if base is not None:
            if (
                cls is Ruling
                and "options" in found
                and found["options"]
                and base.default not in found["options"]
            ):
                found.setdefault("default", found["options"][0])
            return evolve(base, **found, place=node.place)
        misread = len(self.log) > before
        for key in shapes.required(cls):
            if key not in found:
                if not misread:
                    self.log.add(node.place, f"'{shorten(name)}' needs `{key}:`")
                found[key] = _stand_in(hints[key], node.place)
        if cls is Param:
            span = max(_SMALLEST_SPAN, _SPAN_FACTOR * abs(found["default"]))
            span = min(span, MAX_NUMBER)
            found.setdefault("range", (0, span) if found["default"] >= 0 else (-span, 0))
        if cls is Ruling:
            found.setdefault("default", found["options"][0] if found["options"] else "")
        return cls(**found, place=node.place)

    def known(self, cls: type) -> list[str]:
        extra = {
            "Model": shapes.FILE_KEYS,
            "DeckSource": ("cards",),
            "Step": shapes.STEP_EDITS * self.variant,
        }
        return [*shapes.keys(cls), *extra.get(cls.__name__, ())]

    def written(self, node: Node, cls: type, name: str) -> dict[str, Node]:
        """A part's keys, with its shorthands spelled out."""
        given: dict[str, Node] = {}
        if cls is Players and node.is_scalar and len(re.findall(r"\d+", node.text)) > 1:
            raise mistake("a range of players is written like `{default: 4, range: [2, 6]}`", node.place)
        if isinstance(node.value, list) and cls in shapes.LIST_KEY:
            given = {shapes.LIST_KEY[cls]: node}
        elif node.is_scalar and node.text and cls in shapes.SCALAR_KEY:
            given = {shapes.SCALAR_KEY[cls]: node}
        else:
            with self.log.catching():
                given = mapping(node, f"'{shorten(name)}'")
        if cls is DeckSection and "size" in given and given["size"].is_scalar:
            given["size"] = Node([given["size"]] * 2, given["size"].place)
        if cls is Stat and "type" in given:
            kind = given["type"]
            if isinstance(kind.value, list) and len(kind.value) == 1:
                given |= {"type": kind.value[0], "many": Node(True, kind.place, "true")}
            elif node.is_scalar:
                given["many"] = Node(False, kind.place, "false")
        return given

    def steps(self, node: Node, base: tuple[Step, ...]) -> tuple[Step, ...]:
        """A list of steps, merged into `base` by name."""
        steps = list(base)
        inherited = {step.step: step for step in base}
        for item in items(node):
            with self.log.catching(item.place):
                given = mapping(item, "a step")
                edits = {key: given.pop(key) for key in shapes.STEP_EDITS if self.variant and key in given}
                name = text(given["step"], "a name") if "step" in given else "step"
                old = inherited.pop(name, None) if "step" in given else None
                index = next((i for i, step in enumerate(steps) if step is old), len(steps))
                if REMOVE in edits and spelling.flag(text(edits.pop(REMOVE))):
                    if not old:
                        raise mistake("nothing to remove: " + unknown("step", name, inherited))
                    del steps[index]
                    continue
                step = self.part(Node(given, item.place), Step, old, name)
                if not step.step:
                    if "step" in given:
                        raise mistake("a step needs a name")
                    continue
                others = [each for each in steps if each is not old]
                others.insert(_position(edits, [each.step for each in others], index), step)
                steps = others
        return tuple(steps)


def _implied_players(base: Players, found: dict[str, Any]) -> dict[str, Any]:
    """A count that is outside the inherited range replaces it, and a new range takes the nearest count."""
    low, high = found.get("range", base.range)
    count = found.get("default", max(low, min(base.default, high)))
    return {"default": count, "range": (low, high) if low <= count <= high else (count, count), **found}


def _position(edits: dict[str, Node], names: list[str], otherwise: int) -> int:
    if len(edits) > 1:
        raise mistake("give a step `before:` or `after:`, not both")
    for side, node in edits.items():
        if text(node) not in names:
            raise mistake(unknown("step", text(node), names), node.place)
        return names.index(text(node)) + (side == "after")
    return otherwise
