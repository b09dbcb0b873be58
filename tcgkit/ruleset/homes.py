"""Stored rules hold no pictures, so they borrow those of their game, if that can be found."""

import contextlib
from pathlib import Path

from attrs import evolve

from tcgkit.ruleset.faces import names_picture
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import InputError, Log
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sources import YAML_SUFFIXES


def with_art(stored: Ruleset, near: Path) -> Ruleset:
    """The rules with the folders of the nearest game of their name: above `near`, here, or bundled."""
    if not (names_picture(stored.back) or any("art" in card.face for card in stored.cards.values())):
        return stored
    names = stored.name, *(stored.name + suffix for suffix in YAML_SUFFIXES)
    folders = *near.absolute().parents, Path.cwd(), Path.cwd().parent
    sources: list[Path | str] = [folder / name for folder in folders for name in names]
    for source in (*sources, stored.name):
        with contextlib.suppress(InputError, OSError):
            if (live := read(source, Log())) and live.name == stored.name:
                return evolve(stored, folders=live.folders)
    return stored
