"""Skill against luck: how each bot scores against the next weaker one, with the same loadout."""

from collections.abc import Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena, Entrant
from tcgkit.balance.edges import Gain, gain
from tcgkit.stats.drift import allowed
from tcgkit.stats.estimates import Estimate


@frozen
class Rung:
    stronger: str
    weaker: str
    gain: Gain

    @property
    def score(self) -> Estimate:
        """The stronger bot's. Where all play together, it is what that bot adds to the win rate."""
        return self.gain.figure.shifted(self.gain.level)


def ladder(arena: Arena, games: int, search_games: dict[int, int]) -> list[Rung]:
    """The rungs from random play up. `search_games` gives the games for each budget of search, in order."""
    with progress.stage("", 0.3):
        now = gain(arena, "skill", games, arena.sides(["learned", "random"]))
        before = gain(arena, "skill", games, arena.sides(["learned", "random"], [arena.halfway]))
        [figure] = allowed([now.figure], [now.since(before)])
        skill = evolve(now, figure=figure.within(-now.level or -1, 1 - now.level))
        halfway = [(sides[0], Entrant("learned", arena.halfway)) for sides in arena.sides(["learned"])]
        rungs = [Rung("learned", "random", skill)]
        rungs.append(Rung("learned", "half trained", gain(arena, "practice", games, halfway)))
    weaker = "learned"
    for budget in progress.each(search_games, 0.7):
        stronger = f"search:{budget}"
        rungs.append(
            Rung(
                stronger, weaker, gain(arena, stronger, search_games[budget], arena.sides([stronger, weaker]))
            )
        )
        weaker = stronger
    return rungs


def ladder_table(rungs: Sequence[Rung], *, together: bool) -> pd.DataFrame:
    return pd.DataFrame(
        {"bot": each.stronger, "in_place_of" if together else "opponent": each.weaker}
        | each.score.columns("gain" if together else "score")
        | {"games": each.score.count, "unfinished": each.score.unfinished, "settled": each.score.settled}
        for each in rungs
    )
