"""A trained bot in people's places: how often it would do as they did, and where it would gain by not.

It sees only what the person saw. A move is priced by playing on from it, and from the bot's own move, in
worlds that the person couldn't have told from theirs.
"""

import math
import random
from collections import Counter, defaultdict

from attrs import Factory, define, evolve, frozen

from tcgkit.bots import Bot, agents
from tcgkit.bots.native.machine import address_of
from tcgkit.engine import Game, State, narration
from tcgkit.engine.layout import player_of
from tcgkit.runner.saved_games import PERSON, SavedGame, SavedMove
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.sums import mean

MOST_SHOWN = 8
_PICKS = 12  # that the bot makes in each position, since it mixes its play
_FIRST_WORLDS, _FINALISTS = 12, 12
_LONGEST_LOOK = 2_000  # stops of the game


@frozen
class Disagreement:
    """`gain` is what the bot's move is worth beyond the person's, in score or in the game's payoff."""

    saved: SavedGame
    decision: int
    player: str
    moment: str
    played: str
    preferred: str
    gain: Estimate


@frozen
class Habit:
    """Of the decisions at which an action was on offer, the share at which it was taken."""

    action: str
    people: Estimate
    bots: Estimate


@frozen
class _Doubt:
    found: Disagreement
    state: State
    options: tuple[int, int]  # the person's and the bot's


class _Onlooker:
    """A bot at work on the states of one game, which counts the stops that it has played through."""

    def __init__(self, bot: Bot, state: State) -> None:
        self.agent = evolve(bot, game=state.game).agent()
        self.stops = 0

    def pick(self, state: State, seed: int) -> int:
        return agents.decide_once(self.agent.address, address_of(state.cells), seed)

    def gain(self, state: State, options: tuple[int, int], seeds: range) -> Estimate:
        """Of the second option over the first."""
        gains = []
        for seed in seeds:
            world = state.resample(seed)
            world.memory.logging = False
            worse, better = (self._worth(world.copy(), option, seed) for option in options)
            gains += [better - worse] * math.isfinite(better - worse)
        return mean(gains) if state.game.ruleset.payoff else mean(gains).within(-1, 1)

    def _worth(self, world: State, option: int, seed: int) -> float:
        """The bot's estimate after a round of turns. It has none of a payoff, so that is played out."""
        seat, chance, game = world.player or 0, random.Random(seed), world.game
        horizon = math.inf if game.ruleset.payoff else world.turn + game.player_count
        for _ in range(_LONGEST_LOOK):
            world.call("resume", option)
            self.stops += 1
            if world.over or (world.turn >= horizon and world.player is not None):
                break
            count, lot = world.option_count, chance.getrandbits(60)
            option = 0 if count < 2 else lot % count if world.player is None else self.pick(world, lot)
        if result := world.result():
            return (result.payoffs or result.scores)[seat] if result.scores else math.nan
        if game.ruleset.payoff:
            return math.nan
        return agents.judge_once(self.agent.address, address_of(world.cells), player_of(seat))


@define
class SecondOpinions:
    """Hears games one by one. Moves are priced until `budget` stops of the game have been played for that."""

    bot: Bot
    budget: int
    moves: int = 0
    unpriced: int = 0
    _doubts: list[_Doubt] = Factory(list)
    _offers: dict[str, list[tuple[bool, float, int]]] = Factory(lambda: defaultdict(list))
    _games: int = 0

    def hear(self, saved: SavedGame, game: Game) -> None:
        onlooker, self._games = None, self._games + 1
        for number, (state, move) in enumerate(saved.walk(game), 1):
            if move and move.by == PERSON and not move.hinted and state.option_count > 1:
                onlooker = onlooker or _Onlooker(self.bot, state)
                self._consider(saved, number, state, move, onlooker)
        self.budget -= onlooker.stops if onlooker else 0

    def _consider(
        self, saved: SavedGame, number: int, state: State, move: SavedMove, onlooker: _Onlooker
    ) -> None:
        options, self.moves = state.options(), self.moves + 1
        own, picks = options[move.option], [options[onlooker.pick(state, seed)] for seed in range(_PICKS)]
        rules = state.game.ruleset
        for action in {each.action for each in options} & {*rules.actions, *rules.abilities}:
            share = sum(each.action == action for each in picks) / _PICKS
            self._offers[action].append((own.action == action, share, self._games))
        if any(each.text == own.text for each in picks):
            return
        if onlooker.stops >= self.budget:
            self.unpriced += 1
            return
        pair = own.index, Counter(each.index for each in picks).most_common(1)[0][0]
        gain = onlooker.gain(state, pair, range(_FIRST_WORLDS))
        if gain.estimate > 0:
            names = [each.name for each in saved.opening.seats]
            moment = f"Turn {state.turn}" if state.turn else "Set-up"
            labels = (narration.label(state, options[each], names) for each in pair)
            moment += f". {narration.question(state, names)}"
            found = Disagreement(saved, number, names[move.seat], moment, next(labels), next(labels), gain)
            self._doubts.append(_Doubt(found, state.copy(), pair))
            self._doubts.sort(key=lambda each: -each.found.gain.estimate)
            del self._doubts[_FINALISTS:]

    def disagreements(self, worlds: int) -> list[Disagreement]:
        """The costliest first. They are priced again in fresh worlds, as the first look chose the lucky."""
        seeds = range(_FIRST_WORLDS, _FIRST_WORLDS + worlds)
        priced = [
            evolve(x.found, gain=_Onlooker(self.bot, x.state).gain(x.state, x.options, seeds))
            for x in self._doubts
        ]
        return sorted((x for x in priced if x.gain.low > 0), key=lambda x: -x.gain.estimate)[:MOST_SHOWN]

    def habits(self) -> list[Habit]:
        """The widest gaps first. The decisions of one game count as one unit."""
        found = []
        for action, offers in sorted(self._offers.items()):
            taken, shares, games = zip(*offers, strict=True)
            found.append(Habit(action, mean(taken, games, rate=True), mean(shares, games, rate=True)))
        return sorted(found, key=lambda each: -abs(each.people.estimate - each.bots.estimate))
