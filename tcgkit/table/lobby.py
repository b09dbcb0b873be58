"""The games of one folder: starting one, opening a saved one for a link, and listing them."""

import asyncio
import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import evolve

from tcgkit.display.board import outcome_text
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.playtest_folders import game_file, game_number, saved_files
from tcgkit.runner.saved_games import Happening, SavedGame, new_game, read_game
from tcgkit.table import limits
from tcgkit.table.background import in_background
from tcgkit.table.kits import Kits
from tcgkit.table.links import Keyring, claim_of
from tcgkit.table.live_rules import LiveRules, Shelf
from tcgkit.table.openings import Wish, form_of, open_wish
from tcgkit.table.tables import OpenTable

WATCH_SECONDS = 1.0


class Lobby:
    def __init__(self, rules: LiveRules, folder: Path, effort: float) -> None:
        self.rules, self.folder, self.keyring = rules, folder, Keyring(folder)
        self.tables: dict[int, OpenTable] = {}
        self._kits, self._baton = Kits(effort), asyncio.Lock()
        self._closed: dict[Path, tuple[object, SavedGame]] = {}
        self._form: tuple[Shelf, dict[str, Any]] | None = None
        self._new_games = limits.Allowance(*limits.NEW_GAME_RATE)
        self._rematches: set[OpenTable] = set()

    async def watch(self) -> None:
        """Notice saved files for ever, and tell the open tables."""
        while True:
            shelf = self.rules.shelf
            await asyncio.sleep(WATCH_SECONDS)
            if await in_background(self.rules.refresh) is not shelf:
                for table in self.tables.values():
                    table.show()

    async def start(self, wish: Wish) -> SavedGame:
        """A new game under the rules as they are saved now."""
        if not self._new_games.spend():
            raise mistake("games are being started too fast; wait a moment")
        if len(saved_files(self.folder)) >= limits.SAVED_GAMES:
            raise mistake(f"a folder holds at most {limits.SAVED_GAMES:,} games; move some away")
        self._make_room()
        shelf = await in_background(self.rules.refresh)
        opening, ruleset = await in_background(lambda: open_wish(wish, shelf))
        kit = await self._kits.get(opening, ruleset, shelf.variants[wish.variant].printing)
        self._make_room()
        saved = new_game(self.folder, opening, ruleset)
        self.tables[game_number(saved.path)] = table = OpenTable(saved, kit, self._baton)
        table.wake()
        return saved

    async def start_again(self, table: OpenTable) -> None:
        """The same players go on to a game under the latest rules, each one seat earlier."""
        saved, opening = table.saved, table.saved.opening
        if not saved.result:
            raise mistake("This game isn't over.")
        if saved.next or table in self._rematches:
            return
        self._rematches.add(table)
        try:
            wish = Wish(opening.variant, (*opening.seats[1:], opening.seats[0]), opening.settings)
            saved.write(Happening(next=game_number((await self.start(wish)).path)))
        finally:
            self._rematches.remove(table)
        table.undo_request = None
        table.show()

    def claim(self, link: str) -> tuple[SavedGame, int]:
        """The game and the seat that a link is for."""
        with contextlib.suppress(InputError, OSError):
            if claim := claim_of(link):
                saved = self._saved(game_file(self.folder, claim[0]))
                if self.keyring.opens(link, saved, claim[1]):
                    return saved, claim[1]
        raise PermissionError("This link is not for any seat here. Ask the host for yours.")

    async def table(self, saved: SavedGame) -> OpenTable:
        """The open table of a game. A closed one is played again from its file, under its own rules."""
        number = game_number(saved.path)
        if number not in self.tables:
            live = self.rules.shelf.variants.get(saved.opening.variant)
            stored = await in_background(lambda: saved.ruleset)
            folders, printing = (live.ruleset.folders, live.printing) if live else ((), "")
            kit = await self._kits.get(saved.opening, evolve(stored, folders=folders), printing)
            if number not in self.tables:
                self._make_room()
                self.tables[number] = OpenTable(self._saved(saved.path), kit, self._baton)
                self._closed.pop(saved.path, None)
        return self.tables[number]

    def extras(self, saved: SavedGame, seat: int) -> dict[str, Any]:
        """What a seat is told from outside its own game."""
        shelf, link, notices = self.rules.shelf, None, []
        if problems := shelf.errors.get(saved.opening.variant):
            notices = [f"The saved rules have a mistake. This game keeps its own.\n{problems[0]}"]
        elif self._is_outdated(saved):
            notices = ["The rules have changed. This game keeps its own, and the next one uses the new."]
        if saved.next:
            with contextlib.suppress(InputError, OSError):
                following = self._saved(game_file(self.folder, saved.next))
                link = self.keyring.link(following, (seat - 1) % len(saved.opening.seats))
        return {"notices": notices, "next": link}

    def form(self) -> Mapping[str, Any]:
        if not self._form or self._form[0] is not self.rules.shelf:
            self._form = self.rules.shelf, form_of(self.rules.shelf)
        return self._form[1]

    def listing(self) -> list[dict[str, Any]]:
        """The latest games, newest first. It holds every seat's link, so it is for the host alone."""
        found = []
        for path in [*filter(game_number, reversed(saved_files(self.folder)))][: limits.LISTED_GAMES]:
            try:
                found.append(self.summary(self._saved(path)))
            except (InputError, OSError) as error:
                found.append({"number": game_number(path), "status": str(error), "seats": [], "notes": []})
        return found

    def summary(self, saved: SavedGame) -> dict[str, Any]:
        opening, names = saved.opening, [each.name for each in saved.opening.seats]
        rules = [opening.variant, *(f"{key} {value}" for key, value in opening.settings.items())]
        return {
            "number": game_number(saved.path),
            "started": opening.started,
            "rules": ", ".join(rules + ["under earlier rules"] * self._is_outdated(saved)),
            "status": outcome_text(saved.result, names) if saved.result else "Under way",
            "over": bool(saved.result),
            "seats": [
                {
                    "name": each.name,
                    "deck": each.deck,
                    "link": not each.bot and self.keyring.link(saved, seat),
                }
                for seat, each in enumerate(opening.seats)
            ],
            # A note may speak of its writer's hand, and the host may be playing.
            "notes": [
                {"by": names[each.seat], "moment": each.moment, "text": each.text}
                for each in (saved.notes if saved.result else ())
            ],
        }

    def _is_outdated(self, saved: SavedGame) -> bool:
        live = self.rules.shelf.variants.get(saved.opening.variant)
        return not live or live.edition != saved.opening.edition

    def _saved(self, path: Path) -> SavedGame:
        if table := self.tables.get(game_number(path)):
            return table.saved
        stamp = (facts := path.stat()).st_mtime_ns, facts.st_size
        if self._closed.get(path, (None,))[0] != stamp:
            self._closed[path] = stamp, read_game(path)
        if len(self._closed) > 2 * limits.LISTED_GAMES:
            del self._closed[next(each for each in self._closed if each != path)]
        return self._closed[path][1]

    def _make_room(self) -> None:
        """A table that nobody is at can be closed, since its file holds all of it."""
        if len(self.tables) >= limits.OPEN_GAMES:
            idle = [n for n, each in self.tables.items() if not each.watchers and each not in self._rematches]
            if not idle:
                raise mistake(f"{limits.OPEN_GAMES} games are open, which is the limit; close one first")
            self.tables.pop(idle[0]).close()
