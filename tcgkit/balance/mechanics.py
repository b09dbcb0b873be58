"""Which mechanics of a game a player could do without."""

from collections.abc import Iterable

import pandas as pd

from tcgkit.ruleset import Ruleset
from tcgkit.runner import Replay

_MOST_MECHANICS = 16


def optional_mechanics(ruleset: Ruleset, load: pd.DataFrame) -> list[str]:
    """The actions, kinds of ability and optional effects of the rules that could be declined."""
    offers = load[load["role"].isin(["step", "response"])].reset_index(drop=True)
    # Where the rules never offer two sorts of action at once, as in leading and following, none is a choice.
    sums = offers.groupby("question", observed=True)[["offered", "decisions"]].transform("sum")
    offers = offers[sums["offered"] > sums["decisions"]]
    names = [x for x in (*ruleset.actions, *ruleset.abilities) if x in set(offers["prompt"])]
    asked = load[load["role"].isin(["may", "choice"])]
    for question, rows in asked.groupby("question", observed=True):
        # A ban goes by name, so the name must belong to this one question, and a card's own is no mechanic.
        is_own = rows["within"].nunique() == 1 and rows["within"].iloc[0] not in ("", *ruleset.cards)
        is_optional = (rows["role"] == "may").all() or (rows["prompt"] == "pass").any()
        if is_own and is_optional and question != "yes":
            names.append(str(question))
    return list(dict.fromkeys(names))[:_MOST_MECHANICS]


def chosen_types(ruleset: Ruleset, replays: Iterable[Replay]) -> list[str]:
    """The card types that were picked over something else: the mechanics of a game that has no actions."""
    found = set()
    for replay in replays:
        for state, choice in zip(replay.walk(log=False), replay.choices, strict=False):
            types = [option.card and option.card.type for option in state.options()]
            if len(set(types)) > 1:
                found.add(types[choice])
    return [name for name in ruleset.card_types if name in found]
