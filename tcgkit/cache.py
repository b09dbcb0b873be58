"""The disk cache: checksummed bytes by kind and key, safe to share between processes and to delete."""

import contextlib
import hashlib
import os
import uuid
from pathlib import Path

import platformdirs

MAX_BYTES = 256 * 2**20
"""What one kind may hold before its least recently used entries go."""

_FORMAT = b"tcgkit cache 1\n"
_HEADER_SIZE = len(_FORMAT) + hashlib.sha256().digest_size
# Trimming goes by these suffixes, so it spares anything else kept in the folder.
_ENTRY = ".entry"
_UNFINISHED = ".unfinished"


def cache_dir(kind: str) -> Path:
    """The folder for one kind of entry, under `TCGKIT_CACHE` if that is set. It may not exist yet."""
    root = os.environ.get("TCGKIT_CACHE") or platformdirs.user_cache_dir("tcgkit", appauthor=False)
    return Path(root) / kind


def fetch(kind: str, key: str) -> bytes | None:
    """What was stored under this key, or None if it is missing, damaged or unreadable."""
    path = _path(kind, key)
    try:
        content = path.read_bytes()
    except OSError:
        return None
    data = content[_HEADER_SIZE:]
    if content[:_HEADER_SIZE] != _header(path, data):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return data


def store(kind: str, key: str, data: bytes) -> None:
    """Keep data under this key if the disk allows. Readers see the whole entry or none of it."""
    path = _path(kind, key)
    draft = path.with_name(uuid.uuid4().hex + _UNFINISHED)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_header(path, data) + data)
        draft.replace(path)
        _trim(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def _path(kind: str, key: str) -> Path:
    name = hashlib.sha256(f"{kind}\0{key}".encode(errors="surrogatepass")).hexdigest()
    return cache_dir(kind) / (name + _ENTRY)


def _header(path: Path, data: bytes) -> bytes:
    # The checksum covers the name, so a sound entry copied over another key's is refused too.
    return _FORMAT + hashlib.sha256(path.name.encode() + data).digest()


def _trim(newest: Path) -> None:
    entries = []
    for path in newest.parent.iterdir():
        if path.suffix in (_ENTRY, _UNFINISHED):
            with contextlib.suppress(OSError):  # Another process may be trimming too.
                status = path.stat()
                entries.append((status.st_mtime, status.st_size, path))
    total = sum(size for _, size, _ in entries)
    for _, size, path in sorted(entries):
        if total <= MAX_BYTES:
            break
        if path != newest:
            path.unlink(missing_ok=True)
            total -= size
