"""The first player's score, the length of games, how they end, and the designer's own metrics."""

import math
from collections.abc import Sequence

import pandas as pd

from tcgkit.arena.measurements import Measurements
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import Estimate, proportion
from tcgkit.stats.metrics import (
    ENDING,
    FINISHED,
    LOSERS,
    SEAT_BY_DECK,
    SEAT_BY_ENDING,
    TURNS_BY_ENDING,
    WINNERS,
    own_metrics,
)
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import EVEN, Band, Judgement, judge

ALL_GAMES = "all games"


def scores(measured: Measurements, keys: Sequence[Key], tolerance: float) -> list[Judgement]:
    """Verdicts on scores that ought to be near 50%."""
    return judge([measured.estimate(*key) for key in keys], Band.around(EVEN, tolerance))


def seat_table(measured: Measurements, loadouts: Sequence[str], tolerance: float) -> pd.DataFrame:
    """The first player's score in all games, and in the games that each loadout is in, on either side."""
    names = [name for name in loadouts if len(loadouts) > 1 and measured.has(SEAT_BY_DECK, name)]
    judged = scores(measured, [("first_score",)], tolerance)
    judged += scores(measured, [(SEAT_BY_DECK, name) for name in names], tolerance)
    rows = zip([ALL_GAMES, *names], judged, strict=True)
    return pd.DataFrame({"loadout": name} | each.columns("first_score") for name, each in rows)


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
        | measured.estimate(SEAT_BY_ENDING, name).columns("first_score")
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
