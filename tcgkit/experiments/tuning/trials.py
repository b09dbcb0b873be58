"""The search among given values: rough trials of settings, chosen by Optuna and by a straight-line fit."""

import math
from itertools import product
from typing import Any

from attrs import Factory, define, evolve

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.spans import Span
from tcgkit.experiments.targets import Target, total_miss
from tcgkit.experiments.tuning.linear_model import Point, guess
from tcgkit.experiments.tuning.records import Attempt, Findings, glance, patch_name
from tcgkit.outputs import missing_extra
from tcgkit.ruleset import InputError, Ruleset

MOST_CONFIRMED = 4
NEAR_MISS = 1.0
"""The search is noisy, so a setting that misses by up to so many tolerances may still be confirmed."""

_SEARCH_SHARE = 2  # a trial has one replicate, and the games of this many
_ASKS_PER_TRIAL = 10
_GUESSES = 6
_SAMPLER_SEEDS = 2**32


def search_values(base: Ruleset, axes: list[Span], targets: list[Target], plan: Plan, count: int) -> Findings:
    """Try about so many settings, and confirm the smallest that are near the targets until one holds."""
    each = Arena.of(plan, base).whole_rounds(plan.games * _SEARCH_SHARE / plan.replicates)
    search = Trials(base, axes, targets, evolve(plan.rough(), games=min(plan.games, each)), count)
    with progress.stage("Trying settings", 0.7):
        search.run()
    confirmed = []
    for point in search.finalists():
        with progress.stage(f"Confirming {search.name(point)} on fresh seeds"):
            found = search.measure(point, plan.fresh(f"confirmation of {search.name(point)}"))
        confirmed.append(search.trial(point, found))
        if not confirmed[-1].miss:
            break
    return Findings(
        [axis.key for axis in axes],
        [search.trial(*each) for each in search.levels.items()],
        confirmed,
        f"Settings tried: {len(search.levels)}, "
        + ("every setting that can be played." if search.is_exhaustive else "chosen by Optuna."),
    )


@define
class Trials:
    """`levels` has the figures of each point that could be played."""

    base: Ruleset
    axes: list[Span]
    targets: list[Target]
    plan: Plan
    count: int
    misses: dict[Point, float] = Factory(dict)
    levels: dict[Point, Levels] = Factory(dict)
    _refusal: InputError | None = None

    @property
    def is_exhaustive(self) -> bool:
        return math.prod(len(axis.values) for axis in self.axes) <= self.count

    def run(self) -> None:
        """Try about `count` points, or all if there are no more."""
        if self.is_exhaustive:
            points = sorted(product(*(axis.values for axis in self.axes)), key=self.size)
            played = self.plan.side_by_side(self._play, points, self.name, 1.0)
            for point, found in zip(points, played, strict=True):
                self._note(point, found)
        else:
            _explore(self, self.count)
            _polish(self)
        if self._refusal and not self.levels:
            raise self._refusal

    def finalists(self) -> list[Point]:
        """The points to confirm, the smallest change first. Those that met the targets come in any case."""
        known = (point for point, x in self.levels.items() if all(t.of(x).count for t in self.targets))
        ranked = sorted(known, key=self.loss)
        met = [point for point in ranked if not self.misses[point]]
        near = [point for point in ranked if 0 < self.misses[point] <= NEAR_MISS]
        if met:
            near = [point for point in near if self.size(point) < self.size(met[0])][:1]
        chosen = [*near, *met][:MOST_CONFIRMED] or ranked[:1]
        return sorted(chosen, key=lambda point: (self.size(point), self.misses[point]))

    def settings(self, point: Point) -> dict[str, Any]:
        return {
            axis.key: value for axis, value in zip(self.axes, point, strict=True) if value != axis.current
        }

    def trial(self, point: Point, found: Levels) -> Attempt:
        return Attempt(self.settings(point), self.size(point), found, total_miss(self.targets, found))

    def name(self, point: Point) -> str:
        return patch_name(self.settings(point))

    def size(self, point: Point) -> float:
        return sum(axis.distance(value) for axis, value in zip(self.axes, point, strict=True))

    def values(self, point: Point) -> list[float]:
        """The estimates of a point that was played, in the order of the targets."""
        return [target.of(self.levels[point]).estimate for target in self.targets]

    def loss(self, point: Point) -> float:
        """Any point that meets the targets beats all that don't, and then the smaller change wins."""
        miss = self.miss(point)
        return len(self.axes) + 1 + miss if miss else self.size(point)

    def miss(self, point: Point) -> float:
        if point not in self.misses:
            with progress.stage(self.name(point), 1 / (self.count + _GUESSES)):
                self._note(point, self._play(point))
        return self.misses[point]

    def measure(self, point: Point, plan: Plan) -> Levels:
        return Levels.of(Arena.of(plan, self.base).under(self.base.tweak(self.settings(point))))

    def _play(self, point: Point) -> Levels | InputError:
        try:
            return self.measure(point, self.plan)
        except InputError as error:  # such as a value that makes a deck illegal
            return error

    def _note(self, point: Point, found: Levels | InputError) -> None:
        if isinstance(found, InputError):
            self._refusal, self.misses[point] = self._refusal or found, math.inf
            self.plan.say(f"{self.name(point)} can't be played: {found.problems[0].cause}")
            return
        self.levels[point], self.misses[point] = found, total_miss(self.targets, found)
        self.plan.say(f"Trial {len(self.levels)}, {self.name(point)}: {glance(self.targets, found)}")


def _explore(search: Trials, trials: int) -> None:
    try:
        import optuna
    except ImportError:
        raise missing_extra("tuning over so many settings", "tune") from None
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        study = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=search.plan.seed % _SAMPLER_SEEDS)
        )
        study.enqueue_trial({axis.key: _nearest(axis) for axis in search.axes})
        # The sampler often asks for a point again, which costs nothing and so is no trial.
        for _ in range(trials * _ASKS_PER_TRIAL):
            trial = study.ask()
            point = tuple(
                axis.values[
                    trial.suggest_int(axis.key, 0, len(axis.values) - 1)
                    if axis.numeric
                    else trial.suggest_categorical(axis.key, range(len(axis.values)))
                ]
                for axis in search.axes
            )
            study.tell(trial, search.loss(point))
            if len(search.misses) >= trials or not search.loss(point):
                break
    finally:
        optuna.logging.set_verbosity(verbosity)


def _nearest(axis: Span) -> int:
    return min(range(len(axis.values)), key=lambda index: axis.distance(axis.values[index]))


def _polish(search: Trials) -> None:
    """Try what a fit to the trials suggests, and then step one key at a time for as long as that helps."""
    for _ in range(_GUESSES):
        tried = {point: search.values(point) for point in search.levels}
        guessed = guess(search.axes, search.targets, tried, min(search.misses, key=search.loss))
        if guessed is None or guessed in search.misses:
            break
        search.miss(guessed)
    best = min(search.misses, key=search.loss)
    while True:
        steps = _neighbours(search.axes, best)
        if not search.miss(best):
            steps = [point for point in steps if search.size(point) < search.size(best)]
        better = min([best, *steps], key=search.loss)
        if better == best:
            return
        best = better


def _neighbours(axes: list[Span], point: Point) -> list[Point]:
    found = []
    for place, axis in enumerate(axes):
        index = axis.values.index(point[place])
        near = axis.values[max(index - 1, 0) : index + 2] if axis.numeric else axis.values
        found += [
            (*point[:place], value, *point[place + 1 :]) for value in (*near, axis.values[_nearest(axis)])
        ]
    return found
