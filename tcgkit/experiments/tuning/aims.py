"""What a tuning wants of a game as it stands: its problems mended, and the rest no worse."""

import math
from collections.abc import Sequence

from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena
from tcgkit.arena.formats import other_formats
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.standards import judged
from tcgkit.arena.tolerances import negligible, tolerances
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import Target
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import DECK
from tcgkit.stats.verdicts import CHANGED, PROBLEM, Band, judge

LENGTH = ("mean_turns",)
LEEWAY = 0.25
"""Where the ruleset sets no bounds, a patch may change the length of a game by this share."""
_FAR = 1.2  # tolerances


@frozen
class Aims:
    """`wanted` has the targets. `alike` are fine but of a kind with a problem, and `others` are the rest.

    `before` has the figures of the game as it stands.
    """

    loadouts: list[str]
    before: Levels
    wanted: list[Target]
    alike: list[Target]
    others: list[Target]
    changes: dict[str, float]
    """By name, the change that is not worth noting."""
    leeway: Target | None = None
    """That one of the others which keeps the game's length, where the ruleset doesn't bound it."""

    @staticmethod
    def of(arena: Arena, before: Levels, given: Sequence[Target] = ()) -> "Aims":
        """The given targets, or else what a report would find wrong.

        A figure that is far off and still moving with training gets no verdict in a report, but it is no less
        worth mending. So that counts too, if the luck of the deals can't explain it.
        """
        limits, keys, over_deals = tolerances(arena.ruleset), {each.key for each in given}, Measurements()
        over_deals.add(before.measured)
        readings = judged(arena, before.measured, limits)
        readings = [each for each in readings if each.judgement.figure.count and each.key not in keys]
        rough = ((each.key, each.judgement) for each in judged(arena, over_deals, limits))
        far = {key for key, x in rough if x.verdict == PROBLEM and x.band.size(x.figure.estimate) > _FAR}
        problems = [] if given else [x for x in readings if x.judgement.verdict == PROBLEM or x.key in far]
        sides = arena.ruleset.sides
        is_par_fixed = len(sides) > 1 and len(set(map(len, sides))) == 1
        topics = {each.topic for each in problems}
        wanted, alike, others = [*given], list[Target](), list[Target]()
        for each in readings:
            group = wanted if each in problems else alike if each.topic in topics else others
            target = _target(each.key, each.judgement.band)
            if each.key[0] == DECK and not is_par_fixed:
                target = evolve(target, band=Band.around(0, target.unit), is_lead=True)
            group.append(target)
        turns, leeway = before[LENGTH].estimate, None
        if turns > 0 and all(each.key != LENGTH for each in (*wanted, *others)):
            others.append(leeway := _target(LENGTH, Band.around(turns, LEEWAY * turns)))
        every = (*wanted, *alike, *others)
        changes = {x.name: negligible(limits, x.key, x.of(before).estimate) for x in every}
        return Aims(arena.names, before, wanted, alike, others, changes, leeway)

    @property
    def every(self) -> list[Target]:
        return [*self.wanted, *self.alike, *self.others]

    @property
    def kept(self) -> list[Target]:
        """The others, each with a band that also holds where it stands now."""
        stands = ((each, each.of(self.before)) for each in self.others)
        return [
            evolve(each, band=Band(min(each.band.low, now.low), max(each.band.high, now.high)))
            for each, now in stands
        ]

    @property
    def watched(self) -> list[Target]:
        """All that a patch must meet."""
        return [*self.wanted, *self.alike, *self.kept]

    def moved(self, after: Levels) -> tuple[list[Target], list[Target]]:
        """Those that came nearer the middle of their bands by more than luck, and those that strayed."""
        every = [each for each in self.every if each.of(self.before).count and each.of(after).count]
        if not every:
            return [], []
        bands = [Band.around(0, self.changes[each.name]) for each in every]
        verdicts = judge([self._straying(each, after) for each in every], bands, changes=True)
        clear = [(x, y.figure.estimate) for x, y in zip(every, verdicts, strict=True) if y.verdict == CHANGED]
        return [each for each, by in clear if by < 0], [each for each, by in clear if by > 0]

    def _straying(self, target: Target, after: Levels) -> Estimate:
        old, new = target.of(self.before), target.of(after)
        shift, further = new.less(old), target.band.beyond(new.estimate) - target.band.beyond(old.estimate)
        reach = max(shift.high - shift.estimate, shift.estimate - shift.low)
        return Estimate(further, further - reach, further + reach, shift.count, min(old.deals, new.deals))


def field_of(ruleset: Ruleset, plan: Plan) -> Plan:
    """The plan with the decks to tune for. Where players pick one of a kind and bring nothing else, those."""
    main = Arena.of(plan, ruleset)
    if plan.decks or any(each.draws for each in main.loadouts):
        return plan
    fewest = max(2, ruleset.player_count)
    fields = (each.loadouts for each in other_formats(main) if not each.rows and len(each.loadouts) >= fewest)
    picks = next(fields, None)
    return evolve(plan, decks=[each.name for each in picks]) if picks else plan


def _target(key: tuple[str, ...], band: Band) -> Target:
    """Its unit is half the band, or for an open band its one end."""
    ends = [abs(end) for end in (band.low, band.high) if math.isfinite(end)]
    return Target(key, band, ((band.high - band.low) / 2 if len(ends) == 2 else ends[0]) or 1.0)
