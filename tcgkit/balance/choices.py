"""Choices that are none: those in which a trained bot nearly always thinks the same option the best.

What bots take would hide them, since bots mix their play where little is at stake.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena
from tcgkit.compiler import values
from tcgkit.compiler.catalog import Prompt
from tcgkit.engine import Game, State, wording
from tcgkit.runner.seeds import derive
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.seats import fair_share
from tcgkit.stats.sums import Sums

_MOST_DECISIONS, _MOST_OPTIONS = 10_000, 16
_FEWEST_GAMES = 20
_DECIDED, _SURE = 0.2, 0.95
"""Within the first of a win or a loss any option may do, unless the bot is this sure of one."""
_SIMPLE_SHARE = 0.8
"""In a question that is simple less often, the real choice is which card or place, and not whether."""

_Label = tuple[str, str]
"""An option in words, and the name that forbids it, if one does."""
_PASS = ("pass", "")


@frozen
class Favourite:
    """An option, and the share of its offers in which it is `best`. `ban` is the name that forbids it."""

    question: str
    option: str
    ban: str
    best: Estimate


def favourites(arena: Arena, games: int) -> list[Favourite]:
    """Of each question whose options differ in name, the one that is most often the best. A pass is none."""
    asked, simple = Counter[Prompt](), Counter[Prompt]()
    offers = defaultdict[tuple[Prompt, _Label], Counter[int]](Counter)
    firsts = defaultdict[tuple[Prompt, _Label], Counter[int]](Counter)
    for number, state, first in _decisions(arena, games):
        question = state.game.catalog.prompts[state.memory.question]
        asked[question] += 1
        if labels := _labels(state):
            simple[question] += 1
            firsts[question, labels[first]][number] += 1
            for label in labels:
                offers[question, label][number] += 1
    found: dict[Prompt, list[Favourite]] = defaultdict(list)
    for (question, label), offered in offers.items():
        # An option that is seldom offered makes no choice idle, however good it is.
        is_usual = 2 * offered.total() >= simple[question] >= _SIMPLE_SHARE * asked[question]
        if is_usual and label != _PASS and len(offered) >= _FEWEST_GAMES:
            sums = Sums.of_totals([firsts[question, label][x] for x in offered], list(offered.values()))
            figure = evolve(sums.estimate(rate=True), count=len(offered))
            found[question].append(Favourite(question.name, *label, figure))
    tops = (max(each, key=lambda x: x.best.estimate) for each in found.values())
    return sorted(tops, key=lambda each: -each.best.estimate)


def favourite_table(found: Sequence[Favourite]) -> pd.DataFrame:
    return pd.DataFrame(
        {"choice": x.question, "option": x.option} | x.best.columns("thought_best") | {"games": x.best.count}
        for x in found
    )


def _decisions(arena: Arena, games: int) -> Iterator[tuple[int, State, int]]:
    """Each decision that matters to the bot: the game's number, the state, and the first choice."""
    [bot] = arena.plan.bots_at([each for each in arena.replicates[:1] if each])
    game, seed, count = Game(arena.ruleset, arena.loadouts), derive(arena.plan.seed, "choices"), 0
    ponder = evolve(bot, game=game).pondering()
    hopeless = _DECIDED * min(2 * fair_share(arena.ruleset), 1)
    for number in range(games):
        state = game.start(seed, number, [each.name for each in arena.pairs[number % len(arena.pairs)]])
        while not state.over:
            taken, chances, score = ponder(state, seed + (count := count + 1))
            if hopeless < score < 1 - _DECIDED or max(chances) > _SURE:
                yield number, state, chances.index(max(chances))
            state.apply(taken)
        if count >= _MOST_DECISIONS:
            return


def _labels(state: State) -> list[_Label]:
    """Those of the options, or none if two are alike but for a card, a place or a player."""
    memory, catalog = state.memory, state.game.catalog
    labels: list[_Label] = []
    for index in range(memory.option_count if memory.option_count <= _MOST_OPTIONS else 0):
        offer = memory.offer(index)
        prompt = catalog.prompts[offer.prompt]
        if prompt.role == "choice" and prompt.type in (values.NUMBER, values.KIND, *catalog.enums):
            word = str(wording.plain(state, prompt.type, offer.value, memory.decider))
            label = word, "" if prompt.type == values.NUMBER else word
        elif prompt.role in ("may", "choice"):
            is_own = prompt.name != "yes" and sum(x.name == prompt.name for x in catalog.prompts) == 1
            label = "yes", prompt.name if is_own else ""
        else:
            label = _PASS if prompt.role == "pass" else (prompt.name, prompt.name)
        if label in labels:
            return []
        labels.append(label)
    return labels
