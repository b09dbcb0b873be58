"""`compare`: what variants change, beside a base."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from attrs import evolve
from matplotlib.figure import Figure

from tcgkit import progress
from tcgkit.arena.measurements import TURNED
from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, settings_between
from tcgkit.experiments import charts
from tcgkit.experiments.changes import Changes
from tcgkit.experiments.results import UNSETTLED_NOTE, Experiment, Playing, Section, Source, records, running
from tcgkit.experiments.spotlights import ACTION_COLUMNS, CARD_COLUMNS, Spotlight
from tcgkit.experiments.wording import differences_table, drift_text
from tcgkit.outputs import page_path
from tcgkit.ruleset import SEAT_NAMES, Ruleset, differences, fingerprint, load
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.runner import Replay, budgets
from tcgkit.runner.schedule import with_players
from tcgkit.stats.estimates import Z
from tcgkit.stats.verdicts import CHANGED, NEGLIGIBLE, UNDECIDED, UNSETTLED

GAMES = 20_000
DOUBLED = 1
_MOST_LINES = 8
_DRIFT = ["name", "metric", "base", "variant", "difference", "drift", "low", "high"]

Variant = Source | Mapping[str, Any]


class Comparison(Experiment):
    """Variants against a base.

    `metrics` has a row for each variant and metric, `side_effects` one for each ending, deck, matchup and
    card, and `turned` some games whose winner changed. `changes` says what differs in the rules, and `drift`
    has how far each difference moved when the training last doubled, to the effort in `training`.
    For a variant that changes cards, `cards` has their values and every card's rates. `actions` has the uses
    of each action in a game.
    """

    def __init__(self, played: Changes, *, one_family: bool = False) -> None:
        self.base, self.plan, self._played = played.base.ruleset, played.plan, played
        self.changes = {name: differences(self.base, each.ruleset) for name, each in played.variants.items()}
        self.metrics, self.side_effects = played.tables(one_family=one_family)
        alike = [x for x, y in played.variants.items() if y.ruleset.player_count == self.base.player_count]
        turned = [{"name": name, **row} for name in alike for row in played.measured[name].turned]
        self._spotlights = {
            name: Spotlight.of(played, name) for name in progress.each([] if one_family else alike)
        }
        self.cards = _stacked([each.cards for each in self._spotlights.values()], CARD_COLUMNS)
        self.actions = _stacked([each.actions for each in self._spotlights.values()], ACTION_COLUMNS)
        self.turned, self.drift = (
            pd.DataFrame(turned, columns=["name", *TURNED]),
            _drift_table(played, self.metrics),
        )
        self.games, self.replicates, self.errors = self.plan.games, self.plan.replicates, played.errors
        self.training = {
            name: x.trunk.work * x.trunk.effort for name, x in played.variants.items() if x.trunk
        }
        self.notes = list(played.absences())
        if not (self.metrics["settled"].all() and self.side_effects["settled"].all()):
            self.notes.append(UNSETTLED_NOTE)
        if self.metrics["withheld"].any() or self.side_effects["withheld"].any():
            self.notes.append(
                "Some verdicts are withheld, because capped or failed games could overturn them."
            )

    @property
    def title(self) -> str:
        return f"Changes to {self.base.title or self.base.name}"

    @property
    def method(self) -> str:
        return self.plan.method("side")

    def plot(self, *metrics: str) -> Figure:
        """A forest plot of these metrics, or of all that aren't zero on both sides."""
        for name in metrics:
            if name not in set(self.metrics["metric"]):
                raise mistake(unknown("metric", name, self.metrics["metric"]))
        rows = self.metrics[self.metrics["metric"].isin(metrics)] if metrics else _telling(self.metrics)
        if len(metrics) == 1:
            return charts.forest(rows, list(rows["name"]))
        return charts.forest(
            rows, list(rows["metric"]), list(rows["name"]) if len(self.changes) > 1 else None
        )

    def replay(self, name: str | None = None) -> tuple[Replay, Replay]:
        """A deal whose winner a variant changed, under the base and under that variant."""
        if name is not None and name not in self.changes:
            raise mistake(unknown("variant", name, self.changes))
        turned = self.turned if name is None else self.turned[self.turned["name"] == name]
        if turned.empty:
            raise mistake("no deal of the first block had another winner")
        name, game = turned["name"].iloc[0], int(turned["game"].iloc[0])
        sides = self._played.first_games(str(name))
        before, after = (each.play(evolve(each.legs()[0], games=game + 1)) for each in sides)
        return before.replay(game), after.replay(game)

    def summary(self) -> dict[str, Any]:
        variants = []
        for name, changes in self.changes.items():
            metrics, drift = (records(_of(table, name)) for table in (self.metrics, self.drift))
            variants.append(
                {
                    "name": name,
                    "changes": changes,
                    "training": self.training.get(name),
                    "metrics": {row.pop("metric"): row for row in metrics},
                    "drift": {row.pop("metric"): row for row in drift},
                    "cards": records(_of(self.cards, name)),
                    "actions": records(_of(self.actions, name)),
                    "side_effects": records(_of(self.side_effects, name)),
                    "turned": records(_of(self.turned, name)),
                }
            )
        sizes = {"games": self.games, "replicates": self.replicates, "errors": self.errors}
        return {"base": self.base.name, **sizes, "variants": variants, "notes": self.notes}

    def _sections(self, full: bool) -> list[Section]:
        """What each tweak was about comes first. With one variant, that is above the chart."""
        sections, is_alone = [], len(self.changes) == 1
        for name, changes in self.changes.items():
            rules = f"In the rules: {_joined(changes, full)}." if changes else "The rules are the same."
            about = self._spotlights[name].sections(full) if name in self._spotlights else []
            sections += [evolve(each, leads=is_alone) for each in (Section(name, [rules]), *about)]
            sections.append(Section(table=differences_table(_telling(_of(self.metrics, name)), "metric")))
            sections += self._drift(name) + self._side_effects(name, full) + self._turned(name, full)
        return [*sections, Section(lines=self.notes)]

    def _drift(self, name: str) -> list[Section]:
        """The scores, and the length if its drift is more than noise."""
        rows = _of(self.drift, name)
        moved = (rows["metric"] == "mean_turns") & ((rows["low"] > 0) | (rows["high"] < 0))
        lines = [
            drift_text(row, self.training[name])
            for _, row in rows[rows["metric"].isin([self._played.main, "a_score"]) | moved].iterrows()
        ]
        return [Section(lines=lines)] if lines else []

    def _side_effects(self, name: str, full: bool) -> list[Section]:
        rows = _of(self.side_effects, name)
        if rows.empty:
            return []
        counts = rows["verdict"].where(rows["settled"], UNSETTLED).value_counts()
        tally = ", ".join(f"{counts.get(each, 0)} {each}" for each in (CHANGED, NEGLIGIBLE, UNDECIDED))
        tally += f", {counts[UNSETTLED]} {UNSETTLED}" if UNSETTLED in counts else ""
        rows = rows.assign(size=rows["difference"].abs(), changed=rows["verdict"] == CHANGED)
        rows = rows.sort_values(["changed", "size"], ascending=False)
        every, changed = (differences_table(x, "subject", "kind") for x in (rows, rows[rows["changed"]]))
        line = f"Side effects on endings, decks' scores and how often cards are played: {tally}."
        if not full:
            return [Section(lines=[line], table=changed.head(_MOST_LINES))]
        return [Section(lines=[line], table=changed, folded=[("Table: every side effect", every)])]

    def _turned(self, name: str, full: bool) -> list[Section]:
        rows = _of(self.turned, name)
        if rows.empty:
            return []
        row = rows.iloc[0]
        old, new = (f"on turn {row[column]}" for column in ("base_turns", "turns"))
        if min(row["base_winner"], row["winner"]) < 0:  # A side of several won, or the rules did.
            told = f"ended {old}, and now ends otherwise {new}"
        else:
            was, now = (SEAT_NAMES[row[column]] for column in ("base_winner", "winner"))
            told = f"went to the {was} player {old}, and now to the {now} {new}"
        line = f"A deal that turned around: game {row['game']} {told}."
        if not full:
            return [Section(lines=[line])]
        before, after = self.replay(name)
        folded = [("The game under the base", before.text()), (f"The game under {name}", after.text())]
        return [Section(lines=[line], folded=folded)]


def compare(
    base: Source,
    *variants: Variant | Iterable[Variant],
    games: int = GAMES,
    precision: float | None = None,
    doubled: int = DOUBLED,
    players: int | None = None,
    out: str | Path | None = None,
    **playing: Unpack[Playing],
) -> Comparison:
    """Each variant against the base, on the same deals, with bots that have trained equally long on each.

    A variant is a ruleset, its name or path, or a dict of settings. `games` is for each side. With
    `precision`, games and replicates are added until the first player's score is known to within it.
    `doubled` is how many more times the training of both sides may double while a difference still moves.
    `players` is the count on every side whose settings don't give another.
    """
    rules = with_players(load(base), players)
    named: dict[str, Ruleset] = {}
    for given in variants:
        for each in [given] if isinstance(given, str | Path | Ruleset | Mapping) else given:
            name, variant = _named(rules, each, players)
            named[f"{name} ({len(named) + 1})" if name in named else name] = variant
    if not named:
        raise mistake("name a variant to compare, or a tweak such as --try KEY=VALUE")
    if doubled < 0:
        raise mistake(f"doubled is a number of doublings, not {doubled}")
    if precision is not None and not 0 < precision < 1:
        raise mistake(f"precision is half the width of a score's interval, such as 0.01, not {precision:g}")
    page = None if out is None else page_path(out)
    budget = evolve(budgets.EXPERIMENT, most=budgets.EXPERIMENT.least * 2**doubled)
    with running(f"Changes to {rules.name}", Plan(games=games, budget=budget, **playing)) as plan:
        with progress.stage("", 0.4 if precision else 0.9):
            played = Changes(rules, named, plan, cards=True)
        notes = played.sharpen(precision) if precision else []
        result = Comparison(played)
        result.notes += notes
    if page:
        result.save(page)
    return result


def _drift_table(played: Changes, metrics: pd.DataFrame) -> pd.DataFrame:
    """How far each difference moved in the last doubling, with that move's own interval."""
    rows = []
    for row in metrics[_DRIFT[:5]].itertuples(index=False):
        if move := played.moves[row[0]].get((row[1],)):
            margin = Z * math.sqrt(move.variance)
            rows.append((*row, move.size, move.size - margin, move.size + margin))
    return pd.DataFrame(rows, columns=_DRIFT)


def _named(base: Ruleset, given: Variant, players: int | None) -> tuple[str, Ruleset]:
    if isinstance(given, Mapping):
        return label(given) or base.name, base.tweak(dict(given))
    variant = with_players(load(given), players)
    settings = settings_between(base, variant) if variant.name == base.name else {}
    is_tweak = settings and fingerprint(base.tweak(settings)) == fingerprint(variant)
    return label(settings) if is_tweak else variant.name, variant


def _joined(changes: list[str], full: bool) -> str:
    more = 0 if full else len(changes) - _MOST_LINES
    return "; ".join([*changes[:_MOST_LINES], f"and {more} more"] if more > 0 else changes)


def _stacked(tables: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    rows = [row for table in tables for row in table.to_dict("records")]
    flags = [name for name in columns if name in ("tweaked", "touched", "withheld", "settled")]
    return pd.DataFrame(rows, columns=columns).astype({"more_games": "Int64"} | dict.fromkeys(flags, "bool"))


def _of(table: pd.DataFrame, name: str) -> pd.DataFrame:
    return table[table["name"] == name].drop(columns="name")


def _telling(metrics: pd.DataFrame) -> pd.DataFrame:
    idle = metrics["metric"].isin(["draw_rate", "unfinished_rate"]) & (
        metrics["base"] + metrics["variant"] == 0
    )
    return metrics[~idle]
