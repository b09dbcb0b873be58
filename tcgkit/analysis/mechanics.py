"""What each mechanic is worth, by restricted play: one bot is forbidden it, and loses that much score."""

from collections.abc import Sequence

import pandas as pd
from attrs import frozen

from tcgkit.analysis import intervals
from tcgkit.analysis.arena import Arena, Opinion, tallied
from tcgkit.analysis.intervals import Estimate
from tcgkit.analysis.verdicts import EVEN, Band, Judgement, judge
from tcgkit.ruleset import Ruleset


@frozen
class Restriction:
    """`worth` is how far below 50% a bot falls without the mechanic, against itself with it."""

    name: str
    worth: Judgement


def optional_mechanics(ruleset: Ruleset, load: pd.DataFrame) -> list[str]:
    """The actions, kinds of ability and optional effects that the bots chose and could have declined."""
    rows = load[load["role"].isin(["step", "response", "may"])]
    sums = rows.groupby("prompt", observed=True)[["offered", "decisions"]].sum()
    declared = [*ruleset.actions, *ruleset.abilities]
    asked = rows[(rows["role"] == "may") & ~rows["within"].isin(list(ruleset.cards))]["prompt"]
    names = dict.fromkeys([*declared, *(str(name) for name in asked if name not in ("yes", "pass"))])
    used = sums[sums["decisions"] > 0]
    # Where a step must be played and offers one action, forbidding that action leaves the bot no way to obey.
    forced = {step.offer[0] for step in (*ruleset.setup, *ruleset.turn) if step.must and len(step.offer) == 1}
    return [name for name in names if name in used.index and name not in forced]


def worth(arena: Arena, name: str, games: int, opinion: Opinion = "usual") -> tuple[Estimate, int]:
    """The score lost without a mechanic, and the unfinished games. Both sides have the same loadout."""
    sides = [(bot, bot.without(name)) for bot, _ in arena.sides(opinion, alike=True)]
    tally = tallied(arena.play(f"without {name}", games, sides, arena.mirrors()))
    return tally.rate("side a").shifted(-EVEN), tally.unfinished["side a",]


def restrict(arena: Arena, names: Sequence[str], games: int, tolerance: float) -> list[Restriction]:
    measured = [worth(arena, name, games) for name in names]
    worst = [intervals.worst_case(figure.shifted(EVEN), count).shifted(-EVEN) for figure, count in measured]
    judged = judge([x for x, _ in measured], Band(low=tolerance), [x for _, x in measured], worst)
    return [Restriction(*pair) for pair in zip(names, judged, strict=True)]


def mechanic_table(restrictions: Sequence[Restriction]) -> pd.DataFrame:
    ranked = sorted(restrictions, key=lambda each: -each.worth.figure.estimate)
    return pd.DataFrame({"mechanic": each.name} | each.worth.columns("worth") for each in ranked)
