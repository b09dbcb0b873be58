"""How the model's classes are written in YAML. The reader and the JSON Schema both follow these tables."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs
from attrs import Factory, frozen

from tcgkit.ruleset import model

REMOVE = "remove"


@frozen(kw_only=True)
class Sheet(model.Part):
    """A spreadsheet of cards, and how to read it."""

    file: str
    tab: str = ""
    encoding: str = ""
    columns: dict[str, str] = Factory(dict)
    type: str = ""
    skip: tuple[str, ...] = ()
    unfinished: Literal["error", "skip"] = "error"


@frozen(kw_only=True)
class DeckSource(model.Part):
    """A decklist, in a file or written out."""

    file: str = ""
    encoding: str = ""
    format: str = ""


# The key that a bare scalar or a bare list stands for.
SCALAR_KEY: dict[type, str] = {
    model.Param: "default",
    model.Players: "default",
    model.Teams: "count",
    model.Ruling: "default",
    model.Stat: "type",
    model.Variable: "start",
    model.Keyword: "about",
    model.Routine: "do",
    model.Metric: "value",
    model.DeckSection: "size",
    Sheet: "file",
    DeckSource: "file",
}
LIST_KEY: dict[type, str] = {
    model.Players: "range",
    model.Teams: "seats",
    model.Ruling: "options",
    model.Stat: "type",
    model.DeckSection: "size",
}

# Attributes that are worked out, never written; and those that may be left for the reader to work out.
UNWRITTEN = frozenset({"place", "signature", "fill", "face"})
IMPLIED = frozenset({(model.Param, "range"), (model.Ruling, "default"), (model.Model, "name")})

FILE_KEYS = ("format", "extends", "sheets", "set")
STEP_EDITS = ("before", "after", REMOVE)


@cache
def keys(cls: type) -> dict[str, Any]:
    """The keys that a class takes, with their types."""
    return {field.name: field.type for field in attrs.fields(cls) if field.name not in UNWRITTEN}


@cache
def required(cls: type) -> tuple[str, ...]:
    """The keys that must be written."""
    return tuple(
        field.name
        for field in attrs.fields(cls)
        if field.default is attrs.NOTHING and field.name in keys(cls) and (cls, field.name) not in IMPLIED
    )


def default(cls: type, key: str) -> Any:
    """An attribute's value when its key is left out."""
    value: Any = attrs.fields_dict(cls)[key].default
    return value.factory() if hasattr(value, "factory") else value


def alternatives(hint: Any) -> tuple[Any, ...]:
    """The types in a union, or the one type."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def without_none(hint: Any) -> Any:
    """`T` for `T | None`, and any other type as it is."""
    options = alternatives(hint)
    return options[0] if options[-1] is NoneType else hint


def choices(hint: Any) -> tuple[str, ...]:
    """The words of a `Literal`, and nothing for any other type."""
    return get_args(hint) if get_origin(hint) is Literal else ()
