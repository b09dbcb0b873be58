"""Which tables and charts a study gives, by name. Whatever would be empty is left out."""

from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from tcgkit.balance import ladder, load, matchups, pace, plots, replacements, restrictions, seats
from tcgkit.balance.study import Field, Study
from tcgkit.display import charts
from tcgkit.ruleset.spelling import slug
from tcgkit.stats.metrics import (
    MATCHUP,
)
from tcgkit.stats.verdicts import EVEN

Drawing = Callable[[], Figure]

_CHOSEN_ROLES = ("action", "ability kind", "event", "keyword", "rule", "check")


def suffix(field: Field) -> str:
    """What sets the names of another format's exhibits apart from the main field's."""
    return "_" + slug(field.arena.name).replace("-", "_") if field.arena.name else ""


def tables(study: Study) -> dict[str, pd.DataFrame]:
    measured = study.main.measured
    found = {
        "length": seats.length_table(measured),
        "endings": seats.ending_table(measured, study.ruleset),
        "metrics": seats.metric_table(measured, study.ruleset),
    }
    for field in study.fields:
        found |= {name + suffix(field): table for name, table in _field_tables(study, field)}
    found |= {
        "card_usage": study.card_usage,
        "rule_usage": study.rule_usage,
        "mechanics": restrictions.restriction_table(study.restrictions, "mechanic"),
        "shared_cards": restrictions.restriction_table(study.market, "card"),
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
    yield "card_values", field.screen
    yield "replacements", replacements.replacement_table(field.replaced)
    # Where nobody brings a deck, what is drawn says nothing about a loadout.
    if len(field.screen) or field is study.main:
        yield "seventeen_lands", field.lands


def drawings(study: Study, found: dict[str, pd.DataFrame]) -> dict[str, Drawing]:
    """For each chart, a function that draws it."""
    drawn: dict[str, Drawing] = {}
    for field in study.fields:
        end = suffix(field)
        own = {name.removesuffix(end): table for name, table in found.items() if name.endswith(end)}
        drawn |= {name + end: drawing for name, drawing in _field_drawings(study, field, own)}
    return drawn | dict(_main_drawings(study, found))


def _field_drawings(
    study: Study, field: Field, found: dict[str, pd.DataFrame]
) -> Iterator[tuple[str, Drawing]]:
    def around(centre: float, tolerance: str) -> tuple[float, float]:
        return centre - study.tolerances[tolerance], centre + study.tolerances[tolerance]

    if (table := _with(found, "seats", "first_score")) is not None:
        band, names = around(EVEN, "first_score"), list(table["loadout"])
        yield (
            "seats",
            partial(charts.intervals, table, names, "first_score", "first player's score", band=band),
        )
    if (table := _with(found, "loadouts", "score")) is not None:
        band, names = around(EVEN, "deck"), list(table["loadout"])
        yield (
            "loadouts",
            partial(charts.intervals, table, names, "score", "score against the field", band=band),
        )
        yield "matchups", partial(charts.heat_map, *(_grid(table) if field.rows else _matrix(field, names)))
    in_points = partial(charts.intervals, column="value", axis="points of score a copy", centre=0.0)
    if (table := _with(found, "card_values", "value")) is not None:
        yield "card_values", partial(in_points, table, _card_labels(table))
        if "beyond_cost" in table:
            yield "value_against_cost", partial(plots.value_against_cost, table)
    if (table := _with(found, "replacements", "value")) is not None:
        yield "replacements", partial(in_points, table, _card_labels(table), band=around(0, "card"))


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
    table = study.rule_usage[study.rule_usage["role"].isin(_CHOSEN_ROLES) & (study.rule_usage["uses"] > 0)]
    if len(table):
        uses = table.groupby(["name", "role"])["per_game"].sum().sort_values(ascending=False, kind="stable")
        names = [f"{name} ({role.split()[0]})" for name, role in uses.index]
        yield "rule_usage", partial(charts.bars, names, list(uses), "uses a game")
    for name, noun in (("mechanics", "mechanic"), ("shared_cards", "card")):
        if (table := _with(found, name, "worth")) is not None:
            axis = "points lost without it"
            yield name, partial(charts.intervals, table, list(table[noun]), "worth", axis, centre=0.0)
    if (table := _with(found, "ladder", "score")) is not None:
        names = [f"{bot} / {opponent}" for bot, opponent in zip(table["bot"], table["opponent"], strict=True)]
        yield "ladder", partial(charts.intervals, table, names, "score", "score of the first bot named")
    if (table := _with(found, "load_causes", "actions")) is not None:
        parts = {name: list(table[name]) for name in ("actions", "choices", "passes")}
        yield "load_causes", partial(charts.stacked_bars, list(table["rule"]), parts, "decisions a turn")


def _with(found: dict[str, pd.DataFrame], name: str, column: str) -> pd.DataFrame | None:
    return found[name] if name in found and found[name][column].notna().any() else None


def _card_labels(table: pd.DataFrame) -> list[str]:
    """A card's name, with its loadout's if it is in several."""
    shared = table["card"].duplicated(keep=False)
    return list(table["card"].where(~shared, table["card"] + " (" + table["loadout"] + ")"))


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
