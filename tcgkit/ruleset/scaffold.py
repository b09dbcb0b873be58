"""A new folder to design in: the starter game, or a copy of another."""

import json
import os
import re
from pathlib import Path

from tcgkit.ruleset.limits import MAX_YAML_BYTES
from tcgkit.ruleset.loader import load
from tcgkit.ruleset.problems import InputError, Place, Problem, mistake
from tcgkit.ruleset.sources import RULES, VARIANTS, YAML_SUFFIXES, find, game_folder, locate
from tcgkit.ruleset.texts import read_text
from tcgkit.ruleset.yaml.schema import json_schema

STARTER = Path(__file__).with_name("starter")
SCHEMA = "rules.schema.json"

_COPIED = (*YAML_SUFFIXES, ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".md")
_EDITOR_COMMENT = re.compile(r"^# yaml-language-server:.*\n", re.M)
_EXTENDS = re.compile(r"""^(extends: *)["']?([^"'#\r\n]*[^"'#\s])["']?""", re.M)


def schema_text() -> str:
    return json.dumps(json_schema(), indent=1) + "\n"


def new_ruleset(folder: str | Path, source: str | Path | None = None) -> list[Path]:
    """Fill a folder with the starter game or a copy of `source`, and give the files.

    If any of them exists already, nothing is written.
    """
    target, origin = Path(folder), STARTER if source is None else _origin(source)
    contents = {target / x.relative_to(origin): _copy(x, origin, target) for x in _game_files(origin)}
    contents[target / SCHEMA] = schema_text().encode()
    if taken := [path for path in contents if os.path.lexists(path)]:
        cause = "this exists already, so nothing was written; choose another folder"
        raise InputError(*(Problem(Place(str(path)), cause) for path in taken))
    written: list[Path] = []
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                written.append(path)
                stream.write(content)
    except OSError as error:
        for path in written:
            path.unlink()
        raise mistake(f"can't write here: {error.strerror}", Place(str(error.filename or target))) from None
    return written


def _origin(source: str | Path) -> Path:
    file = locate(source).resolve()
    folder = game_folder(file)
    if file.name != RULES and file.parent == folder:
        raise mistake(f"only a game's folder, with its {RULES}, can be copied", Place(str(source)))
    load(file)
    return folder


def _game_files(folder: Path) -> list[Path]:
    """Without hidden files, links, and the folders of reports."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.is_symlink():
            continue
        if path.is_dir() and not (path / "index.html").exists():
            found += _game_files(path)
        elif path.is_file() and path.suffix.lower() in _COPIED:
            found.append(path)
    return found


def _copy(file: Path, origin: Path, target: Path) -> bytes:
    if file != origin / RULES and (file.parent != origin / VARIANTS or file.suffix not in YAML_SUFFIXES):
        return file.read_bytes()
    home = (target / file.relative_to(origin)).parent.resolve()

    def repoint(match: re.Match[str]) -> str:
        # The copy must extend its own rules, and still find what lies outside the folder.
        game, _, variant = match[2].partition("/")
        if game == origin.name and file.parent != origin and (own := find(origin / variant)):
            return match[1] + (json.dumps(own.name, ensure_ascii=False) if variant else "..")
        other = find(file.parent / match[2])
        if other and not other.resolve().is_relative_to(origin):
            return match[1] + json.dumps(Path(os.path.relpath(other.resolve(), home)).as_posix())
        return match[0]

    text = _EXTENDS.sub(repoint, _EDITOR_COMMENT.sub("", read_text(file, MAX_YAML_BYTES)))
    return (
        f"# yaml-language-server: $schema={'.' if file.parent == origin else '..'}/{SCHEMA}\n{text}".encode()
    )
