"""A first change to try for a finding, chosen from the numbers that the ruleset lets `compare` vary.

These are guesses from names and signs. Only running the comparison tells whether one helps.
"""

import re
from collections.abc import Iterable

from tcgkit.arena.settings import written
from tcgkit.balance.screen import COST
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.effects import marks
from tcgkit.ruleset.model import Code
from tcgkit.ruleset.spelling import slug

_STEP_SHARE = 5  # a large number moves by a fifth
_NUMBER = re.compile(r"(?<![\w.])\d+\b")


def for_seat(ruleset: Ruleset, first_is_ahead: bool) -> str | None:
    """Less of something that only the leading seat gets, or more of something that only the other gets."""
    for word, up in (("second", first_is_ahead), ("first", not first_is_ahead)):
        for name in ruleset.params:
            if word in name.casefold().split("_") and (setting := _nudged(ruleset, name, up)):
                return setting
    return for_ending(ruleset, ruleset.endings, longer=True)


def for_ending(ruleset: Ruleset, endings: Iterable[str], *, longer: bool) -> str | None:
    """A number that one of these endings depends on, directly or as the start of a value that it tests."""
    for ending in (ruleset.endings[name] for name in endings if name in ruleset.endings):
        words = _words(ending.lose, ending.win, ending.when)
        starts = [each.start for name, each in ruleset.player_state.items() if name in words]
        if setting := _any_of(ruleset, words + _words(*starts), longer):
            return setting
    return _any_of(ruleset, [*ruleset.params, *ruleset.rulings], longer)


def for_card(ruleset: Ruleset, name: str, *, weaken: bool) -> str | None:
    """A change of cost, or else of a parameter in the card's effect, or else of one of its own numbers."""
    card, key = ruleset.cards[name], f"cards.{slug(name)}"
    numbers = {stat: value for stat, value in card.stats.items() if type(value) is int}
    if COST in numbers and (weaken or numbers[COST] > 0):
        return f"{key}.{COST}={_moved(numbers[COST], weaken)}"
    if setting := _any_of(ruleset, [x for x in _words(card.effect) if x in ruleset.params], not weaken):
        return setting
    if gains := {stat: value for stat, value in numbers.items() if value > 0 and stat != COST}:
        stat = max(gains, key=lambda stat: gains[stat])
        return f"{key}.{stat}={_moved(gains[stat], not weaken)}"
    text = card.effect.text.strip() if card.effect else ""
    if "\n" in text or not (found := list(_NUMBER.finditer(text))):
        return None
    last = found[-1]
    return f"{key}.effect={text[: last.start()]}{_moved(int(last[0]), not weaken)}{text[last.end() :]}"


def for_mechanic(ruleset: Ruleset, name: str) -> str | None:
    """A parameter or a ruling that the mechanic's rules use, or else a better card that has the mechanic."""
    codes: list[Code | None] = [step.at_most for step in ruleset.turn if name in step.offer]
    if action := ruleset.actions.get(name):
        codes += [action.when, *action.choose.values(), action.do]
    if kind := ruleset.abilities.get(name):
        codes += [kind.when, kind.cost]
    holders = [x.do for x in ruleset.verbs.values()] + [x.together or x.each or x.do for x in ruleset.turn]
    codes += [code for code in holders if not codes and code and name in code.text]
    words, routines = _words(*codes), ruleset.define | ruleset.verbs
    words += _words(*(routines[x].do for x in words if x in routines))
    bearers = (card for card in ruleset.cards if name.casefold() in marks(ruleset.cards[card].effect))
    cheaper = (for_card(ruleset, card, weaken=False) for card in bearers)
    return _any_of(ruleset, words, True) or next(filter(None, cheaper), None)


def _any_of(ruleset: Ruleset, names: Iterable[str], up: bool) -> str | None:
    for name in names:
        if name in ruleset.params and (setting := _nudged(ruleset, name, up)):
            return setting
        if ruling := ruleset.rulings.get(name):
            for option in ruling.options:
                if option != ruling.default:
                    return f"{name}={written(option)}"
    return None


def _nudged(ruleset: Ruleset, name: str, up: bool) -> str | None:
    param = ruleset.params[name]
    value = min(max(_moved(param.default, up), param.range[0]), param.range[1])
    return f"{name}={value}" if value != param.default else None


def _moved(value: int, up: bool) -> int:
    step = max(1, abs(value) // _STEP_SHARE)
    return value + step if up else value - step


def _words(*codes: Code | None) -> list[str]:
    return [word for code in codes if code for word in re.findall(r"\w+", code.text)]
