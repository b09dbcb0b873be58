"""Choices that are none: those in which trained bots nearly always take the same option."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit.compiler import program_of, values
from tcgkit.compiler.catalog import Catalog, Prompt
from tcgkit.engine import wording
from tcgkit.ruleset import Ruleset
from tcgkit.runner import Replay
from tcgkit.stats.estimates import Estimate, proportion

_YES_OR_NO = 2.25
"""With more options than this on average, the real choice is which one, and not whether."""
_FEWEST_OFFERS = 30


@frozen
class Favourite:
    """An option, and the share of its offers in which it is taken. `ban` is the name that forbids it."""

    question: str
    option: str
    taken: Estimate
    ban: str = ""


def favourite_actions(ruleset: Ruleset, load: pd.DataFrame, games: int) -> Iterator[Favourite]:
    """Of each step, window and optional effect, the action that is taken most when it is offered."""
    keys = ["question", "role", "within"]
    totals = load.groupby([*keys, "prompt"], observed=True).sum().reset_index()
    for (question, role, _), rows in totals.groupby(keys, observed=True):
        acts = rows[(rows["prompt"] != "pass") & (rows["offered"] >= _FEWEST_OFFERS)]
        if acts.empty:
            continue
        top = acts.iloc[int((acts["decisions"] / acts["offered"]).argmax())]
        rivals = acts["offered"].sum() - top["offered"]
        is_whether = len(rows) > 1 and top["options"] <= _YES_OR_NO * top["decisions"]
        if is_whether or 2 * rivals >= rows["decisions"].sum():
            name = str(top["prompt"])
            option = "yes" if role in ("may", "choice") else name
            is_own = (totals["prompt"] == name).sum() == 1 or name in (*ruleset.actions, *ruleset.abilities)
            yield Favourite(
                str(question), option, _share(top["decisions"], top["offered"], games), name if is_own else ""
            )


def offers_values(ruleset: Ruleset, load: pd.DataFrame) -> bool:
    """Whether players were asked to name a value, which only replays tell apart."""
    catalog = program_of(ruleset).catalog
    return bool({x.name for x in catalog.prompts if _is_named(catalog, x)} & set(load["prompt"]))


def favourite_values(replays: Iterable[Replay]) -> Iterator[Favourite]:
    """Of each choice between words, numbers or printed cards, the value that is taken most when offered."""
    offered, taken = Counter[tuple[Prompt, str]](), Counter[tuple[Prompt, str]]()
    games = defaultdict[Prompt, set[int]](set)
    for number, replay in enumerate(replays):
        for state, choice in zip(replay.walk(log=False), replay.choices, strict=False):
            memory, catalog = state.memory, state.game.catalog
            prompt = catalog.prompts[memory.offer(memory.option_count - 1).prompt]
            if _is_named(catalog, prompt):
                offers = [memory.offer(index) for index in range(memory.option_count)]
                names = {
                    index: str(wording.plain(state, prompt.type, each.value, memory.decider))
                    for index, each in enumerate(offers)
                    if catalog.prompts[each.prompt] == prompt
                }
                if len(set(names.values())) > 1:
                    games[prompt].add(number)
                    offered.update((prompt, name) for name in set(names.values()))
                    taken.update([(prompt, names[choice])] if choice in names else [])
    for prompt, seen in games.items():
        own = [key for key in offered if key[0] == prompt]
        # An option that is seldom offered makes no choice idle, however good it is.
        usual = [key for key in own if 2 * offered[key] >= max(offered[x] for x in own)]
        key = max(usual, key=lambda key: taken[key] / offered[key])
        ban = key[1] * (prompt.type != values.NUMBER)
        yield Favourite(prompt.name, key[1], _share(taken[key], offered[key], len(seen)), ban)


def favourite_table(favourites: Sequence[Favourite]) -> pd.DataFrame:
    return pd.DataFrame(
        {"choice": x.question, "option": x.option} | x.taken.columns("taken") | {"games": x.taken.count}
        for x in favourites
    )


def _is_named(catalog: Catalog, prompt: Prompt) -> bool:
    return prompt.role == "choice" and prompt.type in (values.NUMBER, values.KIND, *catalog.enums)


def _share(taken: int, offered: int, games: int) -> Estimate:
    # The offers of one game are taken to go alike, which errs on the wide side.
    return evolve(proportion(taken / offered, min(offered, games)), count=int(min(offered, games)))
