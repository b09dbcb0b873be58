"""One open game: it plays on by itself where it can, and does what the people at it ask.

Everything here runs on the server's one loop. Only a bot's thinking happens elsewhere, on a copy.
"""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Callable

from attrs import define, frozen

from tcgkit.bots import Bot
from tcgkit.engine import State
from tcgkit.ruleset import InputError
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.saved_games import PASSING, PERSON, Happening, Note, SavedGame, TakeBack
from tcgkit.table import limits
from tcgkit.table.autoplay import Autoplay, Stretch, can_pass_on
from tcgkit.table.background import in_background
from tcgkit.table.kits import BOT_NAMES, LEARNED, RANDOM, Kit
from tcgkit.table.sittings import Sitting

_STALE = "That was for an earlier moment of the game, so nothing was done."
_SILENT_WAIT = 0.5  # seconds that a bot may take to be ready, before the table says why it waits


@frozen
class Hint:
    """For the `question` of this serial. `chance` is in percent."""

    question: str
    option: int
    chance: int | None


@define
class UndoRequest:
    asker: int
    waits_for: list[int]


class OpenTable:
    """A server's tables pass one `baton` at every stop, so that a click waits for one of them at most."""

    def __init__(self, saved: SavedGame, kit: Kit, baton: asyncio.Lock) -> None:
        self._baton = baton
        self.saved, self.kit, self.seats = saved, kit, saved.opening.seats
        if any(each.bot not in ("", *BOT_NAMES) for each in self.seats):
            raise mistake("this saved game names a bot that the table doesn't have")
        self.sitting = Sitting(saved, kit.game)
        self.watchers: list[Callable[[bool], None]] = []
        """Called at every stop, and with True when something has changed between stops."""
        self.windows = Counter[int]()
        """How many are open at each seat."""
        self.autoplay: dict[int, Autoplay] = {}
        self.hints: dict[int, Hint] = {}
        self.undo_request: UndoRequest | None = None
        self.notice = ""
        self._is_ready = False
        self._playing: asyncio.Task[None] | None = None

    def question(self, seat: int) -> State | None:
        """The state in which a seat's person is to decide now."""
        return self.sitting.asked(seat) if self._is_ready and seat not in self.autoplay else None

    def wake(self) -> None:
        """Play on as far as the game goes without a person."""
        if not self.is_busy:
            self._playing = asyncio.create_task(self._play_on())

    @property
    def is_busy(self) -> bool:
        return self._playing is not None and not self._playing.done()

    def close(self) -> None:
        """Stop playing on. A bot's answer that is still to come is dropped."""
        if self._playing:
            self._playing.cancel()
        self._playing = None

    def choose(self, seat: int, question: str, option: int) -> None:
        asked = self._current(seat, question)
        if not 0 <= option < asked.option_count:
            raise mistake("There is no such option.")
        hinted = seat in self.hints and self.hints[seat].question == question
        self.sitting.answer(asked, option, PERSON, hinted=hinted)
        self.undo_request = None
        self._changed()

    def pass_on(self, seat: int, question: str) -> None:
        asked = self._current(seat, question)
        if not can_pass_on(asked):
            raise mistake("You can't pass here.")
        passing = Autoplay("passing", seat, asked.turn, asked.memory.step)
        self.sitting.answer(asked, 0, PERSON)
        self.autoplay[seat], self.undo_request = passing, None
        self._changed()

    def delegate(self, seat: int, stretch: Stretch) -> None:
        state = self.sitting.state
        if state.over:
            raise mistake("The game is over.")
        self.autoplay[seat] = Autoplay(stretch, seat, state.turn, state.memory.step)
        self._changed()

    def resume(self, seat: int) -> None:
        if self.autoplay.pop(seat, None):
            self.close()
            self._changed()

    async def hint(self, seat: int, question: str) -> None:
        asked = self._current(seat, question).copy()
        # The deal's seed and the number of all moves are secrets, so neither may sway the answer.
        seed, bot = self.sitting.answers(seat), await self.kit.bot(self._adviser())
        option, chance = await in_background(
            lambda: (bot.choose(asked, seed), bot.win_probability(asked, seat))
        )
        self.hints[seat] = Hint(question, option, round(100 * chance) if math.isfinite(chance) else None)
        self.show()

    def ask_to_undo(self, seat: int, after: str) -> None:
        if not self.sitting.can_undo(seat):
            raise mistake("You have no move to take back.")
        if after != self.sitting.serial(seat):
            raise mistake(_STALE)
        if self.undo_request:
            raise mistake("A request to undo is waiting for an answer already.")
        take_back, is_private = self.sitting.plan_undo(seat)
        gone = {each for each, autoplay in self.autoplay.items() if autoplay.stretch == "game"}
        others = [n for n, each in enumerate(self.seats) if not each.bot and n not in (seat, *gone)]
        if others and not is_private:
            self.undo_request = UndoRequest(seat, others)
            self.show()
        else:
            self._undo(take_back)

    def consent(self, seat: int, agrees: bool) -> None:
        request = self.undo_request
        if not request or (agrees and seat not in request.waits_for):
            raise mistake("No request to undo is waiting for you.")
        if agrees and request.waits_for == [seat]:
            self._undo(self.sitting.plan_undo(request.asker)[0])
            return
        if agrees:
            request.waits_for.remove(seat)
        else:
            self.undo_request = None
        self.show()

    def note(self, seat: int, text: str, moment: str) -> None:
        if not 0 < len(text.strip()) <= limits.NOTE_LENGTH:
            raise mistake(f"A note has from 1 to {limits.NOTE_LENGTH} characters.")
        if len(self.saved.notes) >= limits.NOTES_A_GAME:
            raise mistake(f"A game holds at most {limits.NOTES_A_GAME} notes.")
        self.saved.write(Happening(note=Note(seat, text.strip(), moment, len(self.saved.moves))))

    def show(self, *, is_stop: bool = False) -> None:
        state = self.sitting.state
        for seat, autoplay in list(self.autoplay.items()):
            asked = self.sitting.asked(seat)
            if autoplay.has_lapsed(state) or (asked and not autoplay.covers(asked, self.sitting.actor)):
                del self.autoplay[seat]
        for watcher in list(self.watchers):
            watcher(not is_stop)

    def _current(self, seat: int, question: str) -> State:
        asked = self.question(seat)
        if question != self.sitting.serial(seat):
            raise mistake(_STALE)
        if not asked:
            raise mistake("It isn't your move.")
        return asked

    def _changed(self) -> None:
        self.show()
        self.wake()

    def _undo(self, take_back: TakeBack) -> None:
        self.sitting.undo(take_back)
        self.close()
        self.undo_request = None
        for seat in take_back.seats:
            if seat in self.autoplay and self.autoplay[seat].stretch != "game":
                del self.autoplay[seat]
        self._changed()

    def _adviser(self) -> str:
        """The strongest bot at the table, and at least one that has learned the game."""
        return next((each.bot for each in self.seats if each.bot not in ("", RANDOM, LEARNED)), LEARNED)

    async def _play_on(self) -> None:
        try:
            if self.notice:
                self._tell("")
            # Waiting for a bot only when it has a choice would tell that it has one.
            for name in {each.bot for each in self.seats if each.bot}:
                await self._bot(name)
            self._is_ready = True
            self.show(is_stop=True)
            while self.sitting.go_on() or await self._play_for_somebody():
                self.show(is_stop=True)
                async with self._baton:
                    await asyncio.sleep(0)
        except InputError as error:
            self._tell(f"The game can't go on: {error}. Reload the page to try again.")
        except Exception:
            logging.getLogger(__name__).exception("A game stopped")
            self._tell("The game can't go on: tcgkit has failed, and printed why.")

    async def _play_for_somebody(self) -> bool:
        state, seat = self.sitting.state, self.sitting.state.player
        if state.over or seat is None:
            return False
        autoplay = self.autoplay.get(seat)
        if autoplay and autoplay.stretch == "passing":
            self.sitting.answer(state, 0, PASSING)
        elif name := self.seats[seat].bot or (autoplay and self._adviser()):
            bot, position = await self._bot(name), state.copy()
            seed = (self.saved.opening.seed << 24 | self.sitting.answers(seat)) << 3 | seat
            self.sitting.answer(state, await in_background(lambda: bot.choose(position, seed)), name)
        else:
            return False
        return True

    async def _bot(self, name: str) -> Bot:
        if not self.kit.has_ready(name):
            try:
                await asyncio.wait_for(self.kit.bot(name), _SILENT_WAIT)
            except TimeoutError:
                self._tell("The bot is learning these rules, which can take a minute. It does so only once.")
                await self.kit.bot(name)
                self._tell("")
        return await self.kit.bot(name)

    def _tell(self, notice: str) -> None:
        self.notice = notice
        self.show()
