"""How much the table accepts, and how fast. docs/table.md states these."""

import time

OPEN_GAMES = 50
SAVED_GAMES = 5000
LISTED_GAMES = 60
WINDOWS_A_SEAT = 4
CONNECTIONS = 1000
NAME_LENGTH = 24
NOTE_LENGTH = 500
NOTES_A_GAME = 200
REQUEST_BYTES = 16 * 1024
UNSENT_MESSAGES = 1000
"""A window that falls this far behind is cut off, and gets the present position when it comes back."""

# Rates, as how many may come at once and how many a second after that.
PAGE_RATE = 500, 50.0
MOVE_RATE = 200, 50.0
NEW_GAME_RATE = 30, 0.5
UNDO_COST = 20
"""An undo plays the game again from the deal, so it counts as this many moves."""


class Allowance:
    """A bucket of tokens that fills at a steady rate."""

    def __init__(self, size: int, per_second: float) -> None:
        self._size, self._per_second = size, per_second
        self._tokens, self._filled = float(size), time.monotonic()

    def spend(self, cost: int = 1) -> bool:
        now = time.monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._filled) * self._per_second)
        self._filled = now
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True
