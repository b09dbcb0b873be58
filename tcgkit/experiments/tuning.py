"""`tune`: the smallest change that meets some targets, confirmed on fresh seeds and written as a variant."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from attrs import evolve
from matplotlib.figure import Figure

from tcgkit.arena.arenas import Arena
from tcgkit.arena.plans import Plan
from tcgkit.arena.series import whole_rounds
from tcgkit.arena.settings import label, origin
from tcgkit.display.pages import Noted
from tcgkit.experiments import charts
from tcgkit.experiments.levels import Levels, unclashing
from tcgkit.experiments.linear_model import Point
from tcgkit.experiments.results import UNSETTLED_NOTE, Experiment, Playing, Section, Source, records
from tcgkit.experiments.spans import spans
from tcgkit.experiments.targets import (
    MET,
    MISSED,
    MOST_UNFINISHED,
    check_targets,
    read_targets,
    targets_table,
    total_miss,
)
from tcgkit.experiments.trials import Trials
from tcgkit.experiments.wording import amount, level_text
from tcgkit.outputs import check_folder, page_path, unused_path, user_path
from tcgkit.outputs.rulesets import write_variant
from tcgkit.ruleset import Ruleset, load
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sources import YAML_SUFFIXES
from tcgkit.stats.metrics import in_percent
from tcgkit.stats.verdicts import UNDECIDED

GAMES = 10_000
TRIALS = 30
_SEARCH_SHARE = 2  # a trial has one replicate, and the games of this many
_COLUMNS = ("setting", "change", "miss")


class Tuning(Experiment):
    """`settings` is the change found, or None if nothing met the targets. Then `nearest` is the nearest miss.

    `verdict` is met, undecided (an interval is partly off target, or a figure hasn't settled) or missed.
    `confirmation` has the figures on fresh seeds, and `trials` the rough ones of the search.
    """

    def __init__(self, source: Source, search: Trials, plan: Plan) -> None:
        self._source, self._search, self._plan, self.base = source, search, plan, search.base
        self._checked: dict[Point, Levels] = {}
        for point in search.finalists():
            plan.say(f"Confirming {search.name(point)} on fresh seeds")
            fresh = plan.fresh(f"confirmation of {search.name(point)}")
            self._checked[point] = search.measure(point, fresh)
            if not total_miss(search.targets, self._checked[point]):
                break
        misses = {point: total_miss(search.targets, found) for point, found in self._checked.items()}
        self._best = best = min(misses, key=misses.__getitem__, default=None)
        self._found = next(iter(search.levels.values())) if best is None else self._checked[best]
        checked = check_targets(search.targets, self._found)
        self.confirmation = checked[:0] if best is None else checked.assign(setting=search.name(best))
        self.errors, self.nearest = self._found.errors, None if best is None else search.settings(best)
        missed, met = best is None or misses[best], (checked["verdict"] == MET).all()
        open_to_doubt = (
            best is not None and not checked["settled"].all() and MISSED not in set(checked["verdict"])
        )
        self.verdict = UNDECIDED if open_to_doubt else MISSED if missed else MET if met else UNDECIDED
        self.settings = None if missed else self.nearest
        named = [*(axis.key for axis in search.axes), *(target.metric for target in search.targets)]
        rows = [
            (*x, *search.values(x), search.name(x), search.size(x), search.misses[x]) for x in search.levels
        ]
        self.trials = pd.DataFrame(rows, columns=[*unclashing(named, _COLUMNS), *_COLUMNS])

    @property
    def title(self) -> str:
        return f"Tuning {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        scope = "every setting that can be played" if self._search.exhaustive else "chosen by Optuna"
        return f"Settings tried: {len(self.trials)}, {scope}. {self._plan.method('confirmation')}"

    def plot(self) -> Figure:
        """The trials by the size of their change, against each target."""
        search = self._search
        answer = None if self._best is None else (search.size(self._best), self._found)
        return charts.trials(
            list(self.trials["change"]), list(search.levels.values()), search.targets, answer
        )

    def write(self, path: str | Path) -> Path:
        """Write the change as a variant file. It never replaces a file."""
        if self.settings is None:
            raise mistake("nothing met the targets, so there is no variant to write")
        given = [] if isinstance(self._source, Ruleset) else [self._source]
        if not (found := origin(self.base, *given, self.base.place.file, self.base.name)):
            change = label(self.settings)
            raise mistake(f"no file holds the rules that were tuned; put {change} in a variant's `set:`")
        source, earlier = found
        figures = "; ".join(f"{x} {level_text(self._found[x], in_percent(x))}" for x in self._metrics)
        about = f"Found by tuning. On fresh seeds: {figures}. {self._plan.method('confirmation')}"
        return write_variant(source, earlier | self.settings, path, about)

    def summary(self) -> dict[str, Any]:
        tables = {"confirmation": records(self.confirmation), "trials": records(self.trials)}
        found = {"verdict": self.verdict, "settings": self.settings, "nearest": self.nearest}
        return {**found, **tables, "errors": self.errors, "notes": self._lines()}

    @property
    def _metrics(self) -> list[str]:
        return [target.metric for target in self._search.targets]

    def _lines(self) -> list[str]:
        if self._best is None:
            absent = next(name for name in self._metrics if not self._found[name].count)
            return [
                f"No setting is nearest, since none has a figure for {absent}: {self._found.why(absent)}."
            ]
        change = self._search.name(self._best)
        if not self.confirmation["settled"].all() and self.verdict == UNDECIDED:
            lines = [f"The nearest setting so far is {change}.", UNSETTLED_NOTE]
        elif self.verdict == MISSED:
            lines = [f"Nothing that was tried meets the targets. The nearest is {change}."]
            if (self.confirmation["verdict"] != MISSED).all():
                lines.append(f"It leaves more than {MOST_UNFINISHED:.0%} of its games unfinished.")
        else:
            lines = [f"The smallest change found is {change}." if self.settings else "No change is needed."]
            if self.verdict != MET:
                lines.append("Its estimates are on target, but it takes more games or replicates to be sure.")
        others = [self._search.name(point) for point in self._checked if point != self._best]
        return lines + ([f"Also missed on fresh seeds: {'; '.join(others)}."] if others else [])

    def _sections(self, full: bool) -> list[Section]:
        search = self._search
        table = None if self._best is None else targets_table(search.targets, self._found)
        sections = [Section(lines=self._lines(), table=table)]
        if full:
            cells = [
                [
                    search.name(point),
                    Noted(f"{search.size(point):.2f}"),
                    *(Noted(amount(search.levels[point][x].estimate, in_percent(x))) for x in self._metrics),
                ]
                for point in sorted(search.levels, key=search.loss)
            ]
            table = pd.DataFrame(cells, columns=["setting", "size of change", *self._metrics])
            sections.append(Section("Trials", ["Rough figures, from one short training each."], table))
        return sections


def tune(
    ruleset: Source,
    vary: Mapping[str, Any],
    target: Mapping[str, Any],
    *,
    games: int = GAMES,
    trials: int = TRIALS,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Tuning:
    """The smallest change to the keys of `vary` that puts each metric of `target` where it is wanted.

    `vary` is as for `sweep`. A target is a number, give or take the metric's tolerance, or (low, high).
    `games` is for each confirmation. `out` gets the page or, if it ends in .yaml, the variant; so does
    `.write(path)`.
    """
    rules = load(ruleset)
    if not vary:
        raise mistake("name something to vary, such as KEY=1..5")
    if trials < 1:
        raise mistake(f"a tuning needs at least one trial, not {trials}")
    page, variant = destinations(out)
    with Plan(games=games, **playing).checked().connected() as plan:
        targets, each = read_targets(Arena.of(plan, rules), target), games * _SEARCH_SHARE / plan.replicates
        rough = evolve(plan.rough(), games=min(games, whole_rounds(each)))
        search = Trials(rules, spans(rules, vary), targets, rough)
        search.run(trials)
        result = Tuning(ruleset, search, plan)
    if page:
        result.save(page)
    elif out is not None and result.settings is not None:
        result.write(variant)
    return result


def destinations(out: str | Path | None) -> tuple[Path | None, Path]:
    """Where the page goes, if anywhere, and the variant. A .yaml `out` is for the variant alone."""
    if out is None or user_path(out).suffix.lower() not in YAML_SUFFIXES:
        page = None if out is None else page_path(out)
        return page, unused_path((page.parent if page else Path()) / "tuned.yaml")
    if (variant := user_path(out)) != unused_path(variant):
        raise mistake("this file exists already; choose another name", Place(str(variant)))
    check_folder(variant.parent)
    return None, variant
