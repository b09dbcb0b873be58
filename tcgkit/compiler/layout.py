"""Where everything lies in the state and the records, and the other constants that depend on the ruleset."""

from typing import Any

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Prompt
from tcgkit.compiler.hands import draw_tables
from tcgkit.compiler.layers import layer_cells, layer_constants
from tcgkit.compiler.regions import Region, lay_out_records
from tcgkit.compiler.runtime import cells, feature_cells
from tcgkit.compiler.secrecy.books import Books, size_books
from tcgkit.ruleset import largest_loadout, largest_start
from tcgkit.ruleset.model import PLAYER_COUNT, Code
from tcgkit.ruleset.problems import Place

MOST_CARDS = 4000
REMOVED_ROOM = 32
WIDEST_GRID = 15
FRAME_ROOM = 640
MOST_FINDS = 4  # that get room of their own: see `runtime/finds.py`
NESTED_FRAMES = 24  # the cells that a choice needs for each effect that it is nested in
_FEATURES = (
    "boosts",
    "clock",
    "face_down",
    "last_stats",
    "last_values",
    "once",
    "owed_turns",
    "rehearsals",
    "replacements",
    "reversals",
    "seals",
    "stack",
    "tokens",
    "triggers",
    "turn_order",
    "turn_resets",
)
ZONE_COLUMNS = ("BOTTOM", "TOP", "SIZE", "EXPOSED", "LOOSE_IN", "HANDLED")
CARD_COLUMNS = ("KIND", "ZONE", "ABOVE", "UNDER", "KNOWN", "LOOSE", "ORIGIN", "PACKED", "KEY", "SLOT")

Constants = dict[str, int | tuple[int, ...]]


def grid_side(build: Build, side: Code) -> tuple[int, int]:
    """A grid's rows or columns: now, and at most."""
    text = side.text.strip()
    if param := build.ruleset.params.get(text):
        build.used.add(("setting", text))
        now, most = param.default, param.range[1]
    elif text == PLAYER_COUNT:
        now = most = build.seats.count
    else:
        now = most = int(text) if text.isdecimal() and len(text) < 9 else 0
    if not 1 <= now <= most <= WIDEST_GRID:
        build.log.add(
            side.place, f"a grid's side is a number or a parameter that ranges from 1 to {WIDEST_GRID}"
        )
        return 1, 1
    return now, most


def lay_out(build: Build) -> Constants:
    rules, features, seats = build.ruleset, build.features, build.seats
    decks, tokens = seats.count * largest_loadout(rules), rules.limits.tokens * ("tokens" in features)
    starts = {
        x: largest_start(rules, x) * (1 if zone.shared else seats.count) for x, zone in rules.zones.items()
    }
    cards = decks + tokens + sum(starts.values())
    if cards > MOST_CARDS:
        place, advice = _most_cards(build, decks, tokens, starts)
        build.log.add(place, f"a game could hold {cards:,} cards, past the limit of {MOST_CARDS:,}; {advice}")
    present = -(-(seats.first_card + min(cards, MOST_CARDS) + 1) // 8) * 8
    # A removed card keeps its number until what is under way has finished.
    things = present + REMOVED_ROOM * bool(tokens)
    masks = [ability.zones for each in build.abilities.values() for ability in each]
    listening = [any(mask >> index & 1 for mask in masks) for index in range(len(rules.zones) + 1)]
    is_common = any(zone.shared and listening[i] for i, zone in enumerate(rules.zones.values(), 1))
    responses = rules.responses
    constants: Constants = {
        **seats.constants(),
        **_timing(build),
        **layer_constants(build),
        **{f"HAS_{name.upper()}": int(name in features) for name in _FEATURES},
        "HAS_CARD_BOOSTS": int(any(build.catalog.quantities[x].holder == "card" for x in build.boosted)),
        "HAS_ABILITIES": int(bool(masks)),
        "HAS_LISTENERS": int(any(masks)),
        "HAS_GRIDS": int(any(zone.grid for zone in rules.zones.values())),
        "HAS_HOLDS": int(any(zone.holds for zone in rules.zones.values())),
        "HAS_RESPONSES": int(bool(responses)),
        "HAS_VOID": int(bool(rules.void)),
        "OPPONENT_FIRST": int(bool(responses and responses.first == "opponent")),
        "RESOLVE_ALL": int(bool(responses and responses.resolve == "all")),
        "HAS_COMMON_LISTENERS": int(is_common),  # cards in a shared zone have abilities
        "THINGS": things,
        "NOTED_ROOM": feature_cells.MOST_FIGURES * things,
        "KIND_ROOM": build.kind_room,
        "ZONE_COUNT": seats.count * (len(rules.zones) + 1),
        "ABILITY_KINDS": len(rules.abilities),
        "TURN_LIMIT": rules.limits.turns,
        "STEP_LIMIT": rules.limits.steps,
        "SCRATCH_CELLS": feature_cells.SCRATCH_ROOM,
        "FENCED": 1,
        # The build that plays whole games sets these two: see `engine/builds.py`.
        "DIRECT": 0,
        "CAN_LOG": 1,
    }
    for number, name in enumerate(rules.verbs):
        constants[f"REPLACED_{number}"] = build.channels.get(("verb", name), -1) + 1
    book = size_books(build, things)
    state = _state(build, things, present, any(masks), book)
    records = lay_out_records(build, things, state, book)
    return constants | book.constants | state | records | draw_tables(seats) | _patterns(build)


def _timing(build: Build) -> Constants:
    """A moment matters only to watchers, to triggers that would resolve at once, and to last known stats."""
    rules, features = build.ruleset, build.features
    if not ("watchers" in features or ("triggers" in features and not rules.responses)):
        features.discard("moments")
    has_moments = bool({"moments", "last_stats"} & features)
    features |= {"clock"} if has_moments else set()
    return {
        "HAS_MOMENTS": int(has_moments),
        "HAS_WATCHERS": int({"moments", "watchers"} <= features),
        "CHANNEL_COUNT": len(build.channels),
        **{
            f"{name.upper()}_PROMPT": f"{name}s" in rules.choose_order
            and build.prompt(Prompt("choice", name, values.THING))
            for name in ("trigger", "replacement")
        },
    }


def _most_cards(build: Build, decks: int, tokens: int, starts: dict[str, int]) -> tuple[Place, str]:
    """Where most of a game's cards come from, and how to have fewer."""
    rules = build.ruleset
    if tokens >= max(decks, sum(starts.values())):
        return rules.limits.place, f"lower limits.tokens, which is {tokens:,}"
    if decks >= sum(starts.values()):
        return next(iter(rules.formats.values())).place, f"narrow the deck sizes, which add {decks:,}"
    zone = max(starts, key=starts.__getitem__)
    return rules.zones[zone].place, f"start with fewer in '{zone}', which adds {starts[zone]:,}"


def _state(build: Build, things: int, present: int, listeners: bool, book: Books) -> dict[str, Any]:
    rules, features, quantities = build.ruleset, build.features, build.catalog.quantities
    seats = build.seats
    zones = seats.count * (len(rules.zones) + 1)
    rooms = {
        "OPTION_ROOM": present * (2 if listeners or len(rules.actions) > 1 else 1) + build.option_room + 16,
        "NODE_ROOM": ((3 + build.granted_bits.bit_count()) * present + 64) * listeners,
        "BOOST_ROOM": rules.limits.boosts * ("boosts" in features),
        "STACK_ROOM": rules.limits.stack * ("stack" in features),
        "SEALED_ROOM": rules.limits.stack * ("seals" in features),
        "HEAP_ROOM": (present * (8 if "subsets" in features else 3) + build.option_room)
        * ("lists" in features)
        + 3 * present * min(len(build.finds), MOST_FINDS),
    }
    for key, room in (("options", "OPTION_ROOM"), ("lists", "HEAP_ROOM"), ("abilities", "NODE_ROOM")):
        rooms[room] = build.catalog.rooms[key] = max(rooms[room], getattr(rules.limits, key))
    build.catalog.rooms |= {key: getattr(rules.limits, key) for key in ("tokens", "stack", "boosts")}
    state = Region(cells.OPTIONS)
    # One option past the room may be written before it turns out to be unwanted.
    rooms["OPTION_SPAN"] = 1 << (rooms["OPTION_ROOM"] * cells.OPTION_WIDTH).bit_length()
    rooms["OPTION_MASK"] = rooms["OPTION_SPAN"] - 1
    state.take(rooms["OPTION_MASK"] + cells.OPTION_WIDTH, "OPTION_LIST")
    state.take(0, "CLEARED")  # from here to NODES, every game starts with zeros
    state.take(zones, *ZONE_COLUMNS, *(f"TALLY_{index}" for index in sorted(build.tallied)))
    state.take(len(build.channels) * seats.first_card * listeners, "LISTENERS")
    state.take(things, *CARD_COLUMNS)
    state.take(things, "STIRRED", "FLOATING")
    state.take(things, *(f"CHAIN_{index}" for index in range(len(build.chains))))
    state.take(seats.first_card, *(f"SURVEY_{index}" for index in range(len(build.surveys))))
    state.take(things * ("clock" in features), "MOVED")
    state.take(things * ("once" in features), "NEVER_USED", "USED_THIS_TURN", "USED_THIS_STAY")
    state.take(things * ("last_values" in features), "LEFT")
    state.take(things, *sorted(f"LAST_{what}" for what in build.last_known))
    state.take(1, "SETTLED", "MOMENTS", "MOMENT_NUMBER", "MOMENT_BEGAN", "ITEM_BEGAN")
    state.take(seats.first_card, "PARTED", "SCORES")
    state.take(1, "SIDES_AHEAD")  # of those who play on
    state.take(int("turn_order" in features), "ROUND_AT", "HANDED_TO")
    state.take(seats.first_card * ("turn_order" in features), "SKIPS", "EXTRA_TURNS")
    state.take(int("replacements" in features), "REPLACING_COUNT", "REPLACING_FLOOR")
    state.take(cells.NESTING_LIMIT * cells.REPLACEMENT_WIDTH * ("replacements" in features), "REPLACING")
    state.take(int("rehearsals" in features), "PLAN_SIZE", "PLAN_AT")
    state.take(cells.PLAN_ROOM * ("rehearsals" in features), "PLAN_PROMPTS", "PLAN_VALUES")
    for name, size in layer_cells(build, things).items():
        state.take(size, name)
    state.take(0, "KEPT")  # the columns that go with a card's identity, side by side
    sizes = {"card": things, "player": seats.first_card, "game": 1}
    for index, each in sorted(enumerate(quantities), key=lambda pair: not pair[1].of_identity):
        if (each.holder, each.role) == ("player", "stat"):
            state.take(sizes["player"], f"ANSWER_{index}")
        if each.role == "state" or index in build.boosted:
            state.take(sizes[each.holder], f"{'STATE' if each.role == 'state' else 'BONUS'}_{index}")
    holders, viewers, hands, grids, strides = ([0] * seats.count for _ in range(5))
    for zone in rules.zones.values():
        rows, columns = (grid_side(build, side)[1] for side in zone.grid) if zone.grid else (0, 0)
        for player in seats.players:
            holders.append(cells.NOTHING if zone.shared else player)
            viewers.append(seats.viewers(zone.visible, holders[-1]))
            hands.append(int(zone.is_private and not zone.shared))
            grids.append(state.end if zone.grid else 0)
            strides.append(columns)
            state.take(rows * columns, "LAST_GRID")
    for name, length in book.cleared.items():
        state.take(length, name)
    cleared = state.end - state.offsets["CLEARED"]
    state.take(1, "RECALLING")  # set by whoever makes the state, and kept from game to game
    state.take(book.size, "BOOKS")
    state.take(rooms["NODE_ROOM"] * cells.NODE_WIDTH, "NODES")
    state.take(rooms["BOOST_ROOM"] * cells.BOOST_WIDTH, "BOOSTS")
    state.take(rooms["STACK_ROOM"] * cells.LINK_WIDTH, "STACK")
    # Without responses a moment holds back all its triggers, which would otherwise need no room.
    rooms["WAITING_ROOM"] = rooms["STACK_ROOM"] + 2 * present * (
        "moments" in features and not rules.responses
    )
    state.take(rooms["WAITING_ROOM"] * cells.LINK_WIDTH, "WAITING")
    state.take(rooms["SEALED_ROOM"] * cells.LINK_WIDTH, "SEALED")
    state.take(rooms["HEAP_ROOM"], "HEAP")
    # The frames' room doubles as the slack into which a fence lets a wrong index stray.
    nests = bool({"triggers", "replacements"} & features)
    state.take(
        max(FRAME_ROOM + nests * NESTED_FRAMES * cells.NESTING_LIMIT, 1 << state.end.bit_length()), "FRAMES"
    )
    state.offsets.pop("LAST_GRID", None)
    return {
        **rooms,
        **state.offsets,
        "CLEARED_SIZE": cleared,
        "KEPT_COUNT": sum(each.of_identity for each in quantities),
        "FACE_DOWN_STATE": state.offsets[f"STATE_{build.catalog.quantity('card', 'face_down')}"],
        "SEEN_AT": tuple(state.offsets.get(f"SEEN_{index}", 0) for index in range(len(quantities))),
        "STATE_SIZE": state.end,
        "ZONE_HOLDER": tuple(holders),
        "ZONE_VIEWERS": tuple(viewers),
        "OWN_ZONE": tuple(
            holders.index(x, seats.count) if x in holders[seats.count :] else 0
            for x in range(seats.first_card)
        ),
        "ZONE_BLIND": tuple(
            seats.everyone & ~each if zone >= seats.count else 0 for zone, each in enumerate(viewers)
        ),
        "ZONE_IS_HAND": tuple(hands),  # only its holder sees into it, or their team
        "ZONE_GRID": tuple(grids),
        "GRID_ZONES": (*(zone for zone, start in enumerate(grids) if start), 0),
        "GRID_COUNT": sum(map(bool, grids)),
        "ZONE_STRIDE": tuple(strides),
    }


def _patterns(build: Build) -> Constants:
    starts, rows, columns = [0, 0], [], []
    for name, picture in build.ruleset.patterns.items():
        lines = picture.text.replace("/", " ").split()
        width = len(lines[0]) if lines else 0
        if not len(lines) % 2 or not width % 2 or any(len(x) != width or x.strip("xX.") for x in lines):
            cause = f"draw '{name}' as rows of x and . with a middle cell, such as `.x. xxx .x.`"
            build.log.add(picture.place, cause)
        for row, line in enumerate(lines):
            for column, mark in enumerate(line):
                if mark != ".":
                    rows.append(row - len(lines) // 2)
                    columns.append(column - width // 2)
        starts.append(len(rows))
    return {"PATTERN_START": tuple(starts), "PATTERN_ROW": (*rows, 0), "PATTERN_COLUMN": (*columns, 0)}
