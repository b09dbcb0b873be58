"""Replicates: independent trainings of the bots, each with deals of its own."""

import hashlib
import os

REPLICATES = 5

_SEED_BYTES = 6


def derive(*parts: object) -> int:
    """A seed for one purpose, unrelated to the seed of any other."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:_SEED_BYTES])


def is_trained(bot: object) -> bool:
    """Whether a bot is trained for each replicate. One that comes ready made is the same in all."""
    return isinstance(bot, str) and bot != "random"


def effort_setting() -> str:
    """The environment's factor on all training, as a shell sets it, or nothing if there is none."""
    factor = os.environ.get("TCGKIT_EFFORT") or "1"
    return "" if factor == "1" else f"TCGKIT_EFFORT={factor}"


def effort_text(effort: float) -> str:
    """The length of a training, for a page's method."""
    return f"effort {effort:g}" + (f" with {setting}" if (setting := effort_setting()) else "")
