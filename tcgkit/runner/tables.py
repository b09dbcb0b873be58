"""Recorded numbers as Arrow tables with names, and those as Parquet and as DataFrames."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as parquet
from numpy.typing import NDArray

from tcgkit.bots.agents import CERTAIN
from tcgkit.compiler.runtime.cells import WHOLE_SHARE
from tcgkit.engine.layout import FIRST_KIND, PASS, Status
from tcgkit.ruleset import MOST_PLAYERS, SEAT_NAMES, Ruleset
from tcgkit.runner import driver, recorders, schedule, tally
from tcgkit.runner.driver import Recording
from tcgkit.runner.match import Match
from tcgkit.stats.seats import is_duel

# By a mask of players: how many they are, and the seat if there is just one.
_SEATS_IN = np.array([mask.bit_count() for mask in range(1 << MOST_PLAYERS)], np.int8)
_SOLE_SEAT = np.where(
    _SEATS_IN == 1, [mask.bit_length() - 1 for mask in range(1 << MOST_PLAYERS)], -1
).astype(np.int8)
_SUMMED_BY = {"counters": ["role", "name", "detail"], "load": ["question", "role", "within", "prompt"]}
_RISING = ("game", "deal")

Columns = dict[str, Any]


def build(name: str, match: Match, start: int, played: Sequence[Recording]) -> pa.Table:
    """One table, for consecutive recordings that begin at game `start`."""
    return pa.table(_BUILDERS[name](match, start, played))


def _named(codes: NDArray[Any], names: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(codes.astype(np.int32), pa.array(names, pa.string()))


def _texts(names: Sequence[str], rows: Sequence[Sequence[str]]) -> Columns:
    return {name: pa.array([row[index] for row in rows], pa.string()) for index, name in enumerate(names)}


def _games(match: Match, start: int, played: Sequence[Recording]) -> Columns:
    results, game = np.concatenate([each.results for each in played]), match.game
    seating = match.schedule.seating(start, start + len(results))
    decks, seats = [each.name for each in game.loadouts], SEAT_NAMES[: game.player_count]
    endings, codes = tally.ending_codes(game.catalog, results)
    columns = {
        "game": np.arange(start, start + len(results), dtype=np.int32),
        "deal": seating[:, schedule.DEAL],
        "a_seat": seating[:, schedule.A_SEAT].astype(np.int8),
        **{f"{seat}_deck": _named(seating[:, at], decks) for at, seat in enumerate(seats, schedule.DECKS)},
        "outcome": _named(_outcome_codes(game.ruleset, results), _outcomes(game.ruleset)),
        "winner": _SOLE_SEAT[results[:, driver.WINNERS]],
        "ending": _named(codes, endings),
        "turns": results[:, driver.TURNS],
        "decisions": results[:, driver.DECISIONS],
        "trace": results[:, driver.TRACE],
    }
    finished = results[:, driver.STATUS, None] == Status.FINISHED

    def add(name: str, values: NDArray[Any]) -> None:
        name = f"{name}_metric" if f"first_{name}" in columns else name
        columns.update((f"{seat}_{name}", each) for seat, each in zip(seats, values.T, strict=True))

    block = functools.partial(driver.block, results, len(seats))
    if not is_duel(game.ruleset):
        columns["winners"] = _SEATS_IN[results[:, driver.WINNERS]]
        add("share", np.where(finished, block(driver.SHARES) / WHOLE_SHARE, np.nan))
        add("rank", block(driver.RANKS).astype(np.int8))
    for number, quantity in enumerate(driver.figures(game), driver.FIGURES):
        add(game.catalog.quantities[quantity].name, np.where(finished, block(number), np.nan))
    return columns


def _outcomes(ruleset: Ruleset) -> tuple[str, ...]:
    return ("win", "draw", "capped", "error", *["loss"] * ruleset.cooperative)


def _outcome_codes(ruleset: Ruleset, results: NDArray[np.int32]) -> NDArray[np.int32]:
    code, unwon = _outcomes(ruleset).index, np.zeros(max(Status) + 1, np.int32)
    unwon[[Status.CAPPED, Status.FAILED]] = code("capped"), code("error")
    unwon[Status.FINISHED] = code("loss" if ruleset.cooperative else "draw")
    return np.where(results[:, driver.WINNERS], code("win"), unwon[results[:, driver.STATUS]])


def _counters(match: Match, start: int, played: Sequence[Recording]) -> Columns:
    names = [(each.role, each.name, each.detail) for each in match.game.catalog.counters]
    return {**_texts(_SUMMED_BY["counters"], names), "uses": sum(each.counters for each in played)}


def _cards(match: Match, start: int, played: Sequence[Recording]) -> Columns:
    rows = np.concatenate([each.detail["cards"] for each in played])
    counts = ("copies", "opening", "drawn", "offered", "played")
    return {
        "game": rows[:, recorders.CARD_GAME],
        "seat": _SOLE_SEAT[rows[:, recorders.CARD_OWNER]],
        "card": _named(rows[:, recorders.CARD_KIND] - FIRST_KIND, match.game.catalog.kinds),
        **{name: rows[:, column].astype(np.int16) for column, name in enumerate(counts, recorders.COPIES)},
    }


def _turns(match: Match, start: int, played: Sequence[Recording]) -> Columns:
    rows = np.concatenate([each.detail["turns"] for each in played])
    watched, judged = recorders.watched_cells(match.game), recorders.judged_seats(match.game)
    chances = rows[:, recorders.TURN_VALUES + len(watched) :]
    chances = np.where(chances == recorders.NO_OPINION, np.nan, chances / CERTAIN)
    return {
        "game": rows[:, recorders.TURN_GAME],
        "turn": rows[:, recorders.TURN_NUMBER],
        **{f"{SEAT_NAMES[seat]}_win_probability": chances[:, seat] for seat in range(judged)},
        **{name: rows[:, column] for column, name in enumerate(watched, recorders.TURN_VALUES)},
    }


def _load(match: Match, start: int, played: Sequence[Recording]) -> Columns:
    load = np.sum([each.detail["load"] for each in played], axis=0)
    prompts, numbers = match.game.catalog.prompts, np.array(recorders.load_prompts(match.game.catalog))
    questions, columns = load[:, :, recorders.TIMES_OFFERED].nonzero()
    rows, options = load[questions, columns], numbers[columns]
    picked = np.where(options == recorders.OWN_PROMPT, questions, options)
    names = [
        (prompts[asked].name, prompts[asked].role, prompts[asked].within, prompts[option].name)
        for asked, option in zip(questions, picked, strict=True)
    ]
    return {
        **_texts(_SUMMED_BY["load"], names),
        "offered": rows[:, recorders.TIMES_OFFERED],
        "decisions": rows[:, recorders.TIMES_CHOSEN],
        "passes": rows[:, recorders.TIMES_CHOSEN] * (options == PASS),
        "options": rows[:, recorders.OPTIONS_SEEN],
        "off_turn": rows[:, recorders.OFF_TURN],
    }


_BUILDERS: dict[str, Callable[[Match, int, Sequence[Recording]], Columns]] = {
    "games": _games,
    "counters": _counters,
    "cards": _cards,
    "turns": _turns,
    "load": _load,
}


def to_parquet(table: pa.Table) -> bytes:
    sink, rising = pa.BufferOutputStream(), [name for name in _RISING if name in table.column_names]
    parquet.write_table(
        table,
        sink,
        compression="zstd",
        use_dictionary=[name for name in table.column_names if name not in (*rising, "trace")],
        column_encoding=dict.fromkeys(rising, "DELTA_BINARY_PACKED"),
    )
    return bytes(sink.getvalue())


def from_parquet(content: bytes) -> pa.Table:
    # Arrow's threads can abort a process that exits while they still hold Python's bytes.
    table = parquet.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
    # An extension type named in the file would have pandas run code of the file's choosing.
    if any(isinstance(field.type, pa.BaseExtensionType) for field in table.schema):
        raise pa.ArrowInvalid("a run's tables have plain columns")
    return table.replace_schema_metadata()


def is_summed(name: str) -> bool:
    """Whether a table holds totals over all games, rather than rows for each."""
    return name in _SUMMED_BY


def frame(name: str, parts: Sequence[pa.Table], ruleset: Ruleset, decks: Sequence[str]) -> pd.DataFrame:
    """Consecutive parts of a table as one DataFrame, the same however the games were split and stored."""
    data: pd.DataFrame = pa.concat_tables(parts).to_pandas(use_threads=False)
    if is_summed(name):
        return data.groupby(_SUMMED_BY[name], sort=name == "load", as_index=False).sum()
    fixed = {**{f"{seat}_deck": decks for seat in SEAT_NAMES}, "outcome": _outcomes(ruleset)}
    for column in data.select_dtypes("category"):
        values = cast(pd.Categorical, data[column].array)
        names = values.categories.tolist()
        used = [names[code] for code in np.flatnonzero(np.bincount(values.codes))]
        if (wanted := list(fixed.get(str(column), sorted(used)))) != names:
            data[column] = values.set_categories(wanted)
    return data
