"""A series: the games that one question asks for, shared out between the replicates in legs."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence

from attrs import Factory, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena, Pair, Sides
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.memo import remembered
from tcgkit.bots import Bot
from tcgkit.engine import Game
from tcgkit.runner import Run, simulate
from tcgkit.runner.driver import Detail
from tcgkit.runner.line_ups import for_each_member
from tcgkit.runner.seeds import derive
from tcgkit.runner.trunks import Checkpoint, is_reached, playing_as, training_share

LONGEST_LEG, LONGEST_DETAILED_LEG = 200_000, 40_000
"""Games that are held in memory at once."""
_TRAINED_TOGETHER = 5


@frozen
class Leg:
    """Some games by one replicate's bots. `start` is how many games of the series come before them."""

    replicate: int
    start: int
    games: int


@frozen(eq=False)
class Series:
    """The same purpose gives the same deals, in any arena of the same name, and any other fresh ones.

    The legs go on through one rotation of the pairs, so together they weigh them as a single run would. A
    series that adds to another has its `start` where that one stopped.
    """

    arena: Arena
    purpose: str
    games: int
    sides: Sequence[Sides] = Factory(lambda self: self.arena.sides(), takes_self=True)
    """The bots of each replicate."""
    pairs: Sequence[Pair] = Factory(lambda self: self.arena.pairs, takes_self=True)
    detail: Detail = False
    start: int = 0
    first_replicate: int = 0
    """The replicates before this one get no games."""
    bot_seed: int = 0
    """Any but 0 gives the same deals with other luck in the bots' own choices."""
    fewest_legs: int = 1
    """For figures that are known only by the leg."""
    kept: dict[object, Run] | None = None
    """Runs that are at hand, by their bots and leg. Those that are played go there too."""

    def legs(self) -> list[Leg]:
        """All the games, in whole rounds but for the last."""
        replicates, size = range(self.first_replicate, len(self.sides)), self.arena.players
        rounds, count = math.ceil(self.games / size), len(replicates)
        ends = [min(self.games, size * math.ceil(rounds * index / count)) for index in range(count + 1)]
        longest = (LONGEST_DETAILED_LEG if self.detail else LONGEST_LEG) // size * size
        longest = min(longest, size * math.ceil(rounds / self.fewest_legs)) or size
        return [
            Leg(replicate, self.start + start, min(longest, stop - start))
            for replicate, first, stop in zip(replicates, ends, ends[1:], strict=False)
            for start in range(first, stop, longest)
        ]

    def play(self, leg: Leg) -> Run:
        if self.kept is None:
            return self._play(leg)
        if (key := (repr(self.sides[leg.replicate]), leg)) not in self.kept:
            self.kept[key] = self._play(leg)
        return self.kept[key]

    def _play(self, leg: Leg) -> Run:
        arena, plan, turn = self.arena, self.arena.plan, leg.start // self.arena.players % len(self.pairs)
        run = simulate(
            arena.ruleset,
            leg.games,
            seed=derive(plan.seed, arena.name, self.purpose, leg.start),
            bots=self._bots(leg),
            matchups=[*self.pairs[turn:], *self.pairs[:turn]],
            detail=self.detail,
            bot_seed=self.bot_seed,
            workers=plan.workers,
            scheduler=plan.scheduler,
            cache=plan.cached,
            progress=False,
        )
        arena.counts.update(games=len(run), errors=run.summary()["errors"])
        return run

    def runs(self) -> list[Run]:
        """Every leg's run, for those who need the games themselves."""
        return [self.play(leg) for leg in progress.each(self.legs())]

    def measure(self) -> Measurements:
        found = Measurements()
        for leg in progress.each(self.legs()):
            found.add(self._measured(leg), leg.replicate)
        return found

    def less(self, baseline: "Series") -> Measurements:
        """The differences from a series of the same purpose and length, deal by deal."""
        found = Measurements()
        for leg, [batch] in baseline.changes([self]):
            found.add(batch, leg.replicate)
        return found

    def changes(self, others: Sequence["Series"]) -> Iterator[tuple[Leg, list[Measurements]]]:
        """Leg by leg, how each of the others differs from this series."""
        for leg in progress.each(self.legs()):
            own = functools.cache(functools.partial(self.play, leg))
            yield leg, [each._measured(leg, self, own) for each in progress.each(others, 1)]

    def _bots(self, leg: Leg) -> list[Bot]:
        """A leg's bots. Those of the next few replicates train alongside them."""
        arena, ahead = self.arena, self.sides[leg.replicate : leg.replicate + _TRAINED_TOGETHER]
        own, *later = ([each.checkpoint for each in sides if each.checkpoint] for sides in ahead)
        wanted = list(dict.fromkeys([*own, *(x for each in later for x in each if not is_reached(x))]))
        with progress.stage("", training_share(wanted, leg.games)):
            bots = arena.plan.bots_at(wanted)
        learned = dict[Checkpoint | None, Bot](zip(wanted, bots, strict=True))
        game = Game(arena.ruleset, arena.loadouts)
        return [
            playing_as(each.spec, game, learned.get(each.checkpoint)).without(*each.without)
            for each in for_each_member(arena.ruleset, ahead[0]) or ()
        ]

    def _measured(
        self, leg: Leg, baseline: "Series | None" = None, played: Callable[[], Run] | None = None
    ) -> Measurements:
        def work() -> object:
            with progress.stage("", 0.5 if played else 0):
                base = played and played()
            run = self.play(leg)
            return (Measurements.of_pair(run, base) if base else Measurements.of_run(run)).to_data()

        sides = [self] if baseline is None else [self, baseline]
        what = leg, [(x.purpose, x.sides[leg.replicate], x.detail, x.bot_seed, x._pairs_text) for x in sides]
        return Measurements.from_data(remembered(what, [x.arena for x in sides], work))

    @functools.cached_property
    def _pairs_text(self) -> str:
        loadouts = {each.name: each for pair in self.pairs for each in pair}
        return repr((loadouts, [[x.name for x in each] for each in self.pairs]))
