"""A balance report on one game, as a page, a folder, tables and charts."""

import functools
import json
import textwrap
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
from tcgkit.balance.opening import opening
from tcgkit.balance.people.playtests import Playtests
from tcgkit.balance.plots import Drawing
from tcgkit.balance.study import Study
from tcgkit.display import pages, style
from tcgkit.display.cards import Faces
from tcgkit.display.notebooks import Displayed
from tcgkit.display.replay_page import run_page
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.stats.seats import fair_share, is_duel
from tcgkit.version import __version__

MOST_PAGE_ROWS = 150
_TEXT_WIDTH = 110
_IN_NOTEBOOKS = ("seats", "loadouts", "card_values")
_SHARES = ("first_score", "score", "share", "equilibrium", "playable", "played", "win_rate", "thought_best")
_LANDS = ("opening_hand", "drawn", "in_hand", "not_seen")
FORMATS: pages.Formats = {
    **dict.fromkeys((*_SHARES, *_LANDS), pages.percent),
    **dict.fromkeys(("value", "worth", "improvement", "gain"), pages.points),
    **dict.fromkeys(("edge", "screened_edge", "bar", "apart", "together", "extra"), pages.points),
    **dict.fromkeys(("pick_rate", "play_rate"), pages.percent),
    **dict.fromkeys(("tenth", "lower_quartile", "median", "upper_quartile", "ninetieth"), pages.percent),
    "q": "{:.3f}".format,
}


def title_of(ruleset: Ruleset) -> str:
    """A game's title, with its variant's name."""
    variant, title = ruleset.name.partition("/")[2], ruleset.title or ruleset.name
    return f"{title} ({variant})" if variant and variant.casefold() not in title.casefold() else title


@define(eq=False, repr=False, slots=False)
class Report(Displayed):
    """Findings and their evidence. `tables` holds DataFrames by name, and `chart(name)` draws a figure."""

    study: Study
    findings: list[Headline]
    command: str
    people: Playtests | None = None

    @property
    def title(self) -> str:
        return title_of(self.study.ruleset)

    @property
    def heading(self) -> str:
        """The game, and what the report rests on."""
        ruleset, bots = self.study.ruleset, " against ".join(dict.fromkeys(self.study.bots))
        count = "" if is_duel(ruleset) else f" for {ruleset.player_count}"
        cards = ", with the sample cards" if ruleset.invented else ""
        return f"{self.title}: {self.study.main.measured.games:,} games{count}, {bots}{cards}"

    @functools.cached_property
    def opening(self) -> list[str]:
        """What a designer would say of it aloud, in a paragraph or two."""
        said = opening(self.study, [each.finding.claim for each in self.findings])
        caveat = "The play was random, which says little about balance between good players."
        return [caveat] * ("random" in self.study.bots) + said

    @property
    def errors(self) -> int:
        """How many games ended in error, in any part of the report."""
        stored = self.study.stored.summary()["errors"] if self.study.stored else 0
        return int(stored + self.study.main.arena.counts["errors"])

    @functools.cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        return exhibits.tables(self.study) | (self.people.tables if self.people else {})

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
        statuses = found.cards.usage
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
            "players": found.ruleset.player_count,
            "seat_scores": [each.to_data() for each in seats.every_score(measured, found.ruleset)],
            "a_score": measured.estimate("a_score").to_data(),
            "turns": measured.estimate("mean_turns").to_data(),
            "decisions": measured.estimate("mean_decisions").to_data(),
            "endings": {x["ending"]: x["games"] for x in self._records("endings")},
            "opening": self.opening,
            "findings": [each.to_data() for each in self.findings],
            "loadouts": {x.arena.name or "main": self._records("loadouts" + x.suffix) for x in found.fields},
            "cards": {
                status: list(statuses["card"][statuses["status"] == status])
                for status in (usage.UNIMPLEMENTED, usage.NEVER_PLAYABLE, usage.NEVER_PLAYED)
            },
            "drama": {name: figure.to_data() for name, figure in found.drama_figures.items()},
            "luck": {"deal": found.luck.share.to_data(), "repeats": found.luck.repeats.to_data()},
            "load": {name: figure.to_data() for name, figure in found.load.items()},
            "metrics": self._records("metrics"),
            "people": self.people and self.people.to_data(),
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
            faces=Faces(self.study.ruleset),
            duel=is_duel(self.study.ruleset),
            together=self.study.ruleset.cooperative,
            fair=fair_share(self.study.ruleset),
            checking_bot=CHECKING_BOT,
            effort=effort_setting(),
            meanings={name: meaning for name, (_, meaning) in DEFAULTS.items()},
        )

    def save(self, folder: str | Path) -> Path:
        """Write the page, `summary.json`, tables, charts and replays, and give the page's path."""
        return folders.save(folder, self.files())

    def files(self) -> dict[str, str]:
        """What `save` writes, by path within its folder."""
        games = {
            x.replay: example for x in self.findings if x.replay and (example := x.finding.claim.example)
        }
        parts = {f"tables/{name}.csv": pages.csv_text(table) for name, table in self.tables.items()}
        parts |= {f"charts/{name}.svg": svg for name, svg in self._svgs.items()}
        parts |= {name: run_page(run.replay(number)) for name, (run, number) in games.items()}
        parts |= self.people.files() if self.people else {}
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
        lines = [self.heading, *(textwrap.fill(x, _TEXT_WIDTH) for x in self.opening), ""]
        for each in self.findings:
            for label, text in ((each.label, each.sentence), ("", each.advice)):
                lines += textwrap.wrap(
                    text, _TEXT_WIDTH, initial_indent=f"  {label:<13}", subsequent_indent=" " * 15
                )
        return "\n".join(lines + (["", self.people.sentence] if self.people else []))

    def _outputs(self) -> Iterator[str | Figure]:
        rows = [
            {
                "verdict": x.label,
                "finding": pages.Noted(f"{x.sentence} {x.advice}", x.evidence, is_number=False),
            }
            for x in self.findings
        ]
        yield pages.render("notebook.html", report=self, findings=pd.DataFrame(rows))
        yield from (self.chart(name) for name in _IN_NOTEBOOKS if name in self._drawings)
