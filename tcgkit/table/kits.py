"""What the games of one set of rules share: the compiled game, its cards' faces and its bots."""

import asyncio
import os
from collections.abc import Sequence

from tcgkit.bots import Bot, make_bot
from tcgkit.display.scenes import Scenery
from tcgkit.engine import Game
from tcgkit.ruleset import Ruleset
from tcgkit.runner.saved_games import Opening, game_for
from tcgkit.table.background import in_background

RANDOM, LEARNED, SEARCH = "random", "learned", "search"
BOT_NAMES = {LEARNED: "Bot", SEARCH: "Search bot", RANDOM: "Random bot"}
"""The only bots that a browser or a saved game may ask for, since other names can run a file."""
_KEPT = 8


class Kit:
    def __init__(self, ruleset: Ruleset, decks: Sequence[str], effort: float) -> None:
        self.game: Game = game_for(ruleset, decks)
        self.game.start()  # compiles it here, rather than on the loop that serves every table
        self.scenery = Scenery(self.game)
        self.scenery.prepare_art()
        self._effort = effort
        self._bots: dict[str, asyncio.Task[Bot]] = {}

    def has_ready(self, name: str) -> bool:
        return name in self._bots and self._bots[name].done()

    async def bot(self, name: str) -> Bot:
        """Made or trained once, however many tables wait for it or give up waiting."""
        if name not in self._bots:
            self._bots[name] = asyncio.create_task(self._make(name))
        return await asyncio.shield(self._bots[name])

    async def _make(self, name: str) -> Bot:
        if name == SEARCH:
            await self.bot(LEARNED)
        workers = max(1, (os.cpu_count() or 1) - 1)
        return await in_background(
            lambda: make_bot(self.game, name, effort=self._effort, workers=workers, progress=False)
        )


class Kits:
    """The last few that were asked for."""

    def __init__(self, effort: float) -> None:
        self._effort = effort
        self._kits: dict[object, asyncio.Future[Kit]] = {}

    async def get(self, opening: Opening, ruleset: Ruleset, printing: str) -> Kit:
        """`printing` is that of the variant as it is saved now, whose pictures any of its games shows."""
        decks = sorted({each.deck for each in opening.seats})
        key = opening.edition, printing, *sorted(opening.settings.items()), *decks
        kit = self._kits.pop(key, None) or in_background(lambda: Kit(ruleset, decks, self._effort))
        self._kits[key] = kit
        if len(self._kits) > _KEPT:
            del self._kits[next(iter(self._kits))]
        return await asyncio.shield(kit)
