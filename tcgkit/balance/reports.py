"""A balance report on one game, as a page, a folder, tables and charts."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from attrs import define
from matplotlib.figure import Figure

from tcgkit.arena.plans import effort_setting
from tcgkit.arena.tolerances import DEFAULTS
from tcgkit.balance import exhibits, folders, pace, seats
from tcgkit.balance.briefs import CHECKING_BOT
from tcgkit.balance.cards import usage
from tcgkit.balance.headlines import Headline
from tcgkit.balance.plots import Drawing
from tcgkit.balance.study import Study
from tcgkit.display import pages, style
from tcgkit.display.notebooks import Displayed
from tcgkit.display.replay_page import run_page
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.version import __version__

MOST_PAGE_ROWS = 150
_IN_NOTEBOOKS = ("seats", "loadouts", "card_values")
_SHARES = ("first_score", "score", "share", "equilibrium", "playable", "played")
_LANDS = ("opening_hand", "drawn", "in_hand", "not_seen")
FORMATS: pages.Formats = {
    **dict.fromkeys((*_SHARES, *_LANDS), pages.percent),
    **dict.fromkeys(("value", "worth", "beyond_cost", "improvement"), pages.points),
    **dict.fromkeys(("tenth", "lower_quartile", "median", "upper_quartile", "ninetieth"), pages.percent),
    "q": "{:.3f}".format,
}


@define(eq=False, repr=False, slots=False)
class Report(Displayed):
    """Findings and their evidence. `tables` holds DataFrames by name, and `chart(name)` draws a figure."""

    study: Study
    findings: list[Headline]
    command: str

    @property
    def title(self) -> str:
        ruleset = self.study.ruleset
        variant = ruleset.name.partition("/")[2]
        title = ruleset.title or ruleset.name
        return f"{title} ({variant})" if variant and variant.casefold() not in title.casefold() else title

    @property
    def errors(self) -> int:
        """How many games ended in error, in any part of the report."""
        stored = self.study.stored.summary()["errors"] if self.study.stored else 0
        return int(stored + self.study.main.arena.counts["errors"])

    @functools.cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        return exhibits.tables(self.study)

    @property
    def charts(self) -> list[str]:
        """The names that `chart` takes."""
        return list(self._drawings)

    def table(self, name: str) -> pd.DataFrame:
        if name not in self.tables:
            raise mistake(unknown("table", name, self.tables))
        return self.tables[name].copy()

    def chart(self, name: str) -> Figure:
        if name not in self._drawings:
            raise mistake(unknown("chart", name, self._drawings))
        return self._drawings[name]()

    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds."""
        found, measured = self.study, self.study.main.measured
        statuses = self.study.cards.usage
        return {
            "version": __version__,
            "ruleset": found.ruleset.name,
            "invented": found.ruleset.invented or None,
            "command": self.command,
            "seed": found.stored.seed if found.stored else found.plan.seed,
            "bots": list(found.bots),
            "replicates": 1 if found.stored else found.plan.replicates,
            "training": found.training,
            "games": measured.games,
            "games_played_for_report": found.main.arena.counts["games"],
            "draws": measured.count("draw"),
            "capped": measured.count("capped"),
            "errors": measured.count("error"),
            "first_score": measured.estimate("first_score").to_data(),
            "a_score": measured.estimate("a_score").to_data(),
            "turns": measured.estimate("mean_turns").to_data(),
            "decisions": measured.estimate("mean_decisions").to_data(),
            "endings": {x["ending"]: x["games"] for x in self._records("endings")},
            "findings": [each.to_data() for each in self.findings],
            "loadouts": {x.arena.name or "main": self._records("loadouts" + x.suffix) for x in found.fields},
            "cards": {
                status: list(statuses["card"][statuses["status"] == status])
                for status in (usage.UNIMPLEMENTED, usage.NEVER_PLAYABLE, usage.NEVER_PLAYED)
            },
            "drama": {name: figure.to_data() for name, figure in pace.drama(found.drama).items()},
            "load": {name: figure.to_data() for name, figure in found.load.items()},
            "metrics": self._records("metrics"),
            "tolerances": found.tolerances,
        }

    def html(self, *, linked: bool = False) -> str:
        """The page. `linked` adds links to the files that `save` writes beside it."""
        return pages.render(
            "report.html",
            title=f"{self.title}: balance report",
            report=self,
            study=self.study,
            summary=self.summary(),
            svgs=self._svgs,
            linked=linked,
            formats=FORMATS,
            most_rows=MOST_PAGE_ROWS,
            length_at=seats.length_at,
            pace=pace,
            checking_bot=CHECKING_BOT,
            effort=effort_setting(),
            meanings={name: meaning for name, (_, meaning) in DEFAULTS.items()},
        )

    def save(self, folder: str | Path) -> Path:
        """Write the page, `summary.json`, tables, charts and replays, and give the page's path."""
        return folders.save(folder, self.files())

    def files(self) -> dict[str, str]:
        """What `save` writes, by path within its folder."""
        games = {each.replay: example for each in self.findings if (example := each.finding.claim.example)}
        parts = {f"tables/{name}.csv": pages.csv_text(table) for name, table in self.tables.items()}
        parts |= {f"charts/{name}.svg": svg for name, svg in self._svgs.items()}
        parts |= {name: run_page(run.replay(number)) for name, (run, number) in games.items()}
        return folders.contents(self.html(linked=True), self.summary(), parts)

    @functools.cached_property
    def _drawings(self) -> dict[str, Drawing]:
        return exhibits.drawings(self.study, self.tables)

    @functools.cached_property
    def _svgs(self) -> dict[str, str]:
        return {name: style.svg(draw()) for name, draw in self._drawings.items()}

    def _records(self, name: str) -> Any:
        return json.loads(self.tables[name].to_json(orient="records")) if name in self.tables else []

    def __repr__(self) -> str:
        one, other = self.study.bots
        bots = one if one == other else f"{one} against {other}"
        cards = ", with the sample cards" if self.study.ruleset.invented else ""
        lines = [f"{self.title}: {self.study.main.measured.games:,} games, {bots}{cards}"]
        if "random" in self.study.bots:
            lines.append("  The play was random, which says little about balance between good players.")
        return "\n".join(lines + [f"  {each.label:<11}  {each.sentence}" for each in self.findings])

    def _outputs(self) -> Iterator[str | Figure]:
        rows = [{"verdict": x.label, "finding": x.sentence, "evidence": x.evidence} for x in self.findings]
        yield pages.render("notebook.html", report=self, findings=pd.DataFrame(rows))
        yield from (self.chart(name) for name in _IN_NOTEBOOKS if name in self._drawings)
