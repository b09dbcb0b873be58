"""Experiments as one-line functions, whose results hold tables and show themselves."""

from tcgkit.reporting.experiments.comparison import Comparison, compare
from tcgkit.reporting.experiments.deck_search import DeckSearch, decks
from tcgkit.reporting.experiments.ruling_ranks import RulingRanks, rulings
from tcgkit.reporting.experiments.sweeps import Sweep, sweep
from tcgkit.reporting.experiments.tuning import Tuning, tune

__all__ = [
    "Comparison",
    "DeckSearch",
    "RulingRanks",
    "Sweep",
    "Tuning",
    "compare",
    "decks",
    "rulings",
    "sweep",
    "tune",
]
