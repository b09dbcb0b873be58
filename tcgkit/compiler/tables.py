"""The numbers of a game as run-time data: settings, cards, abilities and decks."""

import zlib
from collections import Counter as Tally
from collections.abc import Iterable, Sequence

from tcgkit.compiler import values
from tcgkit.compiler.abilities import MOST_ABILITIES, RULES, Bearer
from tcgkit.compiler.attributes import PRINTED
from tcgkit.compiler.build import Build, EveryCard
from tcgkit.compiler.catalog import Catalog, Counter, Quantity
from tcgkit.compiler.last_known import play_zones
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
    table[cells.KIND_COUNT] = cells.FIRST_KIND + len(rules.cards)
    columns = {}
    for name, column in _kind_columns(build, marks).items():
        columns[name] = len(table)
        table += [0] * cells.FIRST_KIND + column + [0] * (build.kind_room - table[cells.KIND_COUNT])
    granted = {}
    for bearer in (each for each in build.abilities if isinstance(each, EveryCard)):
        granted[bearer] = _add_abilities(build, table, bearer, 0)
    for name in (RULES, *rules.cards):
        kind = cells.RULES_KIND if name == RULES else build.kind_numbers[name]
        every = EveryCard(rules.cards[name].type if name else "")
        table[columns["KIND_ABILITY"] + kind] = _add_abilities(build, table, name, granted.get(every, 0))
        for ability in (*build.abilities[name], *build.abilities.get(every, ())):
            table[columns["KIND_ZONES"] + kind] |= ability.zones
    table[cells.ZONE_START] = len(table)
    for name, zone in rules.zones.items():
        draws = [Draw(name, entry.count, (entry.card,)) for entry in zone.start]
        for seat in range(1 if zone.shared else rules.player_count):
            table += _draws(catalog, build.kind_numbers, draws, seat)
    size = 2 * max(LEAST_REACH, 1 << len(table).bit_length()) - 1
    return [*table, 0], {"GRID_SHAPES": shapes, "TABLE_SIZE": size, **columns}


def _kind_columns(build: Build, marks: dict[str, dict[str, int]]) -> dict[str, list[int]]:
    """What is printed on each card. The masks are of zones, like those of an ability."""
    rules, zones = build.ruleset, build.catalog.zones
    types, cards = list(rules.card_types), rules.cards.values()
    in_play = {type: sum(2 << zones.index(x) for x in each) for type, each in play_zones(rules).items()}
    printed = [{**card.stats, **marks[name]} for name, card in rules.cards.items()]
    return {
        "KIND_TYPE": [types.index(card.type) + 1 for card in cards],
        "KIND_PLAY": [in_play[card.type] for card in cards],  # where it is in play
        "KIND_ABILITY": [0] * len(cards),  # its first
        "KIND_ZONES": [0] * len(cards),  # where any of its abilities listens
        **{
            f"PRINTED_{index}": [encode(build, each, stats.get(each.name, 0)) for stats in printed]
            for index, each in enumerate(build.catalog.quantities)
            if each.holder == "card" and each.role in PRINTED
        },
    }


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
