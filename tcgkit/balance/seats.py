"""The seats' scores, the length of games, how they end, and the designer's own metrics."""

import math

import pandas as pd
from attrs import evolve

from tcgkit.arena.measurements import Measurements
from tcgkit.arena.standards import Reading
from tcgkit.balance.fields import Field
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import Estimate, proportion
from tcgkit.stats.metrics import (
    ENDING,
    FINISHED,
    LOSERS,
    SEAT_BY_DECK,
    SEAT_BY_ENDING,
    SEAT_PAYOFF,
    SEAT_SCORES,
    TURNS_BY_ENDING,
    WINNERS,
    main_metric,
    own_metrics,
)
from tcgkit.stats.seats import side_of
from tcgkit.stats.verdicts import judge

ALL_GAMES = "all games"


def seat_table(field: Field) -> pd.DataFrame:
    """Each side's score, by its first seat.

    With two sides it is the first's, and where all play together their win rate: in all games, and in those
    that each loadout is in.
    """
    ruleset, measured, loadouts = field.arena.ruleset, field.measured, field.arena.names
    readings = field.readings("difficulty" if ruleset.cooperative else "seat")
    if len(readings) > 1:
        seats = {seat_of(each): each.judgement for each in readings}
        return pd.DataFrame(
            {"seat": seat}
            | each.columns("score")
            | (measured.estimate(SEAT_PAYOFF, seat).columns("payoff") if ruleset.payoff else {})
            for seat, each in seats.items()
        )
    [whole] = readings
    names = [name for name in loadouts if len(loadouts) > 1 and measured.has(SEAT_BY_DECK, name)]
    judged = judge([measured.estimate(SEAT_BY_DECK, name) for name in names], whole.judgement.band)
    rows = zip([ALL_GAMES, *names], [whole.judgement, *judged], strict=True)
    return pd.DataFrame({"loadout": name} | each.columns(whole.key[0]) for name, each in rows)


def every_score(measured: Measurements, ruleset: Ruleset) -> list[Estimate]:
    """By seat. A side's score is measured at its first seat, and of two sides one mirrors the other."""
    leaders = [min(ruleset.sides[side_of(ruleset, seat)]) for seat in range(ruleset.player_count)]
    if len(ruleset.sides) != 2:
        return [measured.estimate(SEAT_SCORES[seat]) for seat in leaders]
    first = measured.estimate(SEAT_SCORES[0])
    mirror = evolve(first, estimate=1 - first.estimate, low=1 - first.high, high=1 - first.low)
    return [evolve(mirror, drift=-first.drift, doubt=first.doubt[::-1]) if x else first for x in leaders]


def seat_of(reading: Reading) -> str:
    """The name of the seat that a reading is of."""
    return reading.key[0].removesuffix("_score")


def length_table(measured: Measurements) -> pd.DataFrame:
    """How many finished games took each number of turns."""
    table = pd.DataFrame(sorted(measured.lengths.items()), columns=["turns", "games"], dtype=int)
    return table.assign(share=table["games"] / table["games"].sum())


def length_at(measured: Measurements, share: float) -> float:
    """The turn by which this share of the finished games is over."""
    table = length_table(measured)
    reached = table["turns"][table["share"].cumsum() >= share - 1e-12]
    return float(reached.iloc[0]) if len(reached) else math.nan


def ending_table(measured: Measurements, ruleset: Ruleset) -> pd.DataFrame:
    """Each ending, those that never happen included, and each cause of a cap or an error."""
    counts = dict.fromkeys((("finished", name) for name in ruleset.endings), 0)
    for (outcome, name), count in measured.endings.items():
        key = "finished" if outcome in FINISHED else outcome, name
        counts[key] = counts.get(key, 0) + count

    def share(name: str, count: int) -> Estimate:
        if name in ruleset.endings:
            return measured.estimate(ENDING, name)
        # The games of a deal are taken to end alike, which errs on the wide side.
        return proportion(count / measured.games, measured.estimate("unfinished_rate").deals)

    return pd.DataFrame(
        {"ending": name, "outcome": outcome, "games": count}
        | share(name, count).columns("share")
        | measured.estimate(SEAT_BY_ENDING, name).columns(main_metric(ruleset))
        | measured.estimate(TURNS_BY_ENDING, name).columns("turns")
        for (outcome, name), count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    )


def metric_table(measured: Measurements, ruleset: Ruleset) -> pd.DataFrame:
    """Each declared metric at the end of a game: for the average player, the winner and the loser."""
    return pd.DataFrame(
        {"metric": name}
        | (both := measured.estimate(shown)).columns("mean")
        | measured.estimate(WINNERS, shown).columns("winner")
        | measured.estimate(LOSERS, shown).columns("loser")
        | {"games": both.count}
        for name, shown in own_metrics(ruleset).items()
    )
