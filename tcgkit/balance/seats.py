"""The first player's score, the length of games, how they end, and the designer's own metrics."""

import math
from collections.abc import Iterable, Sequence

import pandas as pd

from tcgkit.arena.measures import FINISHED, Key, Tally
from tcgkit.ruleset import Ruleset
from tcgkit.stats.verdicts import EVEN, Band, Judgement, columns, judge

ALL_GAMES = "all games"


def scores(tally: Tally, keys: Sequence[Key], tolerance: float) -> list[Judgement]:
    """Verdicts on scores that ought to be near 50%."""
    unfinished = [tally.unfinished[key] for key in keys]
    return judge([tally.rate(*key) for key in keys], Band.around(EVEN, tolerance), unfinished)


def seat_table(tally: Tally, loadouts: Sequence[str], tolerance: float) -> pd.DataFrame:
    """The first player's score in all games, and in the games that each loadout is in, on either side."""
    names = [name for name in loadouts if len(loadouts) > 1 and ("first", name) in tally.sums]
    judged = scores(tally, [("first",)], tolerance) + scores(tally, [("first", x) for x in names], tolerance)
    rows = zip([ALL_GAMES, *names], judged, strict=True)
    return pd.DataFrame({"loadout": name} | each.columns("first_score") for name, each in rows)


def length_table(tally: Tally) -> pd.DataFrame:
    """How many finished games took each number of turns."""
    table = pd.DataFrame(sorted(tally.lengths.items()), columns=["turns", "games"], dtype=int)
    return table.assign(share=table["games"] / table["games"].sum())


def length_at(tally: Tally, share: float) -> float:
    """The turn by which this share of the finished games is over."""
    table = length_table(tally)
    reached = table["turns"][table["share"].cumsum() >= share - 1e-12]
    return float(reached.iloc[0]) if len(reached) else math.nan


def ending_table(tally: Tally, ruleset: Ruleset) -> pd.DataFrame:
    """Each ending, those that never happen included, and each cause of a cap or an error."""
    counts = dict.fromkeys((("finished", name) for name in ruleset.endings), 0)
    for (outcome, name), count in tally.endings.items():
        key = "finished" if outcome in FINISHED else outcome, name
        counts[key] = counts.get(key, 0) + count
    return pd.DataFrame(
        {"ending": name, "outcome": outcome, "games": count}
        | columns("share", tally.share(name))
        | columns("first_score", tally.rate("first by ending", name))
        | columns("turns", tally.mean("turns by ending", name))
        for (outcome, name), count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    )


def metric_table(tally: Tally, metrics: Iterable[str]) -> pd.DataFrame:
    """Each declared metric at the end of a game: for the average player, the winner and the loser."""
    return pd.DataFrame(
        {"metric": name}
        | columns("mean", tally.mean("metric", name, "both"))
        | columns("winner", tally.mean("metric", name, "winner"))
        | columns("loser", tally.mean("metric", name, "loser"))
        | {"games": tally.mean("metric", name, "both").count}
        for name in metrics
    )
