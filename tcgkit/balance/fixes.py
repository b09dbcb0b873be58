"""A first change to try for a finding, chosen from the numbers that the ruleset lets `compare` vary.

These are guesses from names and signs. Only running the comparison tells whether one helps.
"""

from collections.abc import Iterable

from tcgkit.arena.settings import written
from tcgkit.compiler import Rule, program_of
from tcgkit.ruleset import Ruleset, effects, syntax
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.cardtext import marks

COST = "cost"
"""The stat that value is set against, in a ruleset that has it."""

_STEP_SHARE = 5  # a large number moves by a fifth


def for_seat(ruleset: Ruleset, first_is_ahead: bool) -> str | None:
    """Less of something that only the leading seat gets, or more of something that only the other gets."""
    for word, up in (("second", first_is_ahead), ("first", not first_is_ahead)):
        for name in ruleset.params:
            if word in name.casefold().split("_") and (setting := _nudged(ruleset, name, up)):
                return setting
    return for_ending(ruleset, ruleset.endings, longer=True)


def for_ending(ruleset: Ruleset, endings: Iterable[str], *, longer: bool) -> str | None:
    """A number that one of these endings depends on, directly or as the start of a value that it tests."""
    facts = program_of(ruleset).rules
    for ending in (facts[Rule("ending", name)] for name in endings if name in ruleset.endings):
        tested = (each.name for each in ending.read if each.holder == "player")
        starts = _settings(ruleset, *(Rule("player state", name) for name in tested))
        if setting := _any_of(ruleset, [*ending.settings, *starts], longer):
            return setting
    return _any_of(ruleset, [*ruleset.params, *ruleset.rulings], longer)


def for_card(ruleset: Ruleset, name: str, *, weaken: bool) -> str | None:
    """A change of cost, or else of a parameter in the card's effect, or else of one of its own numbers."""
    card, key = ruleset.cards[name], f"cards.{CardIndex(ruleset).typed(name)}"
    numbers = {stat: value for stat, value in card.stats.items() if type(value) is int}
    if COST in numbers and (weaken or numbers[COST] > 0):
        return f"{key}.{COST}={_moved(numbers[COST], weaken)}"
    params = [each for each in _settings(ruleset, Rule("card", name)) if each in ruleset.params]
    if setting := _any_of(ruleset, params, not weaken):
        return setting
    if gains := {stat: value for stat, value in numbers.items() if value > 0 and stat != COST}:
        stat = max(gains, key=lambda stat: gains[stat])
        return f"{key}.{stat}={_moved(gains[stat], not weaken)}"
    text = card.effect.text.strip() if card.effect else ""
    if "\n" in text or not (found := effects.numbers(text)):
        return None
    start, end = found[-1]
    return f"{key}.effect={text[:start]}{_moved(int(text[start:end]), not weaken)}{text[end:]}"


def for_mechanic(ruleset: Ruleset, name: str) -> str | None:
    """A parameter or a ruling that the mechanic's rules use, or else a better card that has the mechanic."""
    program = program_of(ruleset)
    facts = program.rules
    limits = (step.at_most for step in ruleset.turn if name in step.offer and step.at_most)
    words = [word for limit in limits for word in sorted(syntax.names(limit))]
    rules = [Rule("action", name), Rule("ability kind", name)]
    if name not in ruleset.actions and name not in ruleset.abilities:
        askers = {each.within for each in program.catalog.prompts if each.name == name}
        users = [rule for rule, each in facts.items() if rule.name in askers or name in each.words]
        rules = [rule for role in ("verb", "step") for rule in users if rule.role == role]
    words += _settings(ruleset, *rules, *(x for rule in rules if rule in facts for x in facts[rule].routines))
    bearers = (card for card, each in ruleset.cards.items() if name in marks(ruleset, each))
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


def _settings(ruleset: Ruleset, *rules: Rule) -> list[str]:
    facts = program_of(ruleset).rules
    return [name for rule in rules if rule in facts for name in facts[rule].own_settings]
