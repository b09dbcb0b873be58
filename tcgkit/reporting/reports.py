"""`report`: a balance report on one game, as a page, a folder, tables and charts."""

import functools
import json
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from attrs import define, evolve
from matplotlib.figure import Figure

from tcgkit.analysis import pace, seats, usage
from tcgkit.analysis.arena import CHECKING_BOT, Plan
from tcgkit.analysis.findings import findings
from tcgkit.analysis.study import DEFAULT_GAMES, Study, study, study_of_run
from tcgkit.analysis.tolerances import DEFAULTS
from tcgkit.reporting import exhibits, folders, pages, style
from tcgkit.reporting.headlines import Headline, headline
from tcgkit.reporting.replay_page import write_replay
from tcgkit.ruleset import Loadout, Ruleset, load
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner import Run, is_run, open_run
from tcgkit.version import __version__

Source = Ruleset | Run | str | Path

MOST_PAGE_ROWS = 150
_SHARES = ("first_score", "score", "share", "equilibrium", "playable", "played")
_LANDS = ("opening_hand", "drawn", "in_hand", "not_seen")
FORMATS: pages.Formats = {
    **dict.fromkeys((*_SHARES, *_LANDS), pages.percent),
    **dict.fromkeys(("value", "worth", "beyond_cost", "improvement"), pages.points),
    **dict.fromkeys(("tenth", "lower_quartile", "median", "upper_quartile", "ninetieth"), pages.percent),
    "q": "{:.3f}".format,
}
_NAMED_BOT = re.compile(r"random|learned|search(:\d+)?")


@define(eq=False, repr=False, slots=False)
class Report:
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
        found, tally = self.study, self.study.main.tally
        outcomes = {
            x: sum(n for (kind, _), n in tally.endings.items() if kind == x)
            for x in ("draw", "capped", "error")
        }
        statuses = self.study.card_usage
        return {
            "version": __version__,
            "ruleset": found.ruleset.name,
            "command": self.command,
            "seed": found.stored.seed if found.stored else found.plan.seed,
            "bots": list(found.bots),
            "replicates": 1 if found.stored else found.main.arena.replicates,
            "games": tally.games,
            "games_played_for_report": sum(field.arena.played for field in found.fields),
            "draws": outcomes["draw"],
            "capped": outcomes["capped"],
            "errors": outcomes["error"],
            "first_score": tally.rate("first").to_data(),
            "a_score": tally.rate("side a").to_data(),
            "turns": tally.mean("turns").to_data(),
            "decisions": tally.mean("decisions").to_data(),
            "endings": {x["ending"]: x["games"] for x in self._records("endings")},
            "findings": [each.to_data() for each in self.findings],
            "loadouts": {
                x.arena.name or "main": self._records("loadouts" + exhibits.suffix(x)) for x in found.fields
            },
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
            suffix=exhibits.suffix,
            span=pages.span,
            length_at=seats.length_at,
            pace=pace,
            checking_bot=CHECKING_BOT,
            meanings={name: meaning for name, (_, meaning) in DEFAULTS.items()},
        )

    def save(self, folder: str | Path) -> Path:
        """Write the page, `summary.json`, tables, charts and replays, and give the page's path."""
        folder = Path(folder)
        sheets = {f"tables/{name}.csv": table for name, table in self.tables.items()}
        pictures = {f"charts/{name}.svg": svg for name, svg in self._svgs.items()}
        games = {each.replay: example for each in self.findings if (example := each.finding.claim.example)}
        page = self.html(linked=True)
        folders.begin(folder, self.summary(), [*sheets, *pictures, *games])
        for name, table in sheets.items():
            pages.write_csv(folder / name, table)
        for name, svg in pictures.items():
            pages.write(folder / name, svg)
        for name, (run, number) in games.items():
            write_replay(run.replay(number), folder / name)
        return pages.write(folder / folders.PAGE, page)

    @functools.cached_property
    def _drawings(self) -> dict[str, exhibits.Drawing]:
        return exhibits.drawings(self.study, self.tables)

    @functools.cached_property
    def _svgs(self) -> dict[str, str]:
        return {name: style.svg(draw()) for name, draw in self._drawings.items()}

    def _records(self, name: str) -> Any:
        return json.loads(self.tables[name].to_json(orient="records")) if name in self.tables else []

    def __repr__(self) -> str:
        one, other = self.study.bots
        bots = one if one == other else f"{one} against {other}"
        lines = [f"{self.title}: {self.study.main.tally.games:,} games, {bots}"]
        if "random" in self.study.bots:
            lines.append("  The play was random, which says little about balance between good players.")
        return "\n".join(lines + [f"  {each.verdict:<9}  {each.sentence}" for each in self.findings])

    def _repr_html_(self) -> str:
        return pages.framed(self.html())


def report(
    source: Source,
    games: int | None = None,
    *,
    seed: int = 0,
    bots: Any = None,
    decks: str | Sequence[str | Path | Loadout] | None = None,
    settings: Mapping[str, Any] | None = None,
    thorough: bool = False,
    effort: float = 1.0,
    workers: int | None = None,
    scheduler: Any = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> Report:
    """Report on the balance of a ruleset, or of a run or a run's folder.

    games: how many the main figures rest on, by default 10,000. Every experiment grows or shrinks with it.
    bots, decks, effort, workers, scheduler: as for `simulate`. A run brings its own bots and decks.
    settings: parameters, rulings or `cards.<name>.<stat>` to change first.
    thorough: check the findings with `search`, replace more cards, and play more games in each experiment.
    out: a folder to save the report in.
    """
    if games is not None and (not isinstance(games, int) or games < 1):
        raise mistake(f"games is a whole number from 1, not {games!r}")
    if out is not None:
        folders.check(Path(out))
    opened = opened_source(source, settings, brings_own=bots is not None or decks is not None)
    named = [decks] if isinstance(decks, str | Path | Loadout) else list(decks or ())
    plan = Plan(
        games or DEFAULT_GAMES, seed, _pair(bots or "learned"), effort, thorough, workers, scheduler, progress
    )
    if isinstance(opened, Run):
        # A function can't be stored with its run, so the experiments that the run lacks fall to `learned`.
        own = [name if _NAMED_BOT.fullmatch(name) else "learned" for name in opened.bots]
        plan = evolve(plan, games=games or min(len(opened), DEFAULT_GAMES), bots=_pair(own))
        found, rules, given = study_of_run(opened, plan), [opened.ruleset.name], [str(opened.path or "RUN")]
        default = opened.ruleset.default_decks or tuple(opened.ruleset.decks) or ("none",)
        deck_names = [] if set(opened.decks) == set(default) else list(opened.decks)
    else:
        found = study(opened, plan, named)
        deck_names = [each.name if isinstance(each, Loadout) else str(each) for each in named]
        rules = [opened.name if isinstance(source, Ruleset) else str(source)]
        rules += [word for key, value in (settings or {}).items() for word in ("--set", f"{key}={value}")]
        given = rules + (["--decks", ",".join(deck_names)] if named else [])
        given += (
            [] if plan.bots == ("learned", "learned") else ["--bots", ",".join(dict.fromkeys(found.bots))]
        )
    given += ["--games", str(plan.games), "--seed", str(seed), *(["--effort", f"{effort:g}"] * (effort != 1))]
    command = shlex.join(["tcgkit", "report", *given, *(["--thorough"] * thorough)])
    made = Report(found, [headline(found, each, rules, deck_names) for each in findings(found)], command)
    if out is not None:
        made.save(out)
    return made


def opened_source(source: Source, settings: Mapping[str, Any] | None, *, brings_own: bool) -> Ruleset | Run:
    """The run or the ruleset that a source stands for. `brings_own` says that bots or decks were named."""
    if isinstance(source, str | Path) and is_run(source):
        source = open_run(source)
    if not isinstance(source, Run):
        return load(source, settings)
    if settings or brings_own:
        raise mistake("a run has its own rules, bots and decks; to change them, report on the ruleset")
    return source


def _pair(bots: Any) -> tuple[Any, Any]:
    specs = list(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots]
    if len(specs) not in (1, 2):
        raise mistake(f"give one bot or two, not {len(specs)}")
    return specs[0], specs[-1]
