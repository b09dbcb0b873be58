"""A whole ruleset as JSON data and back, and its fingerprint.

Mappings are stored as lists of pairs, since their order matters and JSON tools feel free to sort keys.
Attributes at their defaults are left out, so a new key changes no fingerprint of a game that doesn't use it.
"""

import hashlib
import json
import weakref
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import starmap
from pathlib import Path, PureWindowsPath
from typing import Any, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, ForbiddenExtraKeysError, transform_error
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.v import format_exception

from tcgkit.ruleset.checks.rules import check
from tcgkit.ruleset.limits import MAX_NUMBER
from tcgkit.ruleset.model import FORMAT, Card, CardType, Part, Players, Variable, Words, Zone
from tcgkit.ruleset.problems import InputError, Log, Place, mistake
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sources import rules_in
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.yaml import shapes

# Attributes that are for people, and change no game.
PROSE: dict[type, tuple[str, ...]] = {
    Ruleset: ("about", "name", "title", "invented", "difficulty", "tolerances", "back", "words", "folders"),
    Card: ("about", "text", "notes", "face"),
    CardType: ("about", "colour", "back"),
    Zone: ("about", "quiet", "drawn"),
    Variable: ("about", "sideways"),
    Part: ("about",),
}
_GAME_DEPTH = 3  # how far above a file its game's folder is looked for
_SCALARS = (bool, int, float, str)
_UNSTORED: dict[str, Any] = {"folders": override(omit=True)}
_fingerprints: dict[int, str] = {}
"""By the identity of each ruleset that is alive. They are slow to make, and most keys hold one."""


def to_data(ruleset: Ruleset) -> dict[str, Any]:
    """The ruleset as JSON data, with every place but no absolute path."""
    return {"format": FORMAT, "ruleset": _writer(play_only=False).unstructure(ruleset)}


def fingerprint(ruleset: Ruleset) -> str:
    """A hash of all that affects play. Names of files, line numbers and prose are left out."""
    if id(ruleset) not in _fingerprints:
        data = _writer(play_only=True).unstructure(ruleset)
        for _, card in data.get("cards", ()):
            card.get("stats", []).sort()
        _fingerprints[id(ruleset)] = hashlib.sha256(json.dumps([FORMAT, data]).encode()).hexdigest()
        weakref.finalize(ruleset, _fingerprints.pop, id(ruleset), None)
    return _fingerprints[id(ruleset)]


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
    try:
        stored = _reader().structure(data["ruleset"], Ruleset)
    except (BaseValidationError, InputError) as error:
        cause, _, path = transform_error(error, "ruleset", _cause)[0].rpartition(" @ ")
        raise mistake(f"the stored ruleset is damaged at {shorten(path)}: {shorten(cause)}") from None
    log = Log()
    ruleset = check(stored, log, legality=False)
    log.finish()
    return ruleset


def _is_part(hint: Any) -> bool:
    return hint is not Place and attrs.has(hint)


def _holds(container: type, hint: Any) -> bool:
    return container in (hint, get_origin(hint))


@cache
def _writer(*, play_only: bool) -> Converter:
    converter = Converter()

    def part(cls: type) -> Callable[[Any], Any]:
        if play_only:
            rules = {name: override(omit=True) for name in ("place", *PROSE.get(cls, PROSE[Part]))}
        else:  # a part that equals its default may still have a place that errors name
            placed = (x for x in attrs.fields(cls) if _is_part(x.type) and x.type not in (Players, Words))
            rules = {x.name: override(omit_if_default=False) for x in placed} | _UNSTORED
        write = make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=True, **rules)  # type: ignore[arg-type, var-annotated]
        # The library puts required keys first, and fingerprints are of the keys as they are declared.
        order = {name: index for index, name in enumerate(attrs.fields_dict(cls))}
        return lambda value: dict(sorted(write(value).items(), key=lambda pair: order[pair[0]]))

    converter.register_unstructure_hook_factory(_is_part, part)
    converter.register_unstructure_hook(Place, lambda place: [_portable(place.file), place.line, place.cell])
    converter.register_unstructure_hook_func(
        partial(_holds, dict),
        lambda named: [[name, converter.unstructure(item)] for name, item in named.items()],
    )
    converter.register_unstructure_hook_func(
        partial(_holds, tuple), lambda items: list(map(converter.unstructure, items))
    )
    return converter


@cache
def _reader() -> Converter:
    """Unlike the library's default, it converts nothing: `"5"` is no number, and a text is no list."""
    converter = Converter()

    def part(cls: type) -> Callable[[Any, Any], Any]:
        build: Any = make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=True, **_UNSTORED)
        return lambda data, _: build(_of_kind(data, dict), cls)

    def items(data: Any, hint: Any) -> tuple[Any, ...]:
        hints, count = get_args(hint), len(_of_kind(data, list))
        return tuple(
            starmap(converter.structure, zip(data, hints[:1] * count if ... in hints else hints, strict=True))
        )

    def named(data: Any, hint: Any) -> dict[str, Any]:
        found = dict(items(pair, hint) for pair in _of_kind(data, list))
        if len(found) != len(data):
            raise mistake("a name is given twice")
        return found

    def place(data: Any, _: Any) -> Place:
        found = Place(*items(data, tuple[str, int, str]))
        if not _is_portable(found.file):
            raise mistake("a place must be a relative path")
        return found

    def scalar(data: Any, hint: Any) -> Any:
        options = shapes.alternatives(hint)
        if type(data) is list and get_origin(options[-1]) is tuple:  # a stat with many values
            return items(data, options[-1])
        if type(data) is int and abs(data) > MAX_NUMBER:
            raise mistake("the number is too large")
        if type(data) is str:
            data.encode()  # JSON can hold lone surrogates, which nothing could print
        return float(data) if hint is float and type(data) is int else _of_kind(data, *options)

    converter.register_structure_hook_factory(_is_part, part)
    converter.register_structure_hook(Place, place)
    for kind in _SCALARS:
        converter.register_structure_hook(kind, scalar)
    converter.register_structure_hook_func(lambda hint: shapes.alternatives(hint)[0] in _SCALARS, scalar)
    converter.register_structure_hook_func(partial(_holds, tuple), items)
    converter.register_structure_hook_func(partial(_holds, dict), named)
    return converter


def _of_kind(data: Any, *kinds: Any) -> Any:
    if type(data) not in kinds:
        raise mistake(f"a value of the wrong kind ({type(data).__name__})")
    return data


def _cause(error: BaseException, hint: type | None) -> str:
    if isinstance(error, KeyError | ForbiddenExtraKeysError):
        return format_exception(error, hint)
    return str(error) if isinstance(error, InputError) else "a value of the wrong kind"


def _is_portable(file: str) -> bool:
    path = PureWindowsPath(file)  # which knows both kinds of separator
    return not path.anchor and ".." not in path.parts


@lru_cache
def _portable(file: str) -> str:
    if _is_portable(file):
        return file
    path = Path(file)
    for folder in path.parents[:_GAME_DEPTH]:
        if rules_in(folder):
            return path.relative_to(folder.parent).as_posix()
    return path.name
