"""Where a page goes, and whether what is there may be replaced."""

import os
from pathlib import Path

from tcgkit.outputs.folders import FILE_SUFFIXES, check_folder, put_file, user_path, writing
from tcgkit.ruleset.problems import Place, mistake

INDEX, SUMMARY = "index.html", "summary.json"
SUFFIXES = (".html", ".htm")
_MARK, _HEAD_BYTES = b'<meta name="generator" content="tcgkit', 1024


def page_path(out: str | Path, name: str = INDEX) -> Path:
    """The file for a page: `out`, or `name` in it if it is a folder. Ask first, to be refused early.

    An `INDEX` also goes into a folder that doesn't exist yet, unless `out` is named like a file.
    """
    path = user_path(out)
    suffix = path.suffix.lower()
    if os.path.isdir(path) or (name == INDEX and suffix not in FILE_SUFFIXES):  # noqa: PTH112 (never raises)
        path /= name
    elif suffix in FILE_SUFFIXES and suffix not in SUFFIXES:
        pdf = ", and print that to a PDF from a browser" * (suffix == ".pdf")
        raise mistake(
            f"this is a web page, not a {suffix} file; end its name with .html{pdf}", Place(str(path))
        )
    check_folder(path.parent)
    _refuse_others(path)
    return path


def write_page(out: str | Path, text: str, name: str = INDEX) -> Path:
    """Write a page at its `page_path`, and give that."""
    path = page_path(out, name)
    real = path.resolve()
    with writing(real.parent):
        _refuse_others(path)
        put_file(real.parent, real.name, text)
    return path


def is_own_page(path: Path, mark: bytes = _MARK) -> bool:
    """Whether a file is a page that tcgkit made, as a `mark` in its head says."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return mark in file.read(_HEAD_BYTES)


def _refuse_others(path: Path) -> None:
    if os.path.lexists(path) and not is_own_page(path) and not (path.is_file() and not path.stat().st_size):
        raise mistake(
            "this isn't a page that tcgkit made, so it is kept; choose another name", Place(str(path))
        )
    if path.name == INDEX and path.exists() and path.with_name(SUMMARY).exists():
        raise mistake("this is the page of a report, so it is kept; choose another folder", Place(str(path)))
