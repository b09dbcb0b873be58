"""The result of a tuning: the patch, its figures on fresh seeds, and the variant file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import in_force, label
from tcgkit.display.pages import Noted
from tcgkit.experiments.levels import unclashing
from tcgkit.experiments.results import UNSETTLED_NOTE, Experiment, Section, records
from tcgkit.experiments.targets import (
    FRESH,
    HOPELESS,
    MET,
    MISSED,
    MOST_UNFINISHED,
    Target,
    check_targets,
    targets_table,
    total_miss,
)
from tcgkit.experiments.tuning import charts
from tcgkit.experiments.tuning.aims import Aims
from tcgkit.experiments.tuning.outcomes import Effects
from tcgkit.experiments.tuning.records import Findings
from tcgkit.experiments.wording import amount, level_text
from tcgkit.outputs.rulesets import write_variant
from tcgkit.ruleset import Ruleset, differences
from tcgkit.ruleset.problems import mistake
from tcgkit.stats.metrics import DECK, MATCHUP
from tcgkit.stats.verdicts import UNDECIDED

PARTLY = "partly met"
_COLUMNS = ("setting", "change", "miss")
_MOST_COLUMNS = 4
_GROUPS = ("mended", "unmended", "worse", "undecided")

Origin = tuple[str | Path, dict[str, Any]]
"""The file of some rules, and the settings that were laid over it."""


class Tuning(Experiment):
    """`settings` is the patch, or None if none would do. Then `nearest` is the nearest miss.

    `verdict` is met, undecided (an interval is partly on target, or a figure hasn't settled), partly met or
    missed. `confirmation` has the targets' figures on fresh seeds, and `trials` the rough ones of the search.
    Where tcgkit chose the targets or the numbers, `figures` has all that it watched, before and after, and
    `mended`, `unmended` and `worse` name those of which that is sure, and `undecided` the doubtful.
    """

    def __init__(
        self,
        base: Ruleset,
        origin: Origin | None,
        plan: Plan,
        found: Findings,
        given: Sequence[Target],
        aims: Aims | None,
    ) -> None:
        self.base, self._origin, self._plan, self._findings, self._aims = base, origin, plan, found, aims
        self._given, self._targets = bool(given), aims.wanted if aims else given
        self._best = best = min(found.confirmed, key=lambda each: each.miss, default=None)
        self._found = (best or found.trials[0]).levels
        self._effects = effects = aims and Effects.of(aims, self._found)
        checked = check_targets(self._targets, self._found)
        self.confirmation = checked.assign(setting=best.name) if best else checked[:0]
        self.errors, self.nearest = self._found.errors, best.settings if best else None
        self.verdict, is_kept = self._judged()
        self.settings = self.nearest if is_kept else None
        self.mended, self.unmended, self.worse, self.undecided = (
            [each.name for each in getattr(effects, group)] if effects else [] for group in _GROUPS
        )
        every = aims.every if aims else []
        before = [each.of(aims.before).estimate for each in every] if aims else []
        self.figures = check_targets(every, self._found).assign(before=before)
        rows = [
            (
                *(each.settings.get(key, in_force(base, key)) for key in found.keys),
                *(target.of(each.levels).estimate for target in self._targets),
                *(each.name, each.size, each.miss),
            )
            for each in found.trials
        ]
        named = [*found.keys, *(target.name for target in self._targets)]
        self.trials = pd.DataFrame(rows, columns=[*unclashing(named, _COLUMNS), *_COLUMNS])

    @property
    def _judged_by(self) -> Sequence[Target]:
        """Those that must all be met for the verdict to be so."""
        if self._given or not (aims := self._aims):
            return self._targets
        return [*aims.wanted, *aims.alike] or [each for each in aims.others if each is not aims.leeway]

    def _judged(self) -> tuple[str, bool]:
        """The verdict, and whether the patch is worth writing."""
        if not self._best:
            return MISSED, False
        aims, effects = None if self._given else self._aims, self._effects
        watched = aims.watched if aims and aims.wanted else self._targets
        if not watched or not (miss := total_miss(watched, self._found)):
            return MET if self._verdicts(self._judged_by) <= {MET} else UNDECIDED, True
        is_missed = miss >= HOPELESS or MISSED in self._verdicts(watched)
        if aims and effects and effects.may_help and miss < total_miss(watched, aims.before):
            return PARTLY if is_missed and effects.helps else UNDECIDED, True
        return MISSED if is_missed else UNDECIDED, False

    def _verdicts(self, targets: Sequence[Target]) -> set[str]:
        return {each.verdict(each.of(self._found)) for each in targets}

    @property
    def title(self) -> str:
        return f"Tuning {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return f"{self._findings.method} {self._plan.method('confirmation')}".strip()

    def plot(self) -> Figure:
        """The figures before the patch and after; for given values and targets, the trials by size."""
        if not self._aims:
            return charts.by_size(self._findings.trials, self._targets, self._best)
        return charts.before_and_after(self._shown, self._aims.before, self._found if self.nearest else None)

    def write(self, path: str | Path) -> Path:
        """Write the patch as a variant file, with the base's own settings. It never replaces a file."""
        if self.settings is None:
            raise mistake("nothing met the targets, so there is no variant to write")
        if not self._origin:
            change = label(self.settings)
            raise mistake(f"no file holds the rules that were tuned; put {change} in a variant's `set:`")
        source, earlier = self._origin
        figures = "; ".join(f"{x.name} {level_text(x.of(self._found), x.is_rate)}" for x in self._shown)
        about = f"Found by tuning. On fresh seeds: {figures}. {self._plan.method('confirmation')}"
        return write_variant(source, earlier | self.settings, path, about)

    def summary(self) -> dict[str, Any]:
        found = {"verdict": self.verdict, "settings": self.settings, "nearest": self.nearest}
        effects = {group: getattr(self, group) for group in _GROUPS}
        tables = {name: records(getattr(self, name)) for name in ("confirmation", "figures", "trials")}
        return {**found, **effects, **tables, "errors": self.errors, "notes": self._lines()}

    @property
    def _shown(self) -> Sequence[Target]:
        """The targets, their like and what got worse. A deck's matchups would repeat its score."""
        if not (self._aims and self._effects):
            return self._targets
        shown = [*self._aims.wanted, *self._aims.alike] or self._aims.others
        is_told = any(each.key[0] == DECK for each in shown)
        plain = [x for x in shown if x.key[0] != MATCHUP or (x in self._targets and not is_told)]
        shown = [*plain, *(x for x in self._effects.fates if x not in self._effects.mended)]
        kinds = [each.key[0] for each in shown]
        return sorted(dict.fromkeys(shown), key=lambda each: kinds.index(each.key[0]))

    def _lines(self) -> list[str]:
        if not self._best:
            absent = next(each.name for each in self._targets if not each.of(self._found).count)
            return [
                f"No setting is nearest, since none has a figure for {absent}: {self._found.why(absent)}."
            ]
        lines = self._answer(self._best.name) if self._given else self._diagnosis()
        if self._effects and self.nearest:
            lines += self._effects.lines()
        is_open = self.verdict == UNDECIDED or bool(self.undecided)
        if is_open and not all(each.of(self._found).settled for each in self._shown):
            lines.append(UNSETTLED_NOTE)
        elif is_open:
            lines.append("It takes more games or replicates to be sure.")
        others = [each.name for each in self._findings.confirmed if each is not self._best]
        return lines + ([f"Also tried on fresh seeds: {'; '.join(others)}."] if others else [])

    @property
    def _unneeded(self) -> str:
        return "No change is needed" if self.verdict == MET else "No change is shown to be needed"

    def _answer(self, change: str) -> list[str]:
        if self.settings is not None:
            return [f"The smallest change found is {change}." if self.settings else f"{self._unneeded}."]
        if self.verdict == UNDECIDED:
            return [f"Nothing that was tried is shown to meet the targets. The nearest so far is {change}."]
        lines = [f"Nothing that was tried meets the targets. The nearest is {change}."]
        if (self.confirmation["verdict"] != MISSED).all():
            lines.append(f"It leaves more than {MOST_UNFINISHED:.0%} of its games unfinished.")
        return lines

    def _diagnosis(self) -> list[str]:
        assert self._effects
        if not self._targets:
            lines = [f"{self._unneeded}: no seat, deck, matchup or way of ending is clearly a problem."]
            doubts = [each for each in self._judged_by if self._verdicts([each]) != {MET}]
            return lines + ([f"There may be one in {self._effects.told(doubts)}."] if doubts else [])
        if not self.nearest:
            return [
                f"No number that was tried helps with {self._effects.told(self._targets)}. "
                "That may take a new parameter or a change of rules."
            ]
        patch = "; ".join(differences(self.base, self.base.tweak(self.nearest)))
        if self.settings is None:
            return [f"No patch is shown to hold up with fresh bots. In the nearest, {patch}."]
        return [f"In the smallest patch found, {patch}."]

    def _sections(self, full: bool) -> list[Section]:
        sides = {"as it stands": self._aims.before} if self._aims else {}
        sides |= {FRESH: self._found} if self.nearest or not sides else {}
        table = targets_table(self._shown, sides) if self._best else None
        sections = [Section(lines=self._lines(), leads=True), Section(table=table)]
        if self._aims and not self._given:
            decks = ", ".join(self._aims.loadouts)
            scope = f"The games were between {decks}. " if len(self._aims.loadouts) > 1 else ""
            line = f"{scope}Single cards, mechanics and other formats are left to a report."
            every = targets_table(self._aims.every, sides)
            sections.append(Section(lines=[line], folded=[("Table: every figure", every)] if full else ()))
        if full and self._targets:
            targets = self._targets[:_MOST_COLUMNS] if self._aims else self._targets
            cells = [
                [
                    each.name,
                    Noted(f"{each.size:.2f}"),
                    *(Noted(amount(x.of(each.levels).estimate, x.is_rate)) for x in targets),
                ]
                for each in sorted(self._findings.trials, key=lambda each: (each.miss, each.size))
            ]
            table = pd.DataFrame(cells, columns=["setting", "size of change", *(x.name for x in targets)])
            sections.append(Section("Trials", ["Rough figures, from one short training each."], table))
        return sections
