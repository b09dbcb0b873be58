"""Which tables and charts a study gives, by name. Whatever would be empty is left out."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from tcgkit.balance import ladder, load, matchups, pace, plots, restrictions, seats
from tcgkit.balance.cards.exhibits import card_drawings, card_tables
from tcgkit.balance.fields import Field
from tcgkit.balance.plots import Drawing, having
from tcgkit.balance.study import Study
from tcgkit.display import charts
from tcgkit.stats.metrics import (
    MATCHUP,
)
from tcgkit.stats.verdicts import EVEN

_CHOSEN_ROLES = ("action", "ability kind", "event", "keyword", "rule", "check")


def tables(study: Study) -> dict[str, pd.DataFrame]:
    measured = study.main.measured
    found = {
        "length": seats.length_table(measured),
        "endings": seats.ending_table(measured, study.ruleset),
        "metrics": seats.metric_table(measured, study.ruleset),
    }
    for field in study.fields:
        found |= {name + field.suffix: table for name, table in _field_tables(study, field)}
    found |= card_tables(study.cards)
    found |= {
        "rule_usage": study.cards.rule_usage,
        "mechanics": restrictions.restriction_table(study.restrictions, "mechanic"),
        "resources": pace.resource_table(study.turns),
        "win_probability": pace.chance_table(study.turns),
        "drama": pace.drama_table(pace.drama(study.drama)),
        "ladder": ladder.ladder_table(study.rungs),
        "load": load.load_table(study.load),
        "load_causes": study.load_causes,
        "tracked_values": study.tracked,
    }
    return {name: table for name, table in found.items() if len(table)}


def _field_tables(study: Study, field: Field) -> Iterator[tuple[str, pd.DataFrame]]:
    measured, limits = field.measured, study.tolerances
    if not field.rows:
        yield "seats", seats.seat_table(measured, field.judged, limits["first_score"])
    yield "loadouts", matchups.field_table(measured, field.judged, limits["deck"])
    yield "matchups", matchups.matchup_table(measured, field.arena.names, limits["matchup"])


def drawings(study: Study, found: dict[str, pd.DataFrame]) -> dict[str, Drawing]:
    """For each chart, a function that draws it."""
    drawn: dict[str, Drawing] = {}
    for field in study.fields:
        end = field.suffix
        own = {name.removesuffix(end): table for name, table in found.items() if name.endswith(end)}
        drawn |= {name + end: drawing for name, drawing in _field_drawings(study, field, own)}
    return drawn | dict(card_drawings(study.cards, found)) | dict(_main_drawings(study, found))


def _field_drawings(
    study: Study, field: Field, found: dict[str, pd.DataFrame]
) -> Iterator[tuple[str, Drawing]]:
    def around(centre: float, tolerance: str) -> tuple[float, float]:
        return centre - study.tolerances[tolerance], centre + study.tolerances[tolerance]

    if (table := having(found, "seats", "first_score")) is not None:
        band, names = around(EVEN, "first_score"), list(table["loadout"])
        yield (
            "seats",
            partial(charts.intervals, table, names, "first_score", "first player's score", band=band),
        )
    if (table := having(found, "loadouts", "score")) is not None:
        band, names = around(EVEN, "deck"), list(table["loadout"])
        yield (
            "loadouts",
            partial(charts.intervals, table, names, "score", "score against the field", band=band),
        )
        yield "matchups", partial(charts.heat_map, *(_grid(table) if field.rows else _matrix(field, names)))


def _main_drawings(study: Study, found: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Drawing]]:
    table: pd.DataFrame | None = found["endings"]
    if table is not None and len(table) > 1:
        names = [
            x if kind == "finished" else f"{kind}: {x}" for x, kind in table[["ending", "outcome"]].to_numpy()
        ]
        yield "endings", partial(charts.bars, names, list(table["share"]), "share of games", shares=True)
    for name, draw in (
        ("length", plots.lengths),
        ("resources", plots.resources),
        ("win_probability", plots.winners_chance),
    ):
        if name in found:
            yield name, partial(draw, found[name])
    table = study.cards.rule_usage[
        study.cards.rule_usage["role"].isin(_CHOSEN_ROLES) & (study.cards.rule_usage["uses"] > 0)
    ]
    if len(table):
        uses = table.groupby(["name", "role"])["per_game"].sum().sort_values(ascending=False, kind="stable")
        names = [f"{name} ({role.split()[0]})" for name, role in uses.index]
        yield "rule_usage", partial(charts.bars, names, list(uses), "uses a game")
    if (table := having(found, "mechanics", "worth")) is not None:
        names, axis = list(table["mechanic"]), "points lost without it"
        yield "mechanics", partial(charts.intervals, table, names, "worth", axis, centre=0.0)
    if (table := having(found, "ladder", "score")) is not None:
        names = [f"{bot} / {opponent}" for bot, opponent in zip(table["bot"], table["opponent"], strict=True)]
        yield "ladder", partial(charts.intervals, table, names, "score", "score of the first bot named")
    if (table := having(found, "load_causes", "actions")) is not None:
        parts = {name: list(table[name]) for name in ("actions", "choices", "passes")}
        yield "load_causes", partial(charts.stacked_bars, list(table["rule"]), parts, "decisions a turn")


def _matrix(field: Field, names: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    figures = [[field.measured.estimate(MATCHUP, one, other) for other in names] for one in names]
    scores = pd.DataFrame([[each.estimate for each in row] for row in figures], names, names)
    return scores, pd.DataFrame([[each.margin for each in row] for row in figures], names, names)


def _grid(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Loadouts of two picks, the first by the second."""
    parts = table["loadout"].str.split("+", n=1, expand=True)
    cells = table.assign(row=parts[0], column=parts[1], margin=(table["score_high"] - table["score_low"]) / 2)
    scores, margins = (cells.pivot(index="row", columns="column", values=x) for x in ("score", "margin"))
    order = scores.mean(axis=1).sort_values(ascending=False, kind="stable").index
    return scores.loc[order], margins.loc[order]
