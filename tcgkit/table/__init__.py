"""Play in a browser: a lobby, and a table for each game."""

from tcgkit.table.server import TableServer, serve

__all__ = ["TableServer", "serve"]
