"""Loading a ruleset with all that it extends, laying a tree over one, and writing a variant."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from attrs import evolve

from tcgkit.ruleset.checks.checker import Places
from tcgkit.ruleset.checks.rules import check
from tcgkit.ruleset.game_files import GameFiles
from tcgkit.ruleset.limits import MAX_EXTENDS
from tcgkit.ruleset.model import FORMAT
from tcgkit.ruleset.overlays import Overlay
from tcgkit.ruleset.problems import Log, Place, mistake, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.settings import apply_settings
from tcgkit.ruleset.sources import (
    bundled,
    find,
    find_bundled,
    game_folder,
    is_rules,
    is_yaml,
    locate,
    variants,
)
from tcgkit.ruleset.spelling import shorten, tidy
from tcgkit.ruleset.texts import legible, shown
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node, tree
from tcgkit.ruleset.yaml.parser import read_yaml
from tcgkit.ruleset.yaml.reader import Reader


def load(source: str | Path | Ruleset, settings: Mapping[str, Any] | None = None) -> Ruleset:
    """A checked ruleset, from a bundled name, `name/variant`, a folder or a file, with any settings applied.

    Raises one InputError that holds every problem found.
    """
    if not isinstance(source, Ruleset):
        log = Log()
        ruleset = read(source, log)
        log.finish()
        assert ruleset
        source = ruleset
    return apply_settings(source, settings) if settings else source


def read(source: str | Path, log: Log) -> Ruleset | None:
    """As much of a ruleset as can be read, with its problems noted. It is sound only if there are none."""
    places: Places = {}
    file = locate(source).resolve()
    with log.catching(Place(shown(file))):
        return check(_read(file, (), log, places), log, places)
    return None


def overlay(
    source: str | Path | Ruleset, changes: Node | Mapping[str, Any], *, check_decks: bool = False
) -> Ruleset:
    """A ruleset with a tree in the syntax of a variant on top.

    It keeps its name, and no file is read for it.
    """
    base, log = load(source), Log()
    places: Places = {}
    with log.catching():
        ruleset = Overlay(Reader(log, variant=True), places).apply(base, tree(changes))
        ruleset = check(evolve(ruleset, place=base.place), log, places, legality=check_decks)
    log.finish()
    return ruleset


def _read(file: Path, chain: tuple[Path, ...], log: Log, places: Places) -> Ruleset:
    """One file on top of what it extends."""
    node = read_yaml(file, log)
    given = nodes.mapping(node, "a ruleset")
    version, extends = given.pop("format", None), given.pop("extends", None)
    if not extends and game_folder(file) != file.parent:
        extends = tree("..", node.place)
    if version:
        _check_version(version)
    elif not extends and not given:
        raise mistake(f"there are no rules here; a ruleset starts with `format: {FORMAT}`", node.place)
    elif not extends:
        log.add(node.place, f"a ruleset starts with `format: {FORMAT}`")
    name = tidy(legible(file.parent.name if is_rules(file) else file.stem)) or "game"
    base = Ruleset(name=name)
    if extends:
        parent = _extended(file, extends)
        if parent in (*chain, file):
            circle = " -> ".join(shown(each) for each in (*chain, file, parent))
            raise mistake(f"`extends` goes round in a circle: {circle}", extends.place)
        if len(chain) >= MAX_EXTENDS:
            raise mistake(f"`extends` goes deeper than the limit of {MAX_EXTENDS} files", extends.place)
        base = _read(parent, (*chain, file), log, places)
        base = evolve(base, name=name if is_rules(file) else f"{base.name.partition('/')[0]}/{name}")
    folders = (file.parent, *base.folders)
    own = Overlay(Reader(log, variant=bool(extends)), places, GameFiles(folders, automatic=is_rules(file)))
    return evolve(own.apply(base, Node(given, node.place)), folders=folders)


def _check_version(node: Node) -> None:
    if type(node.value) is int and node.value > FORMAT:
        cause = (
            f"this ruleset is in format {node.value}, and this tcgkit reads format {FORMAT}; upgrade tcgkit"
        )
        raise mistake(cause, node.place)
    if node.text.strip() != str(FORMAT):
        raise mistake(
            f"`format:` is the version of the ruleset language; write `format: {FORMAT}`", node.place
        )


def may_extend(path: PurePath, file: PurePath) -> bool:
    """Relative paths travel with a game. Only another drive needs a whole one, and no host may be named."""
    return not path.anchor or (
        path.is_absolute() and path.drive[1:] == ":" and path.drive.upper() != file.drive.upper()
    )


def _extended(file: Path, node: Node) -> Path:
    name = nodes.text(node, "a ruleset's name or path").replace("\\", "/")
    if not name or not may_extend(Path(name), file):
        raise mistake("`extends` takes a bundled name or a path relative to this file", node.place)
    own = game_folder(file)
    game, _, variant = name.partition("/")
    try:
        # A variant that names its own game means the copy that it sits in, even if one of that name is
        # bundled.
        at_home = find(own / variant) if game == own.name and own != file.parent else None
        sibling = file.parent / f"{name}.yaml"
        found = at_home or find(file.parent / name) or find_bundled(name) or (sibling.is_file() and sibling)
    except OSError:
        found = None
    if not found:
        known = [
            *bundled(),
            *(f"{each}/{short}" for each, path in bundled().items() for short in variants(path)),
        ]
        raise mistake("can't extend " + unknown("ruleset", shorten(name), known), node.place)
    if not is_yaml(found.resolve()):
        raise mistake(f"'{shorten(name)}' is not a YAML file", node.place)
    return found.resolve()
