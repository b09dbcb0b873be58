"""Where the table's saved games lie, and what their files are called."""

import re
from pathlib import Path

from tcgkit.ruleset import bundled, locate
from tcgkit.ruleset.sources import game_folder, is_rules, listing

_FILE_NAME = re.compile(r"game-([1-9][0-9]{0,8})\.jsonl")


def playtests_folder(source: str | Path) -> Path:
    """Where a game's saved games lie: in its own folder, or for a bundled one under the working folder."""
    file = locate(source).resolve()
    folder = game_folder(file)
    if folder in (each.resolve() for each in bundled().values()):
        return Path("playtests", folder.name)
    stands_alone = not is_rules(file) and file.parent == folder
    return folder / "playtests" / (file.stem if stands_alone else "")


def game_file(folder: Path, number: int) -> Path:
    return folder / f"game-{number}.jsonl"


def game_number(path: Path) -> int:
    """0 for a file that has been given another name."""
    return int(found[1]) if (found := _FILE_NAME.fullmatch(path.name)) else 0


def saved_files(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted((path for path in listing(folder) if path.suffix == ".jsonl"), key=game_number)
