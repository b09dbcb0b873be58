"""An arena: some loadouts of a ruleset, who meets whom, and the bots that have trained on them."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, evolve, frozen

from tcgkit.arena.plans import Plan
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.runner import Run
from tcgkit.runner.schedule import pair_up, rotation, sides_differ
from tcgkit.runner.settling import headline_drifts
from tcgkit.runner.trunks import Checkpoint, Trunk, trains
from tcgkit.stats.drift import Move
from tcgkit.stats.metrics import DECK, MATCHUP, SCORES, metric_names
from tcgkit.stats.sums import Key

Pair = tuple[Loadout, Loadout]


@frozen
class Entrant:
    """The bot of one side: what the user asked for, where its training stopped, and what it is forbidden."""

    spec: Any
    checkpoint: Checkpoint | None = None
    without: tuple[str, ...] = ()


Sides = tuple[Entrant, Entrant]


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
        loadouts, pairs = pair_up(ruleset, plan.decks, matchups, rotation)
        trunk = Trunk(ruleset, loadouts, plan.training_seed, plan.effort).grown(plan.budget.least)
        met = tuple((loadouts[a], loadouts[b]) for a, b in pairs)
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
        seated = tuple((places[x.name], places[y.name]) for a, b in pairs for x, y in ((a, b), (b, a)))
        trunk = self.trunk and evolve(self.trunk, loadouts=tuple(loadouts), pairings=seated, work=0)
        met = tuple(pairs or ((loadouts[a], loadouts[b]) for a, b in rotation(len(loadouts))))
        grown = trunk and trunk.grown(plan.budget.least)
        return Arena(plan, self.ruleset, tuple(loadouts), met, grown, name, counts=self.counts)

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.loadouts]

    @property
    def metrics(self) -> list[str]:
        """The metrics that games between these loadouts and bots have."""
        met = {each.name for a, b in self.pairs if a.name != b.name for each in (a, b)}
        has = {
            "a_score": sides_differ(self.plan.bots, [(a.name, b.name) for a, b in self.pairs]),
            "matchup_spread": len(met) > 1,
            "deck_spread": len(met) > 2,
        }
        return [name for name in metric_names(self.ruleset) if has.get(name, True)]

    @property
    def has_settled(self) -> bool:
        """Whether every score had. If not, the bots were still finding plans."""
        drifts = headline_drifts(self.moves)
        return all(drift.settled for key, drift in drifts.items() if key[0] in (*SCORES, DECK, MATCHUP))

    def mirrors(self) -> list[Pair]:
        return [(each, each) for each in self.loadouts]

    def rivals(self, name: str) -> list[Loadout]:
        """Whom a loadout meets: the others, or itself if there are none."""
        met = [b if a.name == name else a for a, b in self.pairs if name in (a.name, b.name)]
        return list({each.name: each for each in met if each.name != name}.values()) or met[:1]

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
        """The plan's bots or others, in each replicate or `at` other checkpoints. One plays both sides."""
        one, other = (specs or self.plan.bots)[0], (specs or self.plan.bots)[-1]
        return [
            (Entrant(one, each if trains(one) else None), Entrant(other, each if trains(other) else None))
            for each in at or self.replicates
        ]
