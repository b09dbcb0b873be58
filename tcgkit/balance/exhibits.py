"""Which tables and charts a study gives, by name. Whatever would be empty is left out."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from tcgkit.arena.tolerances import seat_band
from tcgkit.balance import choices, ladder, load, luck, matchups, pace, plots, restrictions, seats
from tcgkit.balance.cards.exhibits import card_drawings, card_tables
from tcgkit.balance.fields import Field
from tcgkit.balance.plots import Drawing, having
from tcgkit.balance.study import Study
from tcgkit.display import charts
from tcgkit.stats.metrics import (
    MATCHUP,
    main_metric,
)
from tcgkit.stats.seats import fair_share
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
        found |= {name + field.suffix: table for name, table in _field_tables(field)}
    found |= card_tables(study.cards)
    found |= {
        "rule_usage": study.cards.rule_usage,
        "mechanics": restrictions.restriction_table(study.restrictions, "mechanic"),
        "resources": pace.resource_table(study.turns, study.ruleset.sides),
        "win_probability": pace.chance_table(study.turns),
        "drama": pace.drama_table(study.drama_figures),
        "ladder": ladder.ladder_table(study.rungs, together=study.ruleset.cooperative),
        "luck": luck.luck_table(study.luck),
        "choices": choices.favourite_table(study.favourites),
        "load": load.load_table(study.load),
        "load_causes": study.load_causes,
        "tracked_values": study.tracked,
    }
    return {name: table for name, table in found.items() if len(table)}


def _field_tables(field: Field) -> Iterator[tuple[str, pd.DataFrame]]:
    if not field.rows:
        yield "seats", seats.seat_table(field)
    yield "loadouts", matchups.field_table(field)
    yield "matchups", matchups.matchup_table(field)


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
    ruleset, limits = study.ruleset, study.tolerances
    column, axis = (main_metric(ruleset), "games won" if ruleset.cooperative else "first player's score")
    column, axis = (column, axis) if len(ruleset.sides) <= 2 else ("score", "score")
    if (table := having(found, "seats", column)) is not None:
        fine = seat_band(ruleset, limits)
        draw = partial(charts.intervals, table, list(table.iloc[:, 0]), column, axis)
        yield "seats", partial(draw, centre=(fine.low + fine.high) / 2, band=(fine.low, fine.high))
    if (table := having(found, "loadouts", "score")) is not None:
        par, names = field.measured.par, list(table["loadout"])
        axis, band = (
            "games won" if ruleset.cooperative else "score against the field",
            (par - limits["deck"], par + limits["deck"]),
        )
        yield "loadouts", partial(charts.intervals, table, names, "score", axis, centre=par, band=band)
        if field.rows or "matchups" in found:
            cells = (*_grid(table), par) if field.rows else (*_matrix(field, names), EVEN)
            yield "matchups", partial(charts.heat_map, *cells)


def _main_drawings(study: Study, found: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Drawing]]:
    table: pd.DataFrame | None = found["endings"]
    if table is not None and len(table) > 1:
        names = [
            x if kind == "finished" else f"{kind}: {x}" for x, kind in table[["ending", "outcome"]].to_numpy()
        ]
        yield "endings", partial(charts.bars, names, list(table["share"]), "share of games", shares=True)
    fair = fair_share(study.ruleset) if len(study.ruleset.sides) > 1 else EVEN
    for name, draw in (
        ("length", plots.lengths),
        ("resources", plots.resources),
        ("win_probability", partial(plots.winners_chance, fair=fair)),
    ):
        if name in found and (name != "length" or len(found[name]) > 1):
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
    column, axis = (
        ("gain", "points of win rate")
        if study.ruleset.cooperative
        else ("score", "score of the first bot named")
    )
    if (table := having(found, "ladder", column)) is not None:
        names, level = [f"{x.stronger} / {x.weaker}" for x in study.rungs], study.rungs[0].gain.level
        yield "ladder", partial(charts.intervals, table, names, column, axis, centre=level)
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
