"""What to tell someone who uses a feature whose optional libraries aren't installed."""

import sys

from tcgkit.outputs.shell import command_line
from tcgkit.ruleset.problems import InputError, mistake

# As in pyproject.toml. The installed metadata won't do, since a clone's is that of the day of its install.
LIBRARIES = {
    "dask": ["dask[distributed]>=2024.8"],
    "pettingzoo": ["pettingzoo>=1.28", "gymnasium>=1"],
    "table": ["ifaddr>=0.2", "segno>=1.6", "starlette>=1.11", "uvicorn>=0.35", "websockets>=15"],
    "tune": ["optuna>=4"],
}


def missing_extra(feature: str, extra: str) -> InputError:
    """The error for a feature that lacks its extra, with the command that installs it.

    The command names this Python, since the `pip` on the path may be another's. It names the libraries,
    since `.[extra]` needs a clone and tcgkit is not on PyPI.
    """
    command = command_line([sys.executable, "-m", "pip", "install", *LIBRARIES[extra]])
    return mistake(f"{feature} needs tcgkit's extra `{extra}`. To install it, run:\n  {command}")
