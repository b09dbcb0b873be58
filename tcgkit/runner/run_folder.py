"""A run's folder: its manifest, bots, shards and examples. Every file appears whole or not at all."""

import contextlib
import functools
import os
import re
from pathlib import Path
from typing import Any

from tcgkit.outputs import folders
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.runner import shards
from tcgkit.runner.manifest import SETTINGS, Manifest, read_manifest, seal, unseal
from tcgkit.runner.match import sha256
from tcgkit.runner.replay import is_example
from tcgkit.runner.shards import RECEIPT, FreshShard, Span, StoredShard

MANIFEST = "manifest.json"
EXAMPLES = "examples.json"
_LITTER = (folders.DRAFT, folders.LOCK, ".draft", ".DS_Store", "Thumbs.db")
_SHARD = re.compile(r"(\d{10})-(\d{10})\.(?:json|parquet)")


def is_run(path: str | Path) -> bool:
    """Whether a path is a run's folder, rather than a ruleset or nothing."""
    return os.path.isfile(folders.user_path(path) / MANIFEST)  # noqa: PTH113 (which never raises)


def has_games(path: str | Path) -> bool:
    """Whether a path is a run's folder in which some games are stored."""
    return is_run(path) and bool(RunFolder(path).spans())


class RunFolder:
    """Reads and writes one run's folder."""

    def __init__(self, path: str | Path) -> None:
        self.path = folders.user_path(path).absolute()
        self.place = Place(str(path))

    def manifest(self) -> Manifest:
        if not is_run(self.path):
            cause = f"this is not a run: it holds no {MANIFEST}" if self.path.exists() else "no such run"
            raise mistake(cause, self.place)
        return read_manifest((self.path / MANIFEST).read_bytes(), Place(str(Path(self.place.file, MANIFEST))))

    def refuse_other(self, wanted: Manifest, games: int) -> None:
        """Raise unless the folder is new, or holds the start of the wanted run. Nothing is written."""
        if not self.path.is_dir():
            folders.check_folder(self.path)
            return
        if not is_run(self.path):
            if any(each.name not in _LITTER for each in self.path.iterdir()):
                raise mistake("this folder holds something other than a run; give a new one", self.place)
            return
        held = self.manifest()
        for key, other in SETTINGS.items():
            if key in wanted and held[key] != wanted[key]:
                was = f" ({held[key]})" if key == "seed" else ""
                raise mistake(f"this run was made with {other}{was}; give a new folder", self.place)
        if (reached := max((stop for _, stop in self.spans()), default=0)) > games:
            cause = f"this run already holds {reached:,} games; ask for as many or more, or give a new folder"
            raise mistake(cause, self.place)

    def locked(self) -> contextlib.AbstractContextManager[None]:
        """Make the folder if need be, and keep other writers out. A run may take hours, so none waits."""
        return folders.locked(self.path, wait=0)

    def begin(self, manifest: Manifest, bots: list[bytes | None], kept: list[StoredShard]) -> None:
        """Write what comes before any game, and clear away every shard but those kept."""
        self._write(self.path / MANIFEST, seal(manifest), durably=True)
        for content in filter(None, bots):
            self._write(self.path / "bots" / f"{sha256(content)}.bot", content)
        spans = {shard.span for shard in kept}
        for part in (RECEIPT, *shards.table_names(detail=True)):
            for span in set(self.spans(part)) - spans:
                self._path(span, part).unlink(missing_ok=True)

    def bot(self, checksum: str) -> bytes | None:
        content = _read(self.path / "bots" / f"{checksum}.bot")
        return content if content and sha256(content) == checksum else None

    def spans(self, part: str = RECEIPT) -> list[Span]:
        names = (_SHARD.fullmatch(each.name) for each in (self.path / part).glob("*"))
        return sorted((int(name[1]), int(name[2])) for name in names if name)

    def shard(self, span: Span) -> StoredShard | None:
        return shards.stored(span, lambda part: _read(self._path(span, part)))

    def whole_shard(self, span: Span) -> StoredShard | None:
        shard = self.shard(span)
        return shard if shard and shard.is_whole() else None

    def keep(self, shard: FreshShard, parts: dict[str, bytes]) -> StoredShard:
        for part, content in parts.items():
            self._write(self._path(shard.span, part), content)
        if not (written := self.shard(shard.span)):
            raise shards.damaged(shard.span)
        return written

    @functools.cached_property
    def examples(self) -> dict[str, Any]:
        """The games that are kept in words, by their number as text."""
        found = unseal(_read(self.path / EXAMPLES)) or {}
        return {number: example for number, example in found.items() if is_example(example)}

    def keep_examples(self, examples: dict[str, Any]) -> None:
        self._write(self.path / EXAMPLES, seal(examples))
        self.examples = examples

    def _path(self, span: Span, part: str) -> Path:
        return self.path / part / f"{span[0]:010}-{span[1]:010}.{'json' if part == RECEIPT else 'parquet'}"

    def _write(self, path: Path, content: bytes, *, durably: bool = False) -> None:
        """Only the manifest must outlive a power cut: the rest have checksums, and can be made again."""
        if _read(path) == content:
            return
        try:
            folders.put_file(self.path, path.relative_to(self.path).as_posix(), content, durably=durably)
        except OSError as error:
            cause = f"can't write the run: {error.strerror}. The games stored so far are safe"
            raise mistake(f"{cause}, and the same command goes on from them", self.place) from None


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None
