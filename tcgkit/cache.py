"""The disk cache: checksummed bytes by kind and key, safe to share between processes and to delete."""

import contextlib
import functools
import hashlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import diskcache
import platformdirs

MAX_BYTES = 256 * 2**20
"""What one kind may hold before its least recently used entries go."""
_SHARES = {"policies": 8}  # One experiment trains up to a hundred, of several megabytes each.


def cache_dir(kind: str) -> Path:
    """The folder for one kind of entry, under `TCGKIT_CACHE` if that is set. It may not exist yet."""
    root = os.environ.get("TCGKIT_CACHE") or platformdirs.user_cache_dir("tcgkit", appauthor=False)
    return Path(root, kind).expanduser().absolute()


def fetch(kind: str, key: str) -> bytes | None:
    """What was stored under this key, or None if it is missing, damaged or unreadable."""
    with _best_effort(kind):
        entry: bytes = _open(cache_dir(kind)).get(_hash(key), b"")
        # The checksum covers the key, so a sound entry under another key is refused too.
        return entry[32:] if entry[:32] == _hash(key, entry[32:]) else None
    return None


def store(kind: str, key: str, data: bytes) -> None:
    """Keep data under this key if the disk allows. Readers see the whole entry or none of it."""
    with _best_effort(kind):
        entries = _open(cache_dir(kind))
        entries.set(_hash(key), _hash(key, data) + data)
        entries.cull()


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Keeps every entry in the database, so that no row can have a pickle loaded or a file touched."""

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: object, value: object, read: bool) -> bytes:
        return value if isinstance(value, bytes) else b""

    def remove(self, file_path: object) -> None:
        pass


@functools.cache
def _open(folder: Path) -> Any:
    room = MAX_BYTES * _SHARES.get(folder.name, 1)
    policy = {"size_limit": room, "eviction_policy": "least-recently-used", "cull_limit": 0}
    return diskcache.Cache(folder, disk=_BytesOnly, sqlite_mmap_size=0, sqlite_cache_size=256, **policy)


@contextlib.contextmanager
def _best_effort(kind: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, diskcache.Timeout) as error:
        _open.cache_clear()
        if type(error) is sqlite3.DatabaseError:  # The database itself is damaged, so it begins anew.
            with contextlib.suppress(OSError):
                (cache_dir(kind) / diskcache.core.DBNAME).write_bytes(b"")  # Windows deletes no open file.
                for path in cache_dir(kind).glob(f"{diskcache.core.DBNAME}*"):
                    path.unlink()


def _hash(key: str, data: bytes = b"") -> bytes:
    return hashlib.sha256(hashlib.sha256(key.encode(errors="surrogatepass")).digest() + data).digest()
