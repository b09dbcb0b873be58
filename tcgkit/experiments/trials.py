"""The smallest change that meets some targets: a search with Optuna, then a check on fresh seeds."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any

import pandas as pd
from attrs import Factory, define, evolve, frozen

from tcgkit.arena.plans import Plan, whole_deals
from tcgkit.arena.settings import Span, label, spans
from tcgkit.experiments.estimates import measure
from tcgkit.experiments.linear_model import Point, guess
from tcgkit.experiments.targets import MET, MISSED, Target, check_targets, read_targets, total_miss
from tcgkit.experiments.verdicts import UNDECIDED
from tcgkit.ruleset import InputError, Ruleset
from tcgkit.ruleset.problems import mistake

MOST_CONFIRMED = 4
NEAR_MISS = 1.0
"""The search is noisy, so a setting that misses by up to so many tolerances may still be confirmed."""

_SEARCH_SHARE = 2  # a trial has one replicate, and the games of this many
_ASKS_PER_TRIAL = 10
_GUESSES = 6
_SAMPLER_SEEDS = 2**32


@frozen(eq=False)
class Tuned:
    """`settings` holds the changed keys alone. If `verdict` is missed, they are the nearest miss."""

    plan: Plan
    targets: list[Target]
    verdict: str
    settings: dict[str, Any]
    confirmation: pd.DataFrame
    confirmations: pd.DataFrame
    trials: pd.DataFrame
    exhaustive: bool
    errors: int  # in the confirmation of the answer


@define
class _Search:
    base: Ruleset
    axes: list[Span]
    targets: list[Target]
    plan: Plan
    misses: dict[Point, float] = Factory(dict)
    figures: dict[Point, list[float]] = Factory(dict)  # in the order of the targets
    rows: list[dict[str, Any]] = Factory(list)
    refusal: InputError | None = None

    def settings(self, point: Point) -> dict[str, Any]:
        return {
            axis.key: value for axis, value in zip(self.axes, point, strict=True) if value != axis.current
        }

    def size(self, point: Point) -> float:
        return sum(axis.distance(value) for axis, value in zip(self.axes, point, strict=True))

    def loss(self, point: Point) -> float:
        """Any point that meets the targets beats all that don't, and then the smaller change wins."""
        miss = self.miss(point)
        return len(self.axes) + 1 + miss if miss else self.size(point)

    def miss(self, point: Point) -> float:
        if point not in self.misses:
            self.misses[point] = self._play(point)
        return self.misses[point]

    def _play(self, point: Point) -> float:
        name = label(self.settings(point)) or "no change"
        try:
            figures, _ = measure(self.base.tweak(self.settings(point)), self.plan)
        except InputError as error:  # such as a value that makes a deck illegal
            self.refusal = self.refusal or error
            self.plan.say(f"{name} can't be played: {error.problems[0].cause}")
            return math.inf
        miss = total_miss(self.targets, figures)
        found = {t.metric: figures["estimate"].get(t.metric, math.nan) for t in self.targets}
        self.figures[point] = list(found.values())
        values = {axis.key: value for axis, value in zip(self.axes, point, strict=True)}
        self.rows.append(values | found | {"setting": name, "change": self.size(point), "miss": miss})
        shown = ", ".join(f"{metric} {value:.3f}" for metric, value in found.items())
        self.plan.say(f"Trial {len(self.rows)}, {name}: {shown}")
        return miss


def tune_ruleset(
    base: Ruleset, vary: Mapping[str, Any], wanted: Mapping[str, Any], plan: Plan, trials: int
) -> Tuned:
    """Search about `trials` settings, and confirm the smallest that look right until one is."""
    if not vary:
        raise mistake("name something to vary, such as KEY=1..5")
    if trials < 1:
        raise mistake(f"a tuning needs at least one trial, not {trials}")
    plan, targets = plan.checked(), read_targets(base, wanted)
    games = min(plan.games, whole_deals(_SEARCH_SHARE * plan.games / plan.replicates))
    search = _Search(base, spans(base, vary), targets, evolve(plan, games=games, replicates=1))
    exhaustive = math.prod(len(axis.values) for axis in search.axes) <= trials
    if exhaustive:
        for point in sorted(product(*(axis.values for axis in search.axes)), key=search.size):
            search.miss(point)
    else:
        _explore(search, trials)
        _polish(search)
    if search.refusal and not search.rows:
        raise search.refusal

    checks: dict[Point, pd.DataFrame] = {}
    misses, errors = {}, {}
    for point in _finalists(search):
        name = label(search.settings(point)) or "no change"
        plan.say(f"Confirming {name} on fresh seeds")
        figures, errors[point] = measure(
            base.tweak(search.settings(point)), plan.fresh(f"confirmation of {name}")
        )
        checks[point] = check_targets(targets, figures).assign(setting=name)
        misses[point] = total_miss(targets, figures)
        if not misses[point]:
            break
    best = min(misses, key=misses.__getitem__)
    verdict = MISSED if misses[best] else MET if (checks[best]["verdict"] == MET).all() else UNDECIDED
    every = pd.concat(checks.values(), ignore_index=True)
    tried = pd.DataFrame(search.rows)
    return Tuned(
        plan, targets, verdict, search.settings(best), checks[best], every, tried, exhaustive, errors[best]
    )


def _explore(search: _Search, trials: int) -> None:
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


def _polish(search: _Search) -> None:
    """Try what a fit to the trials suggests, and then step one key at a time for as long as that helps."""
    for _ in range(_GUESSES):
        guessed = guess(search.axes, search.targets, search.figures, min(search.misses, key=search.loss))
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


def _finalists(search: _Search) -> list[Point]:
    """The points to confirm, the smallest change first. Those that met the targets are sure of a place."""
    ranked = sorted((point for point, miss in search.misses.items() if miss < math.inf), key=search.loss)
    met = [point for point in ranked if not search.misses[point]]
    near = [point for point in ranked if 0 < search.misses[point] <= NEAR_MISS]
    if met:
        near = [point for point in near if search.size(point) < search.size(met[0])][:1]
    chosen = [*near, *met][:MOST_CONFIRMED] or ranked[:1]
    return sorted(chosen, key=lambda point: (search.size(point), search.misses[point]))
