"""Prototype card-game rules: compile them, let bots play them, and see what is unbalanced."""

import importlib
from typing import TYPE_CHECKING, Any

from tcgkit.version import __version__

if TYPE_CHECKING:
    from tcgkit.balance.subjects import report
    from tcgkit.bots import make_bot
    from tcgkit.display.handouts import export, rules
    from tcgkit.engine import Game, State
    from tcgkit.environment import env
    from tcgkit.experiments import compare, decks, rulings, sweep, tune
    from tcgkit.ruleset import InputError, Ruleset, load
    from tcgkit.runner import open_run, simulate
    from tcgkit.table import serve

__all__ = [
    "Game",
    "InputError",
    "Ruleset",
    "State",
    "__version__",
    "compare",
    "decks",
    "env",
    "export",
    "load",
    "make_bot",
    "open_run",
    "report",
    "rules",
    "rulings",
    "serve",
    "simulate",
    "sweep",
    "tune",
]

# Imported on first use, so that `tcgkit --help` waits for neither Numba nor pandas.
_HOMES = {
    "ruleset": ("InputError", "Ruleset", "load"),
    "engine": ("Game", "State"),
    "bots": ("make_bot",),
    "runner": ("open_run", "simulate"),
    "display.handouts": ("export", "rules"),
    "balance.subjects": ("report",),
    "environment": ("env",),
    "table": ("serve",),
    "experiments": ("compare", "decks", "rulings", "sweep", "tune"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"tcgkit.{module}"), name)
        raise AttributeError(f"module 'tcgkit' has no attribute '{name}'")


def __dir__() -> list[str]:
    return list(__all__)
