"""Skill against luck: how each bot scores against the next weaker one, with the same loadout."""

from collections.abc import Sequence

import pandas as pd
from attrs import frozen

from tcgkit.arena.arenas import Arena, Entrant, Sides
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.stats.drift import Move
from tcgkit.stats.estimates import Estimate


@frozen
class Rung:
    stronger: str
    weaker: str
    score: Estimate


def ladder(arena: Arena, games: int, search_games: dict[int, int]) -> list[Rung]:
    """The rungs from random play up. `search_games` gives the games for each budget of search, in order."""

    def play(purpose: str, count: int, sides: Sequence[Sides]) -> Measurements:
        return Series(
            arena, purpose, whole_rounds(count, len(arena.loadouts)), sides, arena.mirrors()
        ).measure()

    now, before = (
        play("skill", games, arena.sides(["learned", "random"], at)) for at in ((), [arena.halfway])
    )
    move = Move.between(*(each.total("a_score").moments() for each in (now, before)))
    rungs = [Rung("learned", "random", now.allowing({("a_score",): move}).estimate("a_score"))]
    halfway = [(own, Entrant("learned", arena.halfway)) for own, _ in arena.sides(["learned"])]
    rungs.append(Rung("learned", "half trained", play("practice", games, halfway).estimate("a_score")))
    weaker = "learned"
    for budget, count in search_games.items():
        stronger = f"search:{budget}"
        rungs.append(
            Rung(stronger, weaker, play(stronger, count, arena.sides([stronger, weaker])).estimate("a_score"))
        )
        weaker = stronger
    return rungs


def ladder_table(rungs: Sequence[Rung]) -> pd.DataFrame:
    return pd.DataFrame(
        {"bot": each.stronger, "opponent": each.weaker}
        | each.score.columns("score")
        | {"games": each.score.count, "unfinished": each.score.unfinished, "settled": each.score.settled}
        for each in rungs
    )
