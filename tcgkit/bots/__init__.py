"""Players for any ruleset: random, learned, searching, restricted, or written in Python."""

from tcgkit.bots.bot import Bot, bot_from_bytes, make_bot

__all__ = ["Bot", "bot_from_bytes", "make_bot"]
