"""The numbers of a game as run-time data: settings, cards, abilities and decks."""

import zlib
from collections import Counter as Tally
from collections.abc import Iterable, Sequence

from tcgkit.compiler import values
from tcgkit.compiler.abilities import MOST_ABILITIES, RULES, Bearer
from tcgkit.compiler.attributes import PRINTED
from tcgkit.compiler.build import Build, EveryCard
from tcgkit.compiler.catalog import Catalog, Counter, Quantity
from tcgkit.compiler.layout import Constants, grid_side
from tcgkit.compiler.runtime import cells
from tcgkit.ruleset.model import Draw, Loadout, Model, StatValue

LEAST_REACH = 16_384
"""The fence around the tables is compiled in. Below this many cells, adding cards doesn't move it."""


def write_tables(build: Build, marks: dict[str, dict[str, int]]) -> tuple[list[int], Constants]:
    """The tables without loadouts, and the offsets into them that code needs."""
    rules, catalog = build.ruleset, build.catalog
    table = [0] * cells.SETTINGS
    table += [param.default for param in rules.params.values()]
    for ruling in rules.rulings.values():
        table.append(
            ruling.options.index(ruling.default) + 1 if isinstance(ruling.default, str) else ruling.default
        )
    shapes = len(table)
    table += [0, 0] * rules.player_count
    for zone in rules.zones.values():
        table += (
            [grid_side(build, side)[0] for side in zone.grid] if zone.grid else [0, 0]
        ) * rules.player_count
    stats = [each for each in catalog.quantities if each.holder == "card" and each.role in PRINTED]
    kinds, width = len(table), cells.KIND_STATS + len(stats)
    table[cells.KIND_COUNT] = cells.FIRST_KIND + len(rules.cards)
    table += [0] * width * cells.FIRST_KIND
    for name, card in rules.cards.items():
        printed = {**card.stats, **marks[name]}
        table += [list(rules.card_types).index(card.type) + 1, 0, 0]
        table += [encode(build, each, printed.get(each.name, 0)) for each in stats]
    granted = {}
    for bearer in (each for each in build.abilities if isinstance(each, EveryCard)):
        granted[bearer] = _add_abilities(build, table, bearer, 0)
    for name in (RULES, *rules.cards):
        kind = kinds + width * (cells.RULES_KIND if name == RULES else build.kind_numbers[name])
        every = EveryCard(rules.cards[name].type if name else "")
        table[kind + cells.KIND_ABILITY] = _add_abilities(build, table, name, granted.get(every, 0))
        for ability in (*build.abilities[name], *build.abilities.get(every, ())):
            table[kind + cells.KIND_ZONES] |= ability.zones
    table[cells.ZONE_START] = len(table)
    for name, zone in rules.zones.items():
        draws = [Draw(name, entry.count, (entry.card,)) for entry in zone.start]
        for seat in range(1 if zone.shared else rules.player_count):
            table += _draws(catalog, build.kind_numbers, draws, seat)
    size = 2 * max(LEAST_REACH, 1 << len(table).bit_length()) - 1
    return [*table, 0], {"GRID_SHAPES": shapes, "KINDS": kinds, "KIND_WIDTH": width, "TABLE_SIZE": size}


def with_parameters(table: tuple[int, ...], ruleset: Model) -> tuple[int, ...]:
    """The tables with a ruleset's parameters in place of those that they were written for."""
    given = [param.default for param in ruleset.params.values()]
    return (*table[: cells.SETTINGS], *given, *table[cells.SETTINGS + len(given) :])


def encode(build: Build, quantity: Quantity, value: StatValue) -> int:
    catalog = build.catalog
    if isinstance(value, tuple):
        options = catalog.enums[quantity.type.removeprefix(values.SET_OF)]
        return sum({2 << options.index(each) for each in value})
    if isinstance(value, str):
        return (
            build.text(value)
            if quantity.type == values.TEXT
            else catalog.enums[quantity.type].index(value) + 1
        )
    return int(value)


def _add_abilities(build: Build, table: list[int], bearer: Bearer, later: int) -> int:
    """Add a chain of abilities that goes on to the one at `later`, and give the address of its first."""
    counters, addresses = build.catalog.counters, []
    for index, each in enumerate(build.abilities[bearer]):
        if isinstance(bearer, EveryCard):
            bit, counter = MOST_ABILITIES - 1 - index, build.counter(Counter("rule", each.keyword, each.text))
        else:
            bit, counter = index, len(counters)
            counters.append(
                Counter("card", bearer, each.text) if bearer else Counter("rule", each.rule, each.text)
            )
        addresses.append(len(table))
        build.catalog.abilities[len(table)] = each
        table += [0, each.script, each.channel, each.zones, 1 << bit, each.once, each.tag, each.site]
        table += [counter, *each.literals]
    for address in reversed(addresses):
        table[address + cells.ABILITY_NEXT], later = later, address
    return later


def _draws(catalog: Catalog, kinds: dict[str, int], draws: Iterable[Draw], seat: int = 0) -> list[int]:
    """A draw's key comes from its card's name, so a copy keeps its place in a shuffle when the deck
    changes.
    """
    table, repeats = [], Tally[str]()
    for draw in draws:
        label = f"{draw.zone}/{draw.cards[0] if len(draw.cards) == 1 else ''}"
        repeats[label] += 1
        key = zlib.crc32(f"{label}/{repeats[label]}".encode()) >> 2
        table += [catalog.zone_number(draw.zone, seat), draw.count, key, len(draw.cards)]
        total = 0
        for card, weight in zip(draw.cards, draw.weights, strict=True):
            total += weight
            table += [kinds[card], total]
    return table


def with_loadouts(base: Sequence[int], catalog: Catalog, loadouts: Sequence[Loadout], size: int) -> list[int]:
    kinds = {name: number for number, name in enumerate(catalog.kinds, cells.FIRST_KIND)}
    table = [*base, *[0] * len(loadouts)]
    table[cells.LOADOUTS] = len(base)
    for index, loadout in enumerate(loadouts):
        table[len(base) + index] = len(table)
        table += [*_draws(catalog, kinds, loadout.draws), 0]
    table += [0] * (size - len(table))
    table[0] = len(table)
    return table
