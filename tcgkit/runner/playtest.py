"""A person's game against a bot, with hints and undo."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tcgkit.bots import Bot, make_bot
from tcgkit.engine import Game, Option, State
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.stepwise import StepwiseGame, is_decision


class Playtest:
    """The person has `seat`, and the bot every other. `state` always waits for the person, or is over.

    The first of `decks` is the person's. The rest go round the table from their left, as often as needed.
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
        rules = load(ruleset, settings)
        if seat not in range(count := rules.player_count):
            raise mistake(f"a seat is from 0 to {count - 1}, since this game is for {count}")
        if decks and len(decks) > count:
            raise mistake("name one deck for every player, or yours and then the bots'")
        self.seat, self.seed, self.effort, self.settings = seat, seed, effort, dict(settings or {})
        self.game = Game(rules, decks)
        names = list(decks or (each.name for each in self.game.loadouts))
        theirs = range(1, len(names)) or range(1)
        from_mine = [0, *(theirs[place % len(theirs)] for place in range(count - 1))]
        self._loadouts = [from_mine[(each - seat) % count] for each in range(count)]
        self.named_decks = tuple(decks or ())
        self.decks = tuple(names[place] for place in self._loadouts)
        """By seat."""
        self.choices = list(choices)
        """Every player's decisions so far."""
        self._catch_up()
        self.bot = make_bot(self.game, bot, effort=effort)
        self._play_on()

    @property
    def state(self) -> State:
        return self._play.state

    def choose(self, option: Option | int) -> None:
        """Take an option, and let the bot play until the person is asked again."""
        self._take(option.index if isinstance(option, Option) else option)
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
        play = StepwiseGame(self.game, self.seed, self._loadouts)
        return ((play.state, index) for index in play.follow(self.choices))

    def states(self) -> Iterator[State]:
        """The state at each decision so far, and the present one."""
        return (state for state, index in self.stops() if index is None or is_decision(state))

    @functools.cached_property
    def _adviser(self) -> Bot:
        return make_bot(self.game, "learned", effort=self.effort) if self.bot.name == "random" else self.bot

    def _catch_up(self) -> None:
        self._play = StepwiseGame(self.game, self.seed, self._loadouts)
        for _ in self._play.follow(self.choices):
            pass

    def _play_on(self) -> None:
        while not self.state.over and self.state.player != self.seat:
            self._take(self.bot.choose(self.state, self._bot_seed()))

    def _take(self, index: int) -> None:
        if not 0 <= index < self.state.option_count:
            raise ValueError("the game is over" if self.state.over else f"there is no option {index}")
        self._play.take(index)
        self.choices.append(index)
        self._play.skip_formalities()

    def _bot_seed(self) -> int:
        return self.seed << 24 | len(self.choices)
