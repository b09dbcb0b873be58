"""A report's folder, which a later report may replace but which is never taken for someone else's files."""

import contextlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tcgkit.display import pages
from tcgkit.ruleset.problems import Place, mistake

FORMAT = 1
PAGE, SUMMARY = "index.html", "summary.json"
PARTS = ("tables", "charts", "replays")
_OWN_FILE = re.compile(rf"({'|'.join(PARTS)})/[\w-]+\.(csv|svg|html)")


def check(folder: Path) -> None:
    """Refuse a folder in which writing a report could destroy something else."""
    if any(each.exists() and not each.is_dir() for each in (folder, *folder.parents)):
        raise mistake("a report needs a folder, and a file is in the way", Place(str(folder)))
    taken = [name for name in (PAGE, SUMMARY, *PARTS) if (folder / name).exists()]
    if taken and _summary(folder) is None:
        cause = f"its {taken[0]} is not from a tcgkit report; give another folder"
        raise mistake(cause, Place(str(folder)))


def begin(folder: Path, summary: dict[str, Any], files: Iterable[str]) -> None:
    """Clear an earlier report's leftovers, and write the summary, which claims the folder."""
    check(folder)
    files, earlier = sorted(files), (_summary(folder) or {}).get("files")
    for name in earlier if isinstance(earlier, list) else ():
        if isinstance(name, str) and _OWN_FILE.fullmatch(name) and name not in files:
            (folder / name).unlink(missing_ok=True)
    data = {"tcgkit": "report", "format": FORMAT, **summary, "files": files}
    pages.write(folder / SUMMARY, json.dumps(data, indent=1, ensure_ascii=False, allow_nan=False) + "\n")


def _summary(folder: Path) -> dict[str, Any] | None:
    with contextlib.suppress(OSError, ValueError, RecursionError):
        data = json.loads((folder / SUMMARY).read_bytes())
        if isinstance(data, dict) and data.get("tcgkit") == "report":
            return data
    return None
