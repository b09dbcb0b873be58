"""Experiments as one-line functions, whose results hold tables and show themselves."""

from tcgkit.experiments.comparison import Comparison, compare
from tcgkit.experiments.deck_search import DeckSearch, decks
from tcgkit.experiments.ruling_ranks import RulingRanks, rulings
from tcgkit.experiments.sweeps import Sweep, sweep
from tcgkit.experiments.tuning.result import Tuning
from tcgkit.experiments.tuning.tunings import tune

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
