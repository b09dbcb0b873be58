"""Players for any ruleset: random, learned, searching, restricted, or written in Python."""

from tcgkit.bots.bot import Bot, PythonBot
from tcgkit.bots.specs import bot_from_bytes, make_bot

__all__ = ["Bot", "PythonBot", "bot_from_bytes", "make_bot"]
