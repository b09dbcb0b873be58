"""Which mechanics of a game a player could do without."""

from collections.abc import Iterable

import pandas as pd

from tcgkit.ruleset import Ruleset
from tcgkit.runner import Replay

_MOST_MECHANICS = 16


def optional_mechanics(ruleset: Ruleset, load: pd.DataFrame) -> list[str]:
    """The actions, kinds of ability and optional effects of the rules that were offered at least once."""
    offers = load[load["role"].isin(["step", "response"])]
    # Where a step must be played and offers one action, a bot that is forbidden it has no way to obey.
    forced = {step.offer[0] for step in (*ruleset.setup, *ruleset.turn) if step.must and len(step.offer) == 1}
    names = [x for x in (*ruleset.actions, *ruleset.abilities) if x in set(offers["prompt"]) - forced]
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
