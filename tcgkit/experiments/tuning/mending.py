"""The search that picks its own numbers: a cheap descent, checked by bots that train on its patch."""

from attrs import Factory, define, evolve

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.experiments.levels import Levels, ready
from tcgkit.experiments.targets import total_miss
from tcgkit.experiments.tuning.aims import Aims
from tcgkit.experiments.tuning.descent import PRICE, Descent, Patch
from tcgkit.experiments.tuning.records import Attempt, Findings, glance, patch_name
from tcgkit.runner import budgets

MOST_TRAINED = 3
"""Patches that bots train on before a confirmation."""
MOST_CONFIRMED = 2
_KEPT_PROMISE = 1 / 3


def search_levers(base: Arena, aims: Aims, held: set[str], trials: int) -> Findings:
    """The best patches to a settled arena's rules. The keys in `held` stay as they are."""
    search = Mending(base, Descent(base, aims, set(held)))
    with progress.stage("Searching", 0.55):
        best = search.improve(min(trials, MOST_TRAINED))
    confirmed: list[Attempt] = []
    while best.settings:
        with progress.stage(f"Confirming {best.name} with fresh bots", 0.25):
            fresh = base.plan.fresh(f"confirmation of {best.name}")
            arena = ready(Arena.of(fresh, base.ruleset).under(base.ruleset.tweak(best.settings)))
            confirmed.append(checked := search.trial(best.settings, Levels.played(arena)))
        fresh.say(f"With fresh bots, {best.name}: {glance(aims.wanted, checked.levels)}")
        is_let_down = total_miss(aims.watched, checked.levels) and checked.miss > best.miss + PRICE
        if not is_let_down or len(confirmed) == MOST_CONFIRMED:
            break
        # The fresh bots have trained for longer, so the search goes on with them.
        with progress.stage("Searching on", 0.1):
            patch = search.descent.run(best.settings, evolve(arena, plan=base.plan))
        if patch == best.settings:
            break
        best = search.trial(patch, checked.levels)
    tried, keys = list(search.tried.values()), list(search.descent.found)
    method = (
        f"Numbers screened: {len(keys)}. Settings played by bots that hadn't trained on them: "
        f"{search.descent.settings_played}. Patches trained on: {len(tried) - 1}."
    )
    method += f" Left as they were set: {', '.join(sorted(held))}." if held else ""
    used = [key for key in keys if any(key in each.settings for each in tried)]
    return Findings(used, tried, confirmed or [best], method)


@define
class Mending:
    """`tried` has the patches that bots have trained on, by name, and the game as it stands."""

    base: Arena
    descent: Descent
    tried: dict[str, Attempt] = Factory(dict)

    def trial(self, patch: Patch, found: Levels) -> Attempt:
        return Attempt(patch, self.descent.size(patch), found, self.descent.miss(found))

    def improve(self, rounds: int) -> Attempt:
        """Descend, train on what was found, and descend from there with those bots, until nothing is new."""
        self.tried[patch_name({})] = last = self.trial({}, self.descent.aims.before)
        coach = self.base
        for number in range(rounds):
            with progress.stage("", 0.1 if number else 0.5):
                patch = self.descent.run(last.settings, coach)
            if (name := patch_name(patch)) in self.tried:
                break
            with progress.stage(f"Training on {name}", 0.1):
                pupil = self._trained(patch)
                self.tried[name] = trial = self.trial(patch, Levels.played(pupil))
            coach.plan.say(f"Trial {number + 1}, {name}: {glance(self.descent.aims.wanted, trial.levels)}")
            new = [key for key in patch if key not in last.settings]
            if new and last.miss - trial.miss < _KEPT_PROMISE * (last.miss - self.descent.expected(patch)):
                # It worked only on bots that didn't know of it, so the number most to blame is given up.
                self.descent.held.add(self.descent.least_needed(patch, new, pupil))
            else:
                last, coach = trial, pupil
        return min(self.tried.values(), key=lambda each: each.miss + PRICE * each.size)

    def _trained(self, patch: Patch) -> Arena:
        """The patch's arena, whose bots go on from the base's last for a short while."""
        arena, trunk = Arena.of(self.base.plan.rough(), self.base.ruleset.tweak(patch)), self.base.trunk
        if not trunk:
            return arena
        trunk = evolve(trunk, ruleset=arena.ruleset, loadouts=arena.loadouts)
        return evolve(arena, trunk=evolve(trunk, end=trunk.branch("patch", budgets.ROUGH.least)))
