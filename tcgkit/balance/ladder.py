"""Skill against luck: how each bot scores against the next weaker one, with the same loadout."""

from collections.abc import Sequence

import pandas as pd
from attrs import frozen

from tcgkit.arena.arenas import Arena, Entrant
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.balance.opinions import of_one_training
from tcgkit.stats.estimates import Estimate


@frozen
class Rung:
    stronger: str
    weaker: str
    score: Estimate


def ladder(arena: Arena, games: int, search_games: dict[int, int], *, doubled: bool) -> list[Rung]:
    """The rungs from random play up. `search_games` gives the games for each budget of search, in order."""

    def score(stronger: Entrant, weaker: str, count: int) -> Estimate:
        purpose, count = f"{stronger} against {weaker}", whole_rounds(count, len(arena.loadouts))
        series = Series(arena, purpose, count, (stronger, Entrant(weaker)), arena.mirrors())
        return series.measure().estimate("a_score")

    rungs = [Rung("learned", "random", score(Entrant("learned"), "random", games))]
    if doubled:
        twice = score(Entrant("learned", training=2.0), "learned", games)
        twice = of_one_training(twice, twice, arena.plan.replicates).within(0, 1)
        rungs.append(Rung("twice trained", "learned", twice))
    weaker = "learned"
    for budget, count in search_games.items():
        stronger = f"search:{budget}"
        rungs.append(Rung(stronger, weaker, score(Entrant(stronger), weaker, count)))
        weaker = stronger
    return rungs


def ladder_table(rungs: Sequence[Rung]) -> pd.DataFrame:
    return pd.DataFrame(
        {"bot": each.stronger, "opponent": each.weaker}
        | each.score.columns("score")
        | {"games": each.score.count, "unfinished": each.score.unfinished, "settled": each.score.settled}
        for each in rungs
    )
