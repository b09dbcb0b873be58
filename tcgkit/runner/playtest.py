"""A person's game against a bot, with hints and undo."""

import functools
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tcgkit.bots import Bot, make_bot
from tcgkit.engine import Game, Option, State
from tcgkit.engine.layout import LARGEST
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import mistake

LARGEST_SEED = LARGEST
"""A scenario can hold no larger one."""


def is_decision(state: State) -> bool:
    return state.player is not None and state.option_count > 1


class Playtest:
    """The person has `seat` and the first of `decks`. `state` always waits for them, or is over.

    The game stops wherever a scenario would, and chance is drawn here, so that it can be written as one.
    """

    def __init__(
        self,
        ruleset: Ruleset | str | Path,
        bot: Any = "learned",
        *,
        seat: int = 0,
        seed: int = 0,
        decks: Sequence[str] | None = None,
        settings: Mapping[str, Any] | None = None,
        effort: float = 1.0,
        choices: Sequence[int] = (),
    ) -> None:
        if seat not in (0, 1) or not 0 <= seed <= LARGEST_SEED:
            raise mistake(f"a seat is 0 or 1, and a seed is from 0 to {LARGEST_SEED}")
        if decks and len(decks) > 2:
            raise mistake("name one deck for both players, or yours and then the bot's")
        self.seat, self.seed, self.effort, self.settings = seat, seed, effort, dict(settings or {})
        self.game = Game(load(ruleset, settings), decks)
        names = list(decks or (each.name for each in self.game.loadouts))
        mine, theirs = 0, min(1, len(names) - 1)
        self._loadouts = (theirs, mine) if seat else (mine, theirs)
        self.named_decks = tuple(decks or ())
        self.decks = tuple(names[place] for place in self._loadouts)
        """By seat."""
        self.bot = make_bot(self.game, bot, effort=effort)
        self.choices = list(choices)
        """Both players' decisions so far."""
        self._catch_up()

    def choose(self, option: Option | int) -> None:
        """Take an option, and let the bot play until the person is asked again."""
        index = option.index if isinstance(option, Option) else option
        self.state.apply(index)
        self.choices.append(index)
        self._play_on()

    def undo(self) -> bool:
        """Go back to the person's last decision, if there was one. Cards and chance will fall as before."""
        deciders = [state.player for state in self.states()][: len(self.choices)]
        own = [place for place, seat in enumerate(deciders) if seat == self.seat]
        if own:
            del self.choices[own[-1] :]
            self._catch_up()
        return bool(own)

    def hint(self) -> tuple[Option, float | None]:
        """What a bot would pick in the person's place, and its estimate of their chance to win."""
        index = self._adviser.choose(self.state, self._bot_seed())
        return self.state.option(index), self._adviser.win_probability(self.state, self.seat)

    def stops(self) -> Iterator[tuple[State, int | None]]:
        """The game again from the deal: each stop with the option taken there, and last the present.

        It is one state that moves on, so copy what you keep.
        """
        state, chance = self._deal()
        for index in self.choices:
            yield from _formalities(state, chance)
            yield state, index
            state.apply(index)
        yield from _formalities(state, chance)
        yield state, None

    def states(self) -> Iterator[State]:
        """The state at each decision so far, and the present one."""
        return (state for state, index in self.stops() if index is None or is_decision(state))

    @functools.cached_property
    def _adviser(self) -> Bot:
        return make_bot(self.game, "learned", effort=self.effort) if self.bot.name == "random" else self.bot

    def _deal(self) -> tuple[State, random.Random]:
        state = State(self.game, log=True)
        state.memory.go_stepwise()
        state.deal(self.seed, 0, self._loadouts)
        return state, random.Random(self.seed)

    def _catch_up(self) -> None:
        self.state, self._chance = self._deal()
        for number, index in enumerate(self.choices, 1):
            self._skip_formalities()
            if not 0 <= index < self.state.option_count:
                raise mistake(f"decision {number} is not one that this game offers")
            self.state.apply(index)
        self._play_on()

    def _play_on(self) -> None:
        self._skip_formalities()
        while not self.state.over and self.state.player != self.seat:
            index = self.bot.choose(self.state, self._bot_seed())
            self.state.apply(index)
            self.choices.append(index)
            self._skip_formalities()

    def _skip_formalities(self) -> None:
        for _ in _formalities(self.state, self._chance):
            pass

    def _bot_seed(self) -> int:
        return self.seed << 24 | len(self.choices)


def _formalities(state: State, chance: random.Random) -> Iterator[tuple[State, int]]:
    """Go through starts of steps, chance and lone options, up to a decision or the end."""
    while not state.over and not is_decision(state):
        index = int(chance.random() * state.option_count) if state.option_count > 1 else 0
        yield state, index
        state.call("resume", index)
