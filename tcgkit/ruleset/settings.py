"""Settings: a new value for a parameter, a ruling, the number of players, or one card's stat or effect."""

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import evolve

from tcgkit.ruleset import cards, spelling
from tcgkit.ruleset.decks.formats import filled
from tcgkit.ruleset.limits import MAX_CODE
from tcgkit.ruleset.model import MOST_PLAYERS, PLAYERS, Card, Model, Ruling, Setting
from tcgkit.ruleset.problems import InputError, Log, Place, mistake, unknown
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node, tree

_CARDS = "cards."
_M = TypeVar("_M", bound=Model)


def parse_setting(text: str) -> tuple[str, str]:
    """The key and the value in `KEY=VALUE`."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise mistake(f"a setting is written KEY=VALUE, not '{shorten(text)}'")
    return key.strip(), value.strip()


def apply_settings(ruleset: _M, settings: Mapping[str, Any]) -> _M:
    """A copy with the settings in force. Values may be typed, or text from a command line."""
    log = Log()
    ruleset = apply_nodes(ruleset, {str(key): tree(value) for key, value in settings.items()}, log)
    log.finish()
    return evolve(ruleset, zones={name: filled(ruleset, zone) for name, zone in ruleset.zones.items()})


def apply_nodes(ruleset: _M, settings: Mapping[str, Node], log: Log) -> _M:
    """The same for values that have places, noting mistakes in `log`."""
    if not settings:
        return ruleset
    index = cards.CardIndex(ruleset)
    ruleset = evolve(ruleset, cards=dict(ruleset.cards))  # copied once, however many cards change
    for key, node in settings.items():
        with log.catching(node.place):
            ruleset = _apply(ruleset, index, key.strip(), node)
    return ruleset


def _apply(ruleset: _M, index: cards.CardIndex, key: str, node: Node) -> _M:
    if key.casefold().startswith(_CARDS):
        written, dot, stat = key[len(_CARDS) :].rpartition(".")
        if not dot:
            raise mistake(f"a card's setting is written cards.<name>.<stat>, not '{shorten(key)}'")
        name = index.find(written)
        ruleset.cards[name] = _card(ruleset, name, stat, node)
        return ruleset
    declared = [*ruleset.params, *ruleset.rulings]
    if key not in declared and spelling.word(key) == PLAYERS:
        return _seated(ruleset, node)
    if "." in key and index.alike(key.rpartition(".")[0]):
        raise mistake(f"a card's setting starts with `{_CARDS}`, as in {_CARDS}{shorten(key)}")
    name = spelling.match("parameter or ruling", key, declared)
    try:
        written = nodes.text(node, "one value")
        if name in ruleset.rulings:
            ruling = evolve(ruleset.rulings[name], default=option(ruleset.rulings[name], written))
            return evolve(ruleset, rulings=ruleset.rulings | {name: ruling})
        value = spelling.whole_number(written)
    except InputError as error:
        raise mistake(f"{name}: {error.problems[0].cause}") from None
    low, high = ruleset.params[name].range
    if not low <= value <= high:
        raise mistake(out_of_range(name, value, low, high))
    return evolve(ruleset, params=ruleset.params | {name: evolve(ruleset.params[name], default=value)})


def _seated(ruleset: _M, node: Node) -> _M:
    try:
        count = spelling.whole_number(nodes.text(node, "one value"))
    except InputError as error:
        raise mistake(f"{PLAYERS}: {error.problems[0].cause}") from None
    low, high = ruleset.players.range
    if not low <= count <= high:
        advice = "; widen the range of `players:` in its rules to allow that" * (1 <= count <= MOST_PLAYERS)
        raise mistake(f"{ruleset.name} is for {ruleset.players.allowed}, not {count}{advice}")
    return evolve(ruleset, players=evolve(ruleset.players, default=count))


def out_of_range(name: str, value: int, low: int, high: int) -> str:
    """The cause for a parameter's value outside its range."""
    return f"{name} is {value}, outside its range of {low} to {high}; widen its `range:` to allow that"


def option(ruling: Ruling, written: str) -> Setting:
    """The option of a ruling that some text stands for."""
    if all(isinstance(each, str) for each in ruling.options):
        return spelling.match("option", written, map(str, ruling.options))
    value = spelling.flag(written) if isinstance(ruling.options[0], bool) else spelling.whole_number(written)
    if value not in ruling.options:
        raise mistake(f"{written} is not an option; choose from {', '.join(map(str, ruling.options))}")
    return value


def _card(ruleset: Model, name: str, key: str, node: Node) -> Card:
    card = ruleset.cards[name]
    if card.type not in ruleset.card_types:
        raise mistake(unknown("card type", card.type, ruleset.card_types), card.place)
    kind = ruleset.card_types[card.type]
    stat = spelling.match(f"stat of '{name}'", key, [*kind.stats, *kind.optional, "effect"])
    if stat == "effect":
        if len(node.text) > MAX_CODE:
            raise mistake(f"the effect of '{name}' is longer than the limit of {MAX_CODE:,} characters")
        start = node.start if node.start.file else Place(f"the setting {_CARDS}{spelling.slug(name)}.effect")
        return evolve(card, effect=cards.effect(evolve(node, start=start)))
    try:
        value = None if cards.is_blank(node) else cards.stat_value(ruleset, stat, node)
    except InputError as error:
        raise mistake(f"{stat} of '{name}': {error.problems[0].cause}") from None
    if value is None and stat in kind.stats and (value := cards.empty_value(ruleset, stat)) is None:
        raise mistake(cards.needs(name, card.type, stat))
    stats = {**card.stats, stat: value}
    ordered = ((each, stats.get(each)) for each in (*kind.stats, *kind.optional))
    return evolve(card, stats={each: held for each, held in ordered if held is not None})
