"""The provisional page, which shows what is known so far while a report is being made.

It is the folder's index only where no finished report has that place. No file of such a report is touched.
"""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from attrs import Factory, define, evolve

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.plans import Plan
from tcgkit.arena.probes import quick_sides
from tcgkit.arena.series import Series
from tcgkit.arena.standards import judged
from tcgkit.arena.tolerances import tolerances
from tcgkit.balance import folders
from tcgkit.balance.fairness import player_name
from tcgkit.balance.fields import Field
from tcgkit.balance.reports import Report, title_of
from tcgkit.balance.seats import seat_of
from tcgkit.display import pages
from tcgkit.ruleset import InputError, Ruleset
from tcgkit.runner import budgets
from tcgkit.stats.seats import fair_share

EARLY = (budgets.FIRST_STAGE, budgets.REPORT.least / 2)
"""The checkpoints that are shown before the figures settle. The report trains through both anyway."""

_GAMES = 1000
_MOST_LOADOUTS = 12
_SHARES = {"difficulty": "Games won", "draws": "Games drawn", "unfinished": "Games capped or failed"}


@define
class Sighting:
    """What is known of one game. `training` is how far the bots of early figures have come, as a share."""

    title: str
    fair: float | None
    figures: dict[str, pd.DataFrame] = Factory(dict)
    games: int = 0
    training: float | None = None
    report: Report | None = None


@define
class Preview:
    """The page for some rulesets, by name. Of any other it shows nothing."""

    folder: Path
    rulesets: dict[str, Ruleset]
    sightings: dict[str, Sighting] = Factory(
        lambda self: {
            name: Sighting(title_of(x), None if x.cooperative else fair_share(x))
            for name, x in self.rulesets.items()
        },
        takes_self=True,
    )
    page: Path | None = None

    def look_early(self, plan: Plan) -> None:
        """Train each game's bots a little, and show what they make of it."""
        for ruleset in self.rulesets.values():
            tolerances(ruleset)  # A mistaken one is told before any training.
        for before, work in itertools.pairwise((0, *EARLY)):
            share = (work - before) / EARLY[-1]
            early = evolve(plan, replicates=1, budget=budgets.Budget(work, work))
            for name in progress.each(self.rulesets, share, lambda x: f"A first look at {x}"):
                arena = Arena.of(early, self.rulesets[name])
                games = arena.whole_rounds(min(_GAMES, plan.games), len(arena.pairs))
                measured, sighting = (
                    Series(arena, "early", games, quick_sides(arena)).measure(),
                    self.sightings[name],
                )
                sighting.figures = {"": _table(arena, measured).drop(columns="verdict")}
                sighting.games, sighting.training = games, work / budgets.REPORT.least
                self._write()

    def watch(self, name: str, field: Field) -> None:
        """Show a field with its verdicts, which are those that the report will give."""
        if (sighting := self.sightings.get(name)) and not field.rows:
            sighting.figures[field.arena.name] = _table(field.arena, field.measured)
            sighting.games, sighting.training = field.measured.games, None
            self._write()

    def finish(self, name: str, report: Report) -> None:
        """Show a game's findings, while others are still to come."""
        if sighting := self.sightings.get(name):
            sighting.report = report
            if not all(each.report for each in self.sightings.values()):
                self._write()

    @contextlib.contextmanager
    def kept_true(self) -> Iterator[None]:
        """If the work stops, the page says so, and waits for nothing more."""
        try:
            yield
        except BaseException:
            if self.page:
                self._write(stopped=True)
            raise

    def _write(self, *, stopped: bool = False) -> None:
        title = " and ".join(x.title for x in self.sightings.values())
        text = pages.render(
            "provisional.html", title=f"{title}: provisional", games=self.sightings.values(), stopped=stopped
        )
        # A page that can't be written now is no reason to lose the report.
        with contextlib.suppress(InputError):
            page, self.page = self.page, folders.save_provisional(self.folder, text)
            if self.page and not page:
                progress.note(f"A provisional page, which keeps itself up to date: {self.page}")


def _table(arena: Arena, measured: Measurements) -> pd.DataFrame:
    readings = judged(arena, measured, tolerances(arena.ruleset))
    loadouts = sorted(
        (x for x in readings if x.topic == "loadout"), key=lambda x: -x.judgement.figure.estimate
    )
    del loadouts[_MOST_LOADOUTS // 2 : -_MOST_LOADOUTS // 2]
    named = {
        f"Score of the {player_name(arena.ruleset, seat_of(x))}": x for x in readings if x.topic == "seat"
    }
    named |= {f"Score of {x.key[1]}": x for x in loadouts}
    named |= {
        _SHARES[x.topic]: x
        for x in readings
        if x.topic in _SHARES and (x.is_off or x.judgement.figure.estimate > 0)
    }
    rows = [
        (
            name,
            pages.Noted(
                _whole_percent(x.figure.estimate), pages.span(x.figure.low, x.figure.high, _whole_percent)
            ),
            x.label,
        )
        for name, x in ((name, each.judgement) for name, each in named.items())
    ]
    rows.append(("Turns a game", pages.Noted(pages.number(measured.estimate("mean_turns").estimate)), ""))
    return pd.DataFrame(rows, columns=["figure", "so far", "verdict"])


def _whole_percent(value: float) -> str:
    return pages.percent(value, 0)
