"""Restricted play: from the names of what a bot must not use, to a test on each option."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tcgkit.bots.agents import Agent, agent_at
from tcgkit.bots.native.compiling import inner, native
from tcgkit.bots.native.machine import ints
from tcgkit.compiler import values
from tcgkit.compiler.catalog import Prompt
from tcgkit.compiler.features import name_key
from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset.problems import mistake, unknown
from tcgkit.ruleset.spelling import word

# The table has a test for each prompt, and where its flags are: one for each kind, or each value of an enum.
FREE, ALWAYS, BY_VALUE, BY_CARD, BY_PLANNED_CARD = range(5)
_NAMED_ROLES = ("action", "ability", "choice", "may")


def _cards_by_name(game: Game) -> dict[str, set[str]]:
    """The cards that each card's name, card type and keyword stands for."""
    rules, catalog, at = game.ruleset, game.catalog, game.program.at
    groups: dict[str, set[str]] = {name: set() for name in (*rules.cards, *rules.card_types, *rules.keywords)}
    keywords = [(index, x.name) for index, x in enumerate(catalog.quantities) if x.role == "keyword"]
    for kind, name in enumerate(catalog.kinds, cells.FIRST_KIND):
        for group in (
            name,
            rules.cards[name].type,
            *(x for index, x in keywords if game.tables[at(f"PRINTED_{index}") + kind]),
        ):
            groups[group].add(name)
    return groups


def resolve_names(game: Game, names: Iterable[str]) -> set[str]:
    """The ruleset's own spellings of these names. Case, and spaces for underscores, don't matter."""
    prompts = [each for each in game.catalog.prompts if each.role in _NAMED_ROLES]
    words = [value for each in prompts for value in game.catalog.enums.get(each.type, ())]
    known = [*(each.name for each in prompts), *_cards_by_name(game), *words]
    found = set()
    for name in names:
        matches = {name} if name in known else {each for each in known if word(each) == word(str(name))}
        if not matches:
            raise mistake(unknown("action, choice, card, card type or keyword", str(name), known))
        found |= matches
    return found


def restrict(agent: Agent, game: Game, names: Iterable[str]) -> None:
    banned = sorted(resolve_names(game, names))
    agent.fields.bans, agent.fields.handicap = agent.hold(option_table(game, banned)), name_key(*banned) | 1


def option_table(game: Game, names: Iterable[str]) -> np.ndarray[Any, np.dtype[np.int32]]:
    """For `is_listed`: the options that these names stand for."""
    banned, catalog = resolve_names(game, names), game.catalog
    cards = {card for name, group in _cards_by_name(game).items() if name in banned for card in group}
    table = [0] * 2 * len(catalog.prompts)
    kinds = len(table)
    table += [0] * cells.FIRST_KIND + [name in cards for name in catalog.kinds]
    for number, prompt in enumerate(catalog.prompts):
        test, flags = _test(game, prompt, banned), kinds
        if test == BY_VALUE and prompt.type != values.KIND:
            flags = len(table)
            table += [0, *(value in banned for value in catalog.enums[prompt.type])]
        table[2 * number : 2 * number + 2] = test, flags
    return np.array(table, np.int32)


def _test(game: Game, prompt: Prompt, banned: set[str]) -> int:
    """A banned card is never played, but may still be a target, a discard or a resource."""
    if prompt.role not in _NAMED_ROLES:
        return FREE
    if prompt.name in banned:
        return ALWAYS
    if prompt.type == values.KIND or prompt.type in game.catalog.enums:
        return BY_VALUE
    if prompt.type not in values.THINGS:
        return FREE
    if prompt.role == "action":
        return BY_CARD if game.ruleset.actions[prompt.name].plays else FREE
    return BY_CARD if prompt.role == "ability" else BY_PLANNED_CARD


@inner
def is_listed(agent: int, listed: int, state: int, option: int) -> int:
    own, now, table = agent_at(agent), ints(state), ints(listed)
    start = cells.OPTIONS + option * cells.OPTION_WIDTH
    prompt, value = now[start + cells.OPTION_PROMPT], now[start + cells.OPTION_VALUE]
    test, flags = table[2 * prompt], table[2 * prompt + 1]
    if test in (FREE, ALWAYS):
        return int(test == ALWAYS)
    if test == BY_VALUE:
        return int(table[flags + value])
    if value < now[cells.CARDS_FROM] or not now[own.viewers + value] & now[cells.DECIDER]:
        return 0
    if test == BY_PLANNED_CARD and not now[cells.PLANNING]:
        return 0
    return int(table[flags + now[own.kinds + value]])


@native
def check_option(agent: int, state: int, option: int) -> int:
    return is_listed(agent, agent_at(agent).bans, state, option)
