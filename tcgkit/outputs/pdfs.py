"""Where a PDF goes, and whether what is there may be replaced."""

import os
from pathlib import Path

from tcgkit.outputs.folders import check_folder, put_file, user_path, writing
from tcgkit.ruleset.problems import Place, mistake

_MARK = b"/Creator (tcgkit "


def pdf_path(out: str | Path) -> Path:
    """The file for a PDF. Ask first, to be refused early."""
    path = user_path(out)
    check_folder(path.parent)
    if os.path.lexists(path) and not (path.is_file() and _is_replaceable(path.read_bytes())):
        raise mistake(
            "this isn't a PDF that tcgkit made, so it is kept; choose another name", Place(str(path))
        )
    return path


def write_pdf(path: Path, content: bytes) -> Path:
    real = path.resolve()
    with writing(real.parent):
        pdf_path(path)
        put_file(real.parent, real.name, content)
    return path


def _is_replaceable(content: bytes) -> bool:
    """A reader that saves someone's notes in a PDF adds them after its first end."""
    return not content or (_MARK in content and content.count(b"%%EOF") == 1)
