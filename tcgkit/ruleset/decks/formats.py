"""What each format allows: legal decks, the odds of packs, and picks."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from attrs import evolve

from tcgkit.ruleset.expressions import condition, matching, number, numbers
from tcgkit.ruleset.limits import MAX_COPIES, MAX_PICKS
from tcgkit.ruleset.model import Code, CopyLimit, Deck, Draw, Entry, Model, Packs, PackSlot, Zone
from tcgkit.ruleset.problems import Problem, mistake, unknown
from tcgkit.ruleset.spelling import fold, word

# Exact weights are used while their sum fits here. Past it they are rounded to this many parts.
_WEIGHT_TOTAL = 1 << 30


def amount(ruleset: Model, code: Code) -> int:
    """The value of an expression that counts something."""
    value = number(ruleset, code)
    if value < 0:
        raise mistake(f"'{code.text}' is {value}, and can't be negative", code.place)
    return value


def filled(ruleset: Model, zone: Zone) -> Zone:
    """A zone with its `start` worked out from the cards and settings in force."""
    if not zone.fill:
        return zone
    code, place = zone.fill.count, zone.fill.place
    counts = numbers(ruleset, code, matching(ruleset, zone.fill.each))
    for card, count in counts.items():
        if count < 0:
            raise mistake(f"'{code.text}' is {count} for '{card}', and can't be negative", code.place)
    if sum(counts.values()) > MAX_COPIES:
        raise mistake(f"the zone starts with more than the limit of {MAX_COPIES:,} cards", place)
    return evolve(
        zone, start=tuple(Entry(card=card, count=n, place=place) for card, n in counts.items() if n)
    )


def values_of(ruleset: Model, card: str, key: str) -> tuple[str, ...]:
    """A card's name, type or stat as text: nothing if it is blank, and several if the stat has many."""
    found = ruleset.cards[card]
    value = card if key == "name" else found.type if key == "type" else found.stats.get(key, "")
    return value if isinstance(value, tuple) else () if value == "" else (str(value),)


def deck_problems(ruleset: Model, deck: Deck) -> list[Problem]:
    """Every way in which a deck breaks its format."""
    format = ruleset.formats.get(deck.format)
    if not format or not format.sections:
        built = [name for name, each in ruleset.formats.items() if each.sections]
        return [Problem(deck.place, unknown("format with sections", deck.format, built))]
    if problems := naming_problems(ruleset, deck):
        return problems
    for zone, section in format.sections.items():
        entries = deck.cards.get(zone, ())
        low, high = (number(ruleset, end) for end in section.size)
        if not low <= (size := sum(entry.count for entry in entries)) <= high:
            wanted = f"{low}" if low == high else f"{low} to {high}"
            problems.append(Problem(deck.place, f"{zone} has {size} cards; {deck.format} needs {wanted}"))
        allowed = condition(ruleset, section.allow)
        for entry in entries:
            if section.allow and not allowed({"it": entry.card}):
                cause = (
                    f"'{entry.card}' is not allowed in {zone}, which takes cards where {section.allow.text}"
                )
                problems.append(Problem(entry.place, cause))
    every = [entry for entries in deck.cards.values() for entry in entries]
    for limit in format.limits:
        problems += _over_limit(ruleset, deck.format, limit, every)
    return problems


def naming_problems(ruleset: Model, deck: Deck) -> list[Problem]:
    """The sections and cards of a deck that don't exist."""
    sections = ruleset.formats[deck.format].sections
    problems = [
        Problem(deck.place, unknown("section", zone, sections)) for zone in deck.cards if zone not in sections
    ]
    for entries in deck.cards.values():
        problems += entry_problems(ruleset, entries)
    return problems


def entry_problems(ruleset: Model, entries: tuple[Entry, ...]) -> Iterator[Problem]:
    """The entries that name no card or an impossible count."""
    for entry in entries:
        if entry.card not in ruleset.cards:
            yield Problem(entry.place, unknown("card", entry.card, ruleset.cards))
        elif not 0 <= entry.count <= MAX_COPIES:
            yield Problem(entry.place, f"the count of '{entry.card}' must be from 0 to {MAX_COPIES:,}")


def _over_limit(ruleset: Model, format: str, limit: CopyLimit, entries: list[Entry]) -> Iterator[Problem]:
    if not condition(ruleset, limit.when, ())({}):
        return
    most, counts = number(ruleset, limit.at_most), condition(ruleset, limit.of)
    groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    titles = {}
    for entry in entries:
        if counts({"it": entry.card}):
            for values in product(*(values_of(ruleset, entry.card, key) or ("",) for key in limit.per)):
                if any(values) or not limit.per:
                    group = tuple(map(fold, values))
                    groups[group].append(entry)
                    titles[group] = values
    for group, members in groups.items():
        if (total := sum(entry.count for entry in members)) > most:
            shared = " and ".join(
                f"{key} '{value}'" for key, value in zip(limit.per, titles[group], strict=True) if value
            )
            which = (f" with {shared}" if shared else "") + (f" where {limit.of.text}" if limit.of else "")
            yield Problem(members[-1].place, f"{total} cards{which}; {format} allows at most {most}")


def pack_draws(ruleset: Model, packs: Packs) -> tuple[Draw, ...]:
    """One weighted draw for each slot of the packs."""
    pools: dict[str, list[str]] = defaultdict(list)
    for card in matching(ruleset, packs.allow):
        for value in values_of(ruleset, card, packs.by):
            pools[word(value)].append(card)
    count = amount(ruleset, packs.count)
    draws = []
    for slot in packs.slots:
        if cards := count * amount(ruleset, slot.cards):
            weights = _weights(ruleset, packs, slot, pools)
            draws.append(Draw(packs.zone, cards, tuple(weights), tuple(weights.values())))
    return tuple(draws)


def _weights(ruleset: Model, packs: Packs, slot: PackSlot, pools: dict[str, list[str]]) -> dict[str, int]:
    odds = {value: share for value, code in slot.odds.items() if (share := amount(ruleset, code))}
    if not odds:
        raise mistake("this slot's odds are all zero", slot.place)
    for value in odds:
        if not pools[word(value)]:
            raise mistake(
                f"packs can't draw {packs.by} '{value}': no allowed card has it", slot.odds[value].place
            )
    common = math.lcm(*(len(pools[word(value)]) for value in odds))
    weights: dict[str, int] = defaultdict(int)
    for value, share in odds.items():
        for card in pools[word(value)]:
            weights[card] += share * common // len(pools[word(value)])
    divisor, total = math.gcd(*weights.values()), sum(weights.values())
    if total // divisor <= _WEIGHT_TOTAL:
        return {card: weight // divisor for card, weight in weights.items()}
    return {card: max(1, weight * _WEIGHT_TOTAL // total) for card, weight in weights.items()}


def pick_options(ruleset: Model, format: str, earlier: tuple[str, ...]) -> list[str]:
    """The cards that may be picked next, after `earlier`."""
    pick = ruleset.formats[format].pick
    chosen = dict(zip(pick, earlier, strict=False))
    test = condition(ruleset, list(pick.values())[len(earlier)], ("it", *chosen))
    return [card for card in ruleset.cards if test({**chosen, "it": card})]


def picks(ruleset: Model, format: str) -> list[tuple[str, ...]]:
    """Every legal series of picks, the shorter ones included."""
    declared = ruleset.formats[format]

    def after(earlier: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if len(earlier) < len(declared.pick):
            for card in pick_options(ruleset, format, earlier):
                yield (*earlier, card)
                yield from after((*earlier, card))

    found = list(islice(after(()), MAX_PICKS + 1))
    if len(found) > MAX_PICKS:
        raise mistake(f"{format} has more than {MAX_PICKS:,} loadouts, too many to list", declared.place)
    return found


def allowed_cards(ruleset: Model, format: str, zone: str) -> list[str]:
    """The cards that a loadout of this format can put in a zone, in the ruleset's order."""
    if format not in ruleset.formats:
        raise mistake(unknown("format", format, ruleset.formats))
    declared = ruleset.formats[format]
    if zone in declared.sections:
        return matching(ruleset, declared.sections[zone].allow)
    if declared.packs and zone == declared.packs.zone:
        found = {card for draw in pack_draws(ruleset, declared.packs) for card in draw.cards}
    elif zone in declared.pick:
        depth = list(declared.pick).index(zone) + 1
        found = {series[-1] for series in picks(ruleset, format) if len(series) == depth}
    else:
        zones = [declared.packs.zone] if declared.packs else [*declared.sections, *declared.pick]
        raise mistake(unknown(f"zone of {format}", zone, zones))
    return [card for card in ruleset.cards if card in found]
