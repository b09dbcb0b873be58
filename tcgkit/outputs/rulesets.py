"""Rulesets for people to go on with: the starter game, a copy of another, or a variant."""

import io
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from tcgkit.outputs.folders import create_files, user_path
from tcgkit.ruleset import bundled, overlay
from tcgkit.ruleset.decks.exports import DECK_SUFFIXES
from tcgkit.ruleset.limits import MAX_YAML_BYTES
from tcgkit.ruleset.loader import load
from tcgkit.ruleset.model import FORMAT
from tcgkit.ruleset.problems import InputError, Place, mistake
from tcgkit.ruleset.sources import (
    RULES,
    VARIANTS,
    YAML_SUFFIXES,
    find,
    game_folder,
    in_any_case,
    is_apart,
    is_rules,
    is_yaml,
    listing,
    locate,
    rules_in,
)
from tcgkit.ruleset.spelling import whole_number
from tcgkit.ruleset.texts import read_text
from tcgkit.ruleset.yaml.nodes import Node, tree
from tcgkit.ruleset.yaml.schema import json_schema

STARTER = Path(__file__).parents[1] / "ruleset" / "starter"
SCHEMA = "rules.schema.json"

_COPIED = (*YAML_SUFFIXES, *DECK_SUFFIXES, ".xlsm", ".json", ".md")
_EDITOR_COMMENT = re.compile(r"^# yaml-language-server:.*\n", re.M)
_EXTENDS = re.compile(r"""^(extends: *)["']?([^"'#\r\n]*[^"'#\s])["']?""", re.M)


def schema_text() -> str:
    return json.dumps(json_schema(), indent=1) + "\n"


def new_ruleset(folder: str | Path, source: str | Path | None = None) -> list[Path]:
    """Fill a folder with the starter game or a copy of `source`, and give the files.

    If any of them exists already, nothing is written.
    """
    target, origin = user_path(folder), STARTER if source is None else _origin(source)
    files = {x.relative_to(origin).as_posix(): _copy(x, origin, target) for x in _game_files(origin)}
    return create_files(target, {**files, SCHEMA: schema_text()})


def _origin(source: str | Path) -> Path:
    file = locate(source).resolve()
    folder = game_folder(file)
    if not is_rules(file) and file.parent == folder:
        raise mistake(f"only a game's folder, with its {RULES}, can be copied", Place(str(source)))
    load(file)
    return folder


def _game_files(folder: Path) -> list[Path]:
    """Without hidden files, links, and the folders of reports and runs."""
    found = []
    for path in listing(folder):
        if path.is_symlink():
            continue
        if path.is_dir() and not is_apart(path):
            found += _game_files(path)
        elif path.is_file() and path.suffix.lower() in _COPIED:
            found.append(path)
    return found


def _copy(file: Path, origin: Path, target: Path) -> bytes:
    if file != rules_in(origin) and (file.parent != in_any_case(origin, VARIANTS) or not is_yaml(file)):
        return file.read_bytes()
    home = (target / file.relative_to(origin)).parent.resolve()

    def repoint(match: re.Match[str]) -> str:
        # The copy must extend its own rules, and still find what lies outside the folder.
        game, _, variant = match[2].partition("/")
        if game == origin.name and file.parent != origin and (own := find(origin / variant)):
            return match[1] + (json.dumps(own.name, ensure_ascii=False) if variant else "..")
        other = find(file.parent / match[2])
        if other and not other.resolve().is_relative_to(origin):
            return match[1] + json.dumps(_path_from(home, other.resolve()))
        return match[0]

    text = _EXTENDS.sub(repoint, _EDITOR_COMMENT.sub("", read_text(file, MAX_YAML_BYTES)))
    return (
        f"# yaml-language-server: $schema={'.' if file.parent == origin else '..'}/{SCHEMA}\n{text}".encode()
    )


def write_variant(base: str | Path, settings: Mapping[str, Any], path: str | Path, about: str = "") -> Path:
    """Write a variant file that gives `base` these settings. It never replaces a file."""
    file, target = locate(base).resolve(), user_path(path)
    values = {str(key): _plain(tree(value)) for key, value in settings.items()}
    overlay(file, {"set": values}, check_decks=True)
    folder = game_folder(file)
    if folder in bundled().values() and not target.resolve().is_relative_to(folder):
        extends = folder.name if is_rules(file) else f"{folder.name}/{file.stem}"
    else:
        extends = _path_from(target.resolve().parent, file)
    text = io.StringIO()
    YAML(pure=True).dump(
        {"format": FORMAT, "extends": extends, **({"about": about} if about else {}), "set": values}, text
    )
    return create_files(target.parent, {target.name: text.getvalue()})[0]


def _plain(node: Node) -> Any:
    """A setting's value, with numbers that came as text or as an array's scalars written as numbers."""
    if isinstance(node.value, list):
        return [_plain(item) for item in node.value]
    if isinstance(node.value, float) or (
        isinstance(node.value, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,9}", node.text)
    ):
        with suppress(InputError):
            return whole_number(node.text)
        return node.text
    return node.plain()


def _path_from(folder: Path, path: Path) -> str:
    """For `extends`: a relative path, unless the two are on different drives."""
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()
