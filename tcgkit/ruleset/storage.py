"""A whole ruleset as JSON data and back, and its fingerprint.

Mappings are stored as lists of pairs, since their order matters and JSON tools feel free to sort keys.
"""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path, PureWindowsPath
from types import GenericAlias, NoneType
from typing import Any, get_args, get_origin

import attrs

from tcgkit.ruleset.checks.rules import check
from tcgkit.ruleset.limits import MAX_NUMBER
from tcgkit.ruleset.model import FORMAT, Card, Code, Part
from tcgkit.ruleset.problems import InputError, Log, Place, mistake, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sources import RULES
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.yaml import shapes

# Attributes that are for people, and change no game.
PROSE: dict[type, tuple[str, ...]] = {
    Ruleset: ("about", "name", "title", "invented", "tolerances"),
    Card: ("about", "text", "notes"),
    Part: ("about",),
}
_GAME_DEPTH = 3  # how far above a file its game's folder is looked for


def to_data(ruleset: Ruleset) -> dict[str, Any]:
    """The ruleset as JSON data, with every place but no absolute path."""
    return {"format": FORMAT, "ruleset": _dump(ruleset, cache(_portable))}


def fingerprint(ruleset: Ruleset) -> str:
    """A hash of all that affects play. Names of files, line numbers and prose are left out."""
    return hashlib.sha256(json.dumps([FORMAT, _dump(ruleset, None)]).encode()).hexdigest()


def _is_portable(file: str) -> bool:
    path = PureWindowsPath(file)  # which knows both kinds of separator
    return not path.anchor and ".." not in path.parts


def _portable(file: str) -> str:
    if _is_portable(file):
        return file
    path = Path(file)
    for folder in path.parents[:_GAME_DEPTH]:
        if (folder / RULES).is_file():
            return path.relative_to(folder.parent).as_posix()
    return path.name


def _dump(value: Any, portable: Callable[[str], str] | None) -> Any:
    """Without `portable`, only what affects play."""
    if isinstance(value, Place):
        return [portable(value.file), value.line, value.cell] if portable else None
    if isinstance(value, dict):
        return [[key, _dump(item, portable)] for key, item in value.items()]
    if isinstance(value, tuple):
        return [_dump(item, portable) for item in value]
    if not isinstance(value, Part | Code):
        return value
    cls: type = type(value)
    skipped = () if portable else ("place", *PROSE.get(cls, PROSE[Part]))
    data = {}
    for name, default in _defaults(cls).items():
        item = getattr(value, name)
        # A part equal to its default may still have a place of its own.
        if name not in skipped and (item != default or (portable and isinstance(item, Part | Code))):
            data[name] = _dump(item, portable)
    if isinstance(value, Card) and not portable:
        data.get("stats", []).sort()
    return data


@cache
def _defaults(cls: type) -> dict[str, Any]:
    return {field.name: shapes.default(cls, field.name) for field in attrs.fields(cls)}


def from_data(data: Any) -> Ruleset:
    """The ruleset that `to_data` stored, checked as strictly as files are.

    Decks may be illegal, as after a tweak.
    """
    if not isinstance(data, dict) or type(data.get("format")) is not int or "ruleset" not in data:
        raise mistake("this is not a stored ruleset")
    if data["format"] != FORMAT:
        raise mistake(
            f"the stored ruleset is in format {data['format']}, and this tcgkit reads format {FORMAT}"
        )
    log = Log()
    ruleset = check(_restore(data["ruleset"], Ruleset, "ruleset"), log, legality=False)
    log.finish()
    return ruleset


def _damaged(path: str, cause: str) -> InputError:
    return mistake(f"the stored ruleset is damaged at {path}: {cause}")


def _restore(data: Any, hint: Any, path: str) -> Any:
    options = shapes.alternatives(hint)
    if type(data) in options and type(data) in (NoneType, bool, int, float, str):
        if type(data) is int and abs(data) > MAX_NUMBER:
            raise _damaged(path, "the number is too large")
        if type(data) is str and not data.isascii() and any("\ud800" <= char <= "\udfff" for char in data):
            raise _damaged(path, "the text is not Unicode")
        return data
    if hint is float and type(data) is int:
        return float(_restore(data, int, path))
    for option in options:
        arguments = get_args(option)
        if isinstance(data, str) and data in shapes.choices(option):
            return data
        if option is Place and isinstance(data, list):
            place = Place(*_restore(data, tuple[str, int, str], path))
            if not _is_portable(place.file):
                raise _damaged(path, "a place must be a relative path")
            return place
        if get_origin(option) is dict and isinstance(data, list):
            pairs = [
                _restore(pair, GenericAlias(tuple, arguments), f"{path}[{i}]") for i, pair in enumerate(data)
            ]
            if len(dict(pairs)) != len(pairs):
                raise _damaged(path, "a name is given twice")
            return dict(pairs)
        if get_origin(option) is tuple and isinstance(data, list):
            hints = arguments[:1] * len(data) if ... in arguments else arguments
            if len(hints) == len(data):
                return tuple(_restore(item, each, path) for item, each in zip(data, hints, strict=True))
        if attrs.has(option) and option is not Place and isinstance(data, dict):
            return _instance(data, option, path)
    raise _damaged(path, f"a value of the wrong kind ({type(data).__name__})")


def _instance(data: dict[Any, Any], cls: type, path: str) -> Any:
    fields = attrs.fields_dict(cls)
    for key in data.keys() - fields.keys():
        raise _damaged(path, unknown("key", shorten(str(key)), fields))
    for key, default in _defaults(cls).items():
        if default is attrs.NOTHING and key not in data:
            raise _damaged(path, f"'{key}' is missing")
    return cls(**{key: _restore(item, fields[key].type, f"{path}.{key}") for key, item in data.items()})
