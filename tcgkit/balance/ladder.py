"""Skill against luck: how each bot scores against the next weaker one, with the same loadout."""

from collections.abc import Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena, tallied
from tcgkit.arena.measures import as_rate, of_one_training
from tcgkit.bots import Bot
from tcgkit.stats.intervals import Estimate
from tcgkit.stats.verdicts import columns


@frozen
class Rung:
    stronger: str
    weaker: str
    score: Estimate
    unfinished: int


def ladder(arena: Arena, games: int, search_games: dict[int, int], *, doubled: bool) -> list[Rung]:
    """The rungs from random play up. `search_games` gives the games for each budget of search, in order."""

    def rung(stronger: str, weaker: str, count: int, sides: Sequence[tuple[Bot, Bot]]) -> Rung:
        tally = tallied(arena.play(f"{stronger} against {weaker}", count, sides, arena.mirrors()))
        return Rung(stronger, weaker, tally.rate("side a"), tally.unfinished["side a",])

    learned = [arena.bot("learned", replicate) for replicate in range(arena.replicates)]
    rungs = [rung("learned", "random", games, [(bot, arena.bot("random")) for bot in learned])]
    if doubled:
        longer = arena.bot("learned", training=2.0)
        twice = rung("twice trained", "learned", games, [(longer, x) for x in learned])
        rungs.append(evolve(twice, score=as_rate(of_one_training(twice.score, twice.score, len(learned)))))
    weaker = "learned"
    for budget, count in search_games.items():
        stronger = f"search:{budget}"
        sides = [(arena.bot(stronger, x), arena.bot(weaker, x)) for x in range(arena.replicates)]
        rungs.append(rung(stronger, weaker, count, sides))
        weaker = stronger
    return rungs


def ladder_table(rungs: Sequence[Rung]) -> pd.DataFrame:
    return pd.DataFrame(
        {"bot": each.stronger, "opponent": each.weaker}
        | columns("score", each.score)
        | {"games": each.score.count, "unfinished": each.unfinished}
        for each in rungs
    )
