"""A compiled game and its states."""

from tcgkit.engine.game import Game
from tcgkit.engine.state import Option, Result, State
from tcgkit.engine.views import CardView, View

__all__ = ["CardView", "Game", "Option", "Result", "State", "View"]
