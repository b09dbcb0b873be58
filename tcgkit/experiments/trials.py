"""The search of a tuning: rough trials of settings, chosen by Optuna and by a straight-line fit."""

import math
from itertools import product
from typing import Any

from attrs import Factory, define

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.linear_model import Point, guess
from tcgkit.experiments.spans import Span
from tcgkit.experiments.targets import Target, total_miss
from tcgkit.ruleset import InputError, Ruleset
from tcgkit.ruleset.problems import mistake

MOST_CONFIRMED = 4
NEAR_MISS = 1.0
"""The search is noisy, so a setting that misses by up to so many tolerances may still be confirmed."""

_ASKS_PER_TRIAL = 10
_GUESSES = 6
_SAMPLER_SEEDS = 2**32


@define
class Trials:
    """`levels` has the figures of each point that could be played."""

    base: Ruleset
    axes: list[Span]
    targets: list[Target]
    plan: Plan
    misses: dict[Point, float] = Factory(dict)
    levels: dict[Point, Levels] = Factory(dict)
    exhaustive: bool = False
    _refusal: InputError | None = None

    def run(self, count: int) -> None:
        """Try about so many points, or all if there are no more."""
        self.exhaustive = math.prod(len(axis.values) for axis in self.axes) <= count
        if self.exhaustive:
            for point in sorted(product(*(axis.values for axis in self.axes)), key=self.size):
                self.miss(point)
        else:
            _explore(self, count)
            _polish(self)
        if self._refusal and not self.levels:
            raise self._refusal

    def finalists(self) -> list[Point]:
        """The points to confirm, the smallest change first. Those that met the targets come in any case."""
        known = (point for point, x in self.levels.items() if all(x[t.metric].count for t in self.targets))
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

    def name(self, point: Point) -> str:
        return label(self.settings(point)) or "no change"

    def size(self, point: Point) -> float:
        return sum(axis.distance(value) for axis, value in zip(self.axes, point, strict=True))

    def values(self, point: Point) -> list[float]:
        """The estimates of a point that was played, in the order of the targets."""
        return [self.levels[point][target.metric].estimate for target in self.targets]

    def loss(self, point: Point) -> float:
        """Any point that meets the targets beats all that don't, and then the smaller change wins."""
        miss = self.miss(point)
        return len(self.axes) + 1 + miss if miss else self.size(point)

    def miss(self, point: Point) -> float:
        if point not in self.misses:
            self.misses[point] = self._play(point)
        return self.misses[point]

    def measure(self, point: Point, plan: Plan) -> Levels:
        return Levels.of(Arena.of(plan, self.base).under(self.base.tweak(self.settings(point))))

    def _play(self, point: Point) -> float:
        try:
            self.levels[point] = found = self.measure(point, self.plan)
        except InputError as error:  # such as a value that makes a deck illegal
            self._refusal = self._refusal or error
            self.plan.say(f"{self.name(point)} can't be played: {error.problems[0].cause}")
            return math.inf
        shown = ", ".join(f"{x.metric} {found[x.metric].estimate:.3f}" for x in self.targets)
        self.plan.say(f"Trial {len(self.levels)}, {self.name(point)}: {shown}")
        return total_miss(self.targets, found)


def _explore(search: Trials, trials: int) -> None:
    try:
        import optuna
    except ImportError:
        raise mistake("tuning over so many settings needs Optuna: pip install optuna") from None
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
