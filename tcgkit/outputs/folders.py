"""Changes to a folder, made under its lock by way of a hidden draft inside it.

New files are written to `new/` in the draft. Those that they replace are moved to `old/`, which is then
renamed `replaced/`. Before that moment a change is undone by moving `old/` back, and after it, finished by
moving `new/` in. So whoever holds the lock next can settle what a killed writer left.
"""

import contextlib
import errno
import itertools
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from tcgkit.ruleset.problems import InputError, Place, Problem, mistake

LOCK, DRAFT = ".tcgkit-lock", ".tcgkit-draft"
WAIT_SECONDS = 30.0
"""How long a writer waits for another in the same folder."""
FILE_SUFFIXES = (
    *(".html", ".htm", ".pdf", ".docx", ".txt", ".md", ".yaml", ".yml", ".json", ".zip"),
    *(".csv", ".tsv", ".xlsx", ".ods", ".parquet", ".png", ".jpg", ".svg"),
)
"""No folder is made under a name that promises a file."""

Files = Mapping[str, str | bytes]
"""Contents by path within a folder. Text is written as UTF-8."""


def user_path(path: str | Path) -> Path:
    """A path as a person means it: `~` is their home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (which, unlike Path's, never raises)


def unused_path(path: Path, text: str | None = None) -> Path:
    """The first of `name.ext`, `name-2.ext` and so on that is free, or that holds this very text already."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in itertools.count(1))
    return next(
        x
        for x in names
        if not os.path.lexists(x) or (text and x.is_file() and x.read_bytes() == text.encode())
    )


def check_folder(folder: Path) -> None:
    """Refuse a path that can't become a folder to write in, before any work is done for it."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise mistake(
            "can't write there: a folder is needed, and this file is in the way", Place(str(nearest))
        )
    if nearest != folder and folder.suffix.lower() in FILE_SUFFIXES:
        raise mistake(
            f"this would be a folder, not a {folder.suffix} file; give a folder's name", Place(str(folder))
        )
    if not os.access(nearest, os.W_OK):
        raise mistake("can't write in this folder: permission denied", Place(str(nearest)))


@contextlib.contextmanager
def locked(folder: Path, wait: float | None = None) -> Iterator[None]:
    """Make the folder if need be, and keep other writers out. The lock ends with the process."""
    import filelock  # It takes a tenth of a second, and most commands write nothing.

    with contextlib.ExitStack() as stack:
        with _explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(filelock.FileLock(folder / LOCK, WAIT_SECONDS if wait is None else wait))
            except filelock.Timeout:
                raise mistake("another process is writing in this folder", Place(str(folder))) from None
            except OSError as error:
                if error.errno not in (errno.ENOLCK, errno.ENOTSUP):  # Some network disks have no locks.
                    raise
        if os.name != "nt":  # On Windows, filelock removes the file itself.
            stack.callback((folder / LOCK).unlink, missing_ok=True)
        stack.callback(_settle, folder)
        _settle(folder)
        yield


@contextlib.contextmanager
def writing(folder: Path) -> Iterator[None]:
    """`locked`, for a block that only writes: its OSErrors become errors with a place."""
    with locked(folder), _explained(folder):
        yield


def settle(folder: Path) -> None:
    """Finish or undo what a killed writer left, or wait for a live one, before judging the files."""
    if (folder / DRAFT).exists():
        with locked(folder):
            pass


def replace_files(folder: Path, files: Files, own: Callable[[], Collection[str]]) -> None:
    """Put `files` in place of an earlier output's, which `own` names. Any other in the way is refused."""
    with writing(folder):
        earlier, draft = own(), folder / DRAFT
        if taken := [name for name in files if name not in earlier and os.path.lexists(folder / name)]:
            cause = "this exists already, so nothing was written; choose another name or folder"
            raise InputError(*(Problem(Place(str(folder / name)), cause) for name in taken))
        for parent in {(folder / name).parent for name in files} - {folder}:
            check_folder(parent)
        for name, content in files.items():
            _write(draft / "new" / name, content)
        (draft / "old").mkdir(parents=True)
        for name in sorted(earlier, key=_page_last, reverse=True):
            _move(folder / name, draft / "old" / name)
        (draft / "old").rename(draft / "replaced")
        _settle(folder)
        for parent in sorted({x for name in earlier for x in Path(name).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):
                (folder / parent).rmdir()


def create_files(folder: Path, files: Files) -> list[Path]:
    """Write files that people go on to edit, and give their paths. If any exists, none is written."""
    replace_files(folder, files, tuple)
    return [folder / name for name in files]


def put_file(folder: Path, name: str, content: str | bytes, *, durably: bool = False) -> None:
    """Write or replace one file of a folder that is `locked`. It is never missing, nor seen in part."""
    _write(folder / DRAFT / "file", content, durably)
    _move(folder / DRAFT / "file", folder / name)


def _write(path: Path, content: str | bytes, durably: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
        if durably:
            file.flush()
            os.fsync(file.fileno())


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _page_last(name: str) -> tuple[bool, int]:
    """A page is the last to come and the first to go, so that it never sits on files that aren't its own."""
    return name.endswith(".html"), -name.count("/")


def _settle(folder: Path) -> None:
    draft = folder / DRAFT
    side = draft / ("new" if (draft / "replaced").exists() else "old")
    if draft.is_dir() and not (draft.is_symlink() or side.is_symlink()):
        with _explained(folder):
            names = [each.relative_to(side).as_posix() for each in side.rglob("*") if each.is_file()]
            for name in sorted(names, key=_page_last):
                if not os.path.lexists(folder / name):
                    _move(side / name, folder / name)
            shutil.rmtree(draft)


@contextlib.contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_named = error.filename and not {LOCK, DRAFT} & set(Path(error.filename).parts)
        hint = "; close it if another program has it open" * bool(
            is_named and isinstance(error, PermissionError)
        )
        place = Place(str(error.filename if is_named else folder))
        raise mistake(f"can't write here: {error.strerror or error}{hint}", place) from None
