"""Plays many games, on threads or a cluster, and keeps them as runs."""

from tcgkit.runner.replay import Replay
from tcgkit.runner.run import Run, open_run
from tcgkit.runner.run_folder import has_games, is_run
from tcgkit.runner.simulation import simulate

__all__ = ["Replay", "Run", "has_games", "is_run", "open_run", "simulate"]
