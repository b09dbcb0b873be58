"""The JSON Schema of rules.yaml and of variants, made from the tables that the reader follows."""

from typing import Any, get_args, get_origin

import attrs

from tcgkit.ruleset.faces import FACE_FIELDS
from tcgkit.ruleset.model import (
    FORMAT,
    Card,
    Code,
    DeckSection,
    Fill,
    Keyword,
    Model,
    Setting,
    Stat,
    Step,
    Zone,
)
from tcgkit.ruleset.yaml import shapes
from tcgkit.ruleset.yaml.shapes import REMOVE, DeckSource, Sheet

Schema = dict[str, Any]

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_TEXT: Schema = {"type": "string"}
_NOTHING: Schema = {"type": "null"}
_DECKLIST: Schema = {"type": ["array", "string", "object", "null"], "description": "Lines such as `4 Name`."}
_PLAIN: dict[Any, Schema] = {
    Code: _SCALAR,
    str: {"type": ["string", "number", "null"]},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"enum": [True, False, "yes", "no", "on", "off"]},
    Setting: {"type": ["boolean", "integer", "string"]},
}


def json_schema() -> Schema:
    """A schema for editors.

    A file with `extends:` is a variant, which may leave out and `remove` anything.
    """
    definitions: Schema = {}
    whole, variant = (_Writer(definitions, each).of(Model) for each in (False, True))
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "tcgkit ruleset",
        "type": "object",
        "if": {"anyOf": [{"required": ["extends"]}, {"not": {"required": ["format"]}}]},
        "then": variant,
        "else": whole,
        "anyOf": [{"required": ["format"]}, {"required": ["extends"]}],
        "definitions": definitions,
    }


def _any(*options: Schema) -> Schema:
    return options[0] if len(options) == 1 else {"anyOf": list(options)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


@attrs.frozen
class _Writer:
    definitions: Schema
    variant: bool

    def removable(self, schema: Schema) -> Schema:
        return _any(schema, {"const": REMOVE}) if self.variant else schema

    def named(self, value: Schema) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.removable(value)}

    def of(self, hint: Any) -> Schema:
        inner = shapes.without_none(hint)
        if inner is not hint:
            return _any(self.of(inner), _NOTHING)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if words := shapes.choices(hint):
            return {"enum": list(words)}
        if get_origin(hint) is dict:
            return self.named(self.of(get_args(hint)[1]))
        if get_origin(hint) is tuple:
            item, size = self.of(get_args(hint)[0]), len(get_args(hint))
            if ... in get_args(hint):
                return _any(_list(item), item, _NOTHING)
            return _list(item) | {"minItems": size, "maxItems": size}
        name = hint.__name__ + "Change" * self.variant
        if name not in self.definitions:
            self.definitions[name] = self.part(hint)
        return {"$ref": f"#/definitions/{name}"}

    def part(self, cls: type) -> Schema:
        special = self.special(cls)
        keys = {key: self.of(hint) for key, hint in shapes.keys(cls).items() if key not in special} | special
        needed = (
            ["step"] if cls is Step else [] if self.variant or cls is Card else list(shapes.required(cls))
        )
        full: Schema = {
            "type": "object" if needed else ["object", "null"],
            "properties": {key: self.removable(schema) for key, schema in keys.items()},
            "additionalProperties": False,
            "required": needed,
        }
        if cls is Card:
            del full["properties"]["stats"]  # a card's stats are keys of its own
            full["additionalProperties"] = _any(_SCALAR, _list(_SCALAR))
        short = [keys[table[cls]] for table in (shapes.SCALAR_KEY, shapes.LIST_KEY) if cls in table]
        return {"description": (cls.__doc__ or "").strip(), **_any(full, *short)}

    def special(self, cls: type) -> Schema:
        """The keys that are not written as their attribute's type says, or that the model doesn't keep."""
        if cls is Model:
            keyword = self.named(self.of(Keyword))
            return {
                "format": {"const": FORMAT, "description": "The version of the ruleset language."},
                "extends": _TEXT | {"description": "A bundled name, or a path relative to this file."},
                "sheets": self.of(tuple[Sheet, ...]),
                "set": self.named(_any(_SCALAR, _list(_SCALAR))),
                "keywords": _any(keyword, _list(_any(_TEXT, keyword)), _TEXT),
                "events": _any(_list(_TEXT), _TEXT, self.named(_SCALAR)),
                "decks": self.named(_any(self.of(DeckSource), _list(_SCALAR))),
            }
        if cls is Zone:
            return {"start": _any({"const": "all"}, self.of(Fill), _DECKLIST)}
        if cls is Step and self.variant:
            return {"before": _TEXT, "after": _TEXT, REMOVE: _PLAIN[bool]}
        special: dict[type, Schema] = {
            Stat: {"type": _any(_TEXT, _list(_TEXT) | {"minItems": 1, "maxItems": 1})},
            DeckSection: {"size": _any(_SCALAR, self.of(tuple[Code, Code]))},
            Card: {"notes": _any(_SCALAR, self.named(_SCALAR)), "stats": _NOTHING}
            | dict.fromkeys(FACE_FIELDS, _any(_SCALAR, _list(_SCALAR))),
            DeckSource: {"cards": _DECKLIST},
        }
        return special.get(cls, {})
