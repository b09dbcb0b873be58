"""Writes the features of a card."""

from collections.abc import Mapping

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import Rule
from tcgkit.compiler.features.reading import held_by, key_of, name_key, numbers_of, read
from tcgkit.compiler.layout import Constants
from tcgkit.compiler.runtime.feature_cells import (
    MOST_FIGURES,
    MOST_MEANS,
)
from tcgkit.compiler.summaries import RuleFacts
from tcgkit.compiler.values import Block

_MOST_NAMED_SUITS = 6


def changed_in_play(build: Build) -> set[int]:
    return build.boosted | build.ordered | {int(name) for role, name in build.channels if role == "stat"}


def figures_of(build: Build) -> list[int]:
    """The numbers of a card to compare. Those that play changes are likeliest to decide a fight."""
    numbers = [(i, x) for i, x in held_by(build, "card") if x.type == values.NUMBER and x.role != "keyword"]
    changed = changed_in_play(build)
    ranked = sorted(
        numbers, key=lambda pair: (pair[0] not in changed, not pair[1].keep, pair[1].role == "state")
    )
    return [index for index, _ in ranked[:MOST_FIGURES]]


def write_card_features(build: Build, figures: list[int]) -> None:
    out = Block()
    out.add("at = emit(at, key, T[KIND_TYPE + face(card)])")
    for index, each in held_by(build, "card"):
        if each.role == "state" and each.type == values.FLAG and not each.of_identity:
            continue  # It is in the place's key.
        noted = f"figure_of(card, {figures.index(index)})" if index in figures else ""
        out.add(f"value = {noted or read(build, index, 'card')}")
        with out.under("if value"):
            out.add(f"at = emit(at, key + {name_key(each.name)}, {key_of(each, 'value')})")
            if each.type == values.PATTERN:
                out.add(f"at = aim_features(at, key + {name_key(each.name)}, value, viewer)")
    build.define("card_features", ["at", "card", "key", "viewer"], [*out.lines, "return at"])


def _card_state(build: Build) -> list[tuple[int, Quantity]]:
    return [(i, x) for i, x in held_by(build, "card") if x.role == "state" and x.type != values.FLAG]


def write_state_features(build: Build) -> None:
    """What play has written on a card. A value that ignored it could give no credit for building well."""
    out = Block()
    for index, each in _card_state(build):
        out.add(f"value = {read(build, index, 'card')}")
        with out.under("if value"):
            key = f"key + {name_key('state', each.name)}"
            if each.type == values.NUMBER:
                out.add(f"at = count_features(at, {key}, value)")
            else:
                out.add(f"at = emit(at, {key}, {key_of(each, 'value')})")
    build.define("state_features", ["at", "card", "key", "viewer"], [*out.lines, "return at"], "inline")


def write_standing_features(build: Build) -> None:
    """What a card in play has beyond its figures: its keywords, and what play has written on it."""
    out, keywords = Block(), [pair for pair in held_by(build, "card") if pair[1].role == "keyword"]
    for index, each in (*keywords, *_card_state(build)):
        out.add(f"value = {read(build, index, 'card')}")
        with out.under("if value"):
            out.add(f"at = mark(at, key + {name_key('standing', each.name)}, {key_of(each, 'value')})")
    build.define("standing_features", ["at", "card", "key", "viewer"], [*out.lines, "return at"])


def write_price_features(build: Build, rules: Mapping[Rule, RuleFacts]) -> None:
    """For an action: the player's numbers that it changes, and each less a stat that it reads of its card.

    That is likely to be what the player has, and what would be left of it.
    """
    out = Block()
    for number, prompt in enumerate(build.catalog.prompts):
        facts = rules.get(Rule("action", prompt.name)) if prompt.role == "action" else None
        means = [(i, x) for i, x in numbers_of(build, "player", "state") if facts and x in facts.written]
        prices = [(i, x) for i, x in numbers_of(build, "card", "stat") if facts and x in facts.read]
        for index, each in means[:MOST_MEANS]:
            with out.under(f"if prompt == {number}"):
                out.add(f"value = {read(build, index, 'viewer')}")
                out.add(f"at = mark(at, {name_key(prompt.name, each.name)}, band(value))")
                for price, stat in prices[:MOST_MEANS]:
                    left = f"band(value - {read(build, price, 'card')})"
                    with out.under("if card"):
                        out.add(f"at = mark(at, {name_key(prompt.name, each.name, stat.name)}, {left})")
    build.define("price_features", ["at", "prompt", "card", "viewer"], [*out.lines, "return at"])


def write_printed_key(build: Build) -> None:
    """A hash that adds up as the printed numbers do, so that a step and a step back come to nothing."""
    terms = [
        f"({read(build, index, 'card')} * {name_key(each.name)} & LARGEST)"
        for index, each in numbers_of(build, "card", "stat")
    ]
    build.define("printed_key", ["card"], ["key = 0", *(f"key += {x}" for x in terms), "return key"])


def write_place_features(build: Build, layout: Constants) -> None:
    """State that a card loses when it moves is public, even if the card is not."""
    flags = [
        (index, each)
        for index, each in held_by(build, "card")
        if each.role == "state" and each.type == values.FLAG and not each.of_identity
    ]
    terms = [f"S[STATE_{index} + card] * {name_key(each.name)}" for index, each in flags]
    build.define("place_key", ["card"], [f"return {' + '.join(terms) or 0}"])
    out = Block()
    for index, each in flags:
        if f"TALLY_{index}" in layout:
            with out.under(f"if S[TALLY_{index} + zone]"):
                without = f"S[SIZE + zone] - S[TALLY_{index} + zone]"
                out.add(f"at = emit(at, key + {name_key(each.name)}, {without})")
    build.define("tally_features", ["at", "zone", "key"], [*out.lines, "return at"])


def write_suits(build: Build) -> str:
    """The suit is the first enum that cards have printed and the game keeps values of. Gives it, or ""."""
    printed = [(i, x.type) for i, x in held_by(build, "card") if x.role == "stat"]
    kept = [(i, x.type) for i, x in held_by(build, "game") if x.visible == "all"]
    pairs = [(a, b, x) for a, x in printed for b, y in kept if x == y and x in build.catalog.enums]
    tests: list[str] = []
    for stat, value, _ in pairs[:_MOST_NAMED_SUITS]:
        named = read(build, value, "0")
        tests.append(f"({named} and {named} == {read(build, stat, 'card')}) << {len(tests)}")
    build.define("named_suits", ["card"], [f"return {' | '.join(tests) or 0}"])
    build.define("suit_of", ["card"], [f"return {read(build, pairs[0][0], 'card') if pairs else 0}"])
    return pairs[0][2] if pairs else ""
