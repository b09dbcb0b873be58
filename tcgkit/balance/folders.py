"""A report's folder. Its summary lists its files, so that a later report replaces those and no others."""

import contextlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tcgkit.outputs import INDEX, SUMMARY, check_folder, is_own_page, replace_files, settle, user_path
from tcgkit.outputs.folders import put_file, writing
from tcgkit.ruleset.problems import Place, mistake

FORMAT = 1
PARTS = ("tables", "charts", "replays")
_OWN_FILE = re.compile(rf"({'|'.join(PARTS)})/[\w-]+\.(csv|svg|html)")
PROVISIONAL = "provisional.html"
_PROVISIONAL_MARK = b'<meta name="tcgkit-page" content="provisional">'
_OWN_FOLDER = re.compile(r"[\w-]+")


def check(out: str | Path) -> None:
    """Refuse, before any game is played, a folder that holds someone else's files where a report's go."""
    check_folder(folder := user_path(out))
    settle(folder)
    own = _own_files(folder)
    for name in (INDEX, SUMMARY) if own else (INDEX, SUMMARY, *PARTS):
        if name not in own | _provisional(folder) and os.path.lexists(folder / name):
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
        folders = {"": folder} | {f"{x}/": folder / x for x in below}
        return {start + name for start, x in folders.items() for name in _own_files(x) | _provisional(x)}

    replace_files(folder, files, earlier)
    return folder / INDEX


def save_provisional(out: str | Path, page: str) -> Path | None:
    """Write a provisional page as the index or, beside a finished report, under a name of its own.

    Gives its path, or nothing if someone else's file is there.
    """
    with writing(folder := user_path(out)):
        own = _provisional(folder)
        name = next((x for x in (INDEX, PROVISIONAL) if x in own or not os.path.lexists(folder / x)), None)
        if name:
            put_file(folder, name, page)
    return folder / name if name else None


def _provisional(folder: Path) -> set[str]:
    return {x for x in (INDEX, PROVISIONAL) if is_own_page(folder / x, _PROVISIONAL_MARK)}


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
