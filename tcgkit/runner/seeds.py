"""Seeds for separate purposes."""

import hashlib

_SEED_BYTES = 6


def derive(*parts: object) -> int:
    """A seed for one purpose, unrelated to the seed of any other."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:_SEED_BYTES])
