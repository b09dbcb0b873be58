"""A report's folder. Its summary lists its files, so that a later report replaces those and no others."""

import contextlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tcgkit.outputs import INDEX, SUMMARY, check_folder, is_own_page, replace_files, settle, user_path
from tcgkit.ruleset.problems import Place, mistake

FORMAT = 1
PARTS = ("tables", "charts", "replays")
_OWN_FILE = re.compile(rf"({'|'.join(PARTS)})/[\w-]+\.(csv|svg|html)")
_OWN_FOLDER = re.compile(r"[\w-]+")


def check(out: str | Path) -> None:
    """Refuse, before any game is played, a folder that holds someone else's files where a report's go."""
    check_folder(folder := user_path(out))
    settle(folder)
    own = _own_files(folder)
    for name in (INDEX, SUMMARY) if own else (INDEX, SUMMARY, *PARTS):
        if name not in own and os.path.lexists(folder / name):
            raise mistake(f"its {name} is not from a tcgkit report; give another folder", Place(str(folder)))


def contents(page: str, summary: Mapping[str, Any], parts: Mapping[str, str]) -> dict[str, str]:
    """All the files of one folder: the page, its tables, charts and replays, and the summary."""
    data = {"tcgkit": "report", "format": FORMAT, **summary, "files": sorted(parts)}
    return {
        **parts,
        SUMMARY: json.dumps(data, indent=1, ensure_ascii=False, allow_nan=False) + "\n",
        INDEX: page,
    }


def save(out: str | Path, files: Mapping[str, str]) -> Path:
    """Put a report's files, and those of any reports in folders below it, in place. Gives the page's path."""
    check(folder := user_path(out))

    def earlier() -> set[str]:
        below = {name.removesuffix(f"/{SUMMARY}") for name in files if name.endswith(f"/{SUMMARY}")}
        listed = _summary(folder).get("reports")
        below.update(filter(_OWN_FOLDER.fullmatch, listed if isinstance(listed, dict) else ()))
        return {*_own_files(folder), *(f"{x}/{name}" for x in below for name in _own_files(folder / x))}

    replace_files(folder, files, earlier)
    return folder / INDEX


def _own_files(folder: Path) -> set[str]:
    if not (summary := _summary(folder)):
        return set()
    listed = summary.get("files")
    names = filter(_OWN_FILE.fullmatch, map(str, listed if isinstance(listed, list) else ()))
    return {SUMMARY, *[INDEX] * is_own_page(folder / INDEX), *(x for x in names if (folder / x).is_file())}


def _summary(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, RecursionError):
        data = json.loads((folder / SUMMARY).read_bytes())
        if isinstance(data, dict) and data.get("tcgkit") == "report":
            return data
    return {}
