"""A compiled game and its states."""

from tcgkit.engine.game import Game, Option, Result, State
from tcgkit.engine.views import CardView, View

__all__ = ["CardView", "Game", "Option", "Result", "State", "View"]
