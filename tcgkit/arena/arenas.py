"""An arena: some loadouts of a ruleset, who meets whom, and the bots that have trained on them."""

import functools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, evolve, frozen

from tcgkit.arena.plans import Plan
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.runner import Run
from tcgkit.runner.line_ups import for_each_member, rotation, seatings, sides_differ
from tcgkit.runner.match import member_bots
from tcgkit.runner.schedule import line_up
from tcgkit.runner.settling import headline_drifts
from tcgkit.runner.trunks import Checkpoint, Trunk, trains
from tcgkit.stats.drift import Move
from tcgkit.stats.metrics import DECK, MATCHUP, SCORES, metric_names
from tcgkit.stats.sums import Key

Pair = tuple[Loadout, ...]
"""A line-up: each member's loadout, from A's. Two, at a larger table, are side A's and everyone else's."""


@frozen
class Entrant:
    """The bot of one side: what the user asked for, where its training stopped, and what it is forbidden."""

    spec: Any
    checkpoint: Checkpoint | None = None
    without: tuple[str, ...] = ()


Sides = tuple[Entrant, ...]
"""The bots of a line-up, given as its loadouts are."""


@frozen(eq=False, slots=False)
class Arena:
    """Without a `trunk`, no bot trains. Once it has settled, `moves` has what its last doubling did.

    `counts` has the `games` played so far and their `errors`, in this arena and all that are made from it.
    """

    plan: Plan
    ruleset: Ruleset
    loadouts: tuple[Loadout, ...]
    pairs: tuple[Pair, ...]
    trunk: Trunk | None
    name: str = ""
    moves: Mapping[Key, Move] = Factory(dict)
    counts: Counter[str] = Factory(Counter)
    probed: dict[object, Run] = Factory(dict)
    """The games at each checkpoint, which the next doubling is measured against."""

    @staticmethod
    def of(plan: Plan, ruleset: Ruleset, matchups: Sequence[Pair] | None = None) -> "Arena":
        """The arena of the plan's decks, which meet as they do in `simulate`, with the least training."""
        member_bots(ruleset, plan.bots)
        loadouts, pairs = line_up(ruleset, plan.decks, matchups, rotation)
        trunk = Trunk(ruleset, loadouts, plan.training_seed, plan.effort).grown(plan.budget.least)
        met = tuple(tuple(loadouts[place] for place in each) for each in pairs)
        return Arena(plan, ruleset, loadouts, met, trunk if plan.trained else None)

    def under(self, ruleset: Ruleset) -> "Arena":
        """The same under other rules. Its bots start from this arena's, and have its last doubling anew.

        So both have trained for equally long and from the same seeds, and the same rules give the same bots.
        """
        other = Arena.of(self.plan, ruleset)
        if not self.trunk or not self.trunk.end:
            return other
        shared = evolve(self.trunk, work=self.trunk.work / 2, end=self.trunk.end.start)
        return evolve(other, trunk=evolve(shared, ruleset=ruleset, loadouts=other.loadouts).doubled())

    def hosting(
        self, plan: Plan, name: str, loadouts: Sequence[Loadout], pairs: Sequence[Pair] = ()
    ) -> "Arena":
        """An arena of other loadouts, whose bots go on from this one's. By default, all meet all."""
        places = {each.name: place for place, each in enumerate(loadouts)}
        met, orders = (
            [for_each_member(self.ruleset, each) or () for each in pairs],
            seatings(self.ruleset.sides),
        )
        seated = tuple(
            tuple(places[each[member].name] for member in members)
            for number, each in enumerate(met)
            for members in orders[number % len(orders)]
        )
        trunk = self.trunk and evolve(self.trunk, loadouts=tuple(loadouts), pairings=seated, work=0)
        met = met or [tuple(loadouts[x] for x in each) for each in rotation(len(loadouts), self.players)]
        grown = trunk and trunk.grown(plan.budget.least)
        return Arena(plan, self.ruleset, tuple(loadouts), tuple(met), grown, name, counts=self.counts)

    @property
    def players(self) -> int:
        return self.ruleset.player_count

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.loadouts]

    @property
    def metrics(self) -> list[str]:
        """The metrics that games between these loadouts and bots have."""
        named, is_together = [tuple(x.name for x in each) for each in self.pairs], self.ruleset.cooperative
        met = {name for each in named if is_together or len(set(each)) > 1 for name in each}
        has = {
            "a_score": sides_differ(self.plan.bots, named),
            "matchup_spread": len(met) > 1,
            "deck_spread": len(met) > (1 if is_together else 2),
        }
        return [name for name in metric_names(self.ruleset) if has.get(name, True)]

    @property
    def has_settled(self) -> bool:
        """Whether every score had. If not, the bots were still finding plans."""
        drifts = headline_drifts(self.moves)
        return all(drift.settled for key, drift in drifts.items() if key[0] in (*SCORES, DECK, MATCHUP))

    def mirrors(self) -> list[Pair]:
        return [(each,) * self.players for each in self.loadouts]

    def rivals(self, name: str) -> list[Loadout]:
        """Whom a loadout meets: the others, or itself if there are none."""
        met = [loadout for each in self.pairs if any(x.name == name for x in each) for loadout in each]
        return list({each.name: each for each in met if each.name != name}.values()) or met[:1]

    def whole_rounds(self, games: float, pairs: int = 1) -> int:
        """About so many games: the same number for each of so many line-ups, if each can have some."""
        size = self.players * pairs if self.players * pairs <= games else self.players
        return size * max(1, math.ceil(games / size))

    @functools.cached_property
    def replicates(self) -> list[Checkpoint | None]:
        """Where each replicate's training stops. A lone one is the trunk's end."""
        if not self.trunk or self.plan.replicates == 1:
            return [self.trunk.end if self.trunk else None]
        return [self.trunk.branch(number, self.plan.budget.branch) for number in range(self.plan.replicates)]

    @property
    def halfway(self) -> Checkpoint | None:
        """The checkpoint before the last doubling."""
        return self.trunk.end.start if self.trunk and self.trunk.end else None

    def sides(self, specs: Sequence[Any] = (), at: Sequence[Checkpoint | None] = ()) -> list[Sides]:
        """The plan's bots or others, in each replicate or `at` other checkpoints. One plays every seat."""
        given = [*specs] * 2 if len(specs) == 1 else specs or self.plan.bots
        return [
            tuple(Entrant(x, each if trains(x) else None) for x in given) for each in at or self.replicates
        ]
