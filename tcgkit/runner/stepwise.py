"""A game for people, which stops wherever a scenario would: at steps, chance and lone options too.

Chance is drawn here, so that the game can be written as a scenario. Where it stops doesn't depend on whether
a player has something to respond with, so the table can show a seat the same stops whatever the others hold.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from tcgkit.engine import Game, State
from tcgkit.engine.layout import LARGEST, player_of
from tcgkit.ruleset.problems import mistake

LARGEST_SEED = LARGEST
"""A scenario can hold no larger one."""


def is_decision(state: State) -> bool:
    return state.player is not None and state.option_count > 1


class StepwiseGame:
    """`loadouts` are places in `game.loadouts`, by seat.

    A *round* is the stops of one simultaneous choice, or else a single stop.
    """

    def __init__(self, game: Game, seed: int, loadouts: Sequence[int]) -> None:
        if not 0 <= seed <= LARGEST_SEED:
            raise mistake(f"a seed is from 0 to {LARGEST_SEED}")
        self.state = State(game, log=True)
        self.state.memory.go_stepwise()
        self.state.deal(seed, 0, loadouts)
        self._chance = random.Random(seed)
        self.decisions = [0] * game.player_count
        """How many each seat has made."""
        self._begin_round()

    def take(self, index: int) -> None:
        """Go on to the next stop."""
        state = self.state
        if state.player is not None and is_decision(state):
            self.decisions[state.player] += 1
            goes_on = state.memory.stays_in_round(state.apply, index)
        else:
            self.round_has_chance |= state.player is None
            goes_on = state.memory.stays_in_round(partial(state.call, "resume"), index)
        if not goes_on:
            self._begin_round()

    def formality(self) -> int:
        """The option at a stop where nobody decides. This draws any chance, so ask once."""
        count = self.state.option_count
        return int(self._chance.random() * count) if count > 1 else 0

    def formalities(self) -> Iterator[int]:
        """Go on to a decision or the end, giving each option before it is taken."""
        while not self.state.over and not is_decision(self.state):
            yield (index := self.formality())
            self.take(index)

    def skip_formalities(self) -> None:
        for _ in self.formalities():
            pass

    def follow(self, choices: Iterable[int]) -> Iterator[int | None]:
        """Make these decisions, giving the option at each stop before it is taken, and last None."""
        for number, index in enumerate(choices, 1):
            yield from self.formalities()
            if not 0 <= index < self.state.option_count:
                raise mistake(f"decision {number} is not one that this game offers")
            yield index
            self.take(index)
        yield from self.formalities()
        yield None

    def asked(self, seat: int, answers: Sequence[int] = ()) -> State | None:
        """The state in which a seat next decides in this round, once it has given these answers.

        The engine takes the plans of a simultaneous choice one after another, but none can depend on another.
        So a copy in which the earlier seats pick anything asks a later one just what it will be asked. Only
        a lot that is drawn in its own plan has to wait.
        """
        if self.state.player == seat and is_decision(self.state) and not answers:
            return self.state
        if self.state.over or not self.state.memory.planning:
            return None
        ahead, waiting = self.state.copy(), list(answers)
        ahead.memory.logging = False
        while not ahead.over:
            index = 0
            if ahead.player != seat and ahead.memory.planned & player_of(seat):
                break
            if ahead.player == seat and is_decision(ahead):
                if not waiting:
                    return ahead
                index = waiting.pop(0)
            if not ahead.memory.stays_in_round(partial(ahead.call, "resume"), index):
                break
        return None

    def _begin_round(self) -> None:
        self.decisions_before_round = sum(self.decisions)
        self.events_before_round = len(self.state.events)
        self.round_has_chance = False
