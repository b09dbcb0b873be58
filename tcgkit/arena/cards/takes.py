"""In native code: the options that take a card, and leaving a take to chance.

A take that is left to chance has its *luck*: 1 for the card that it got, less each offered card's
odds. Whatever led up to the take, that is 0 on average. So luck can go with winning only through the card.
"""

from tcgkit.arena.cards.ledger import BY_CHANCE, ON_OFFER, TAKEN, WANTED, ledger_at, note_card, tally_card
from tcgkit.bots.native.compiling import inner
from tcgkit.bots.native.machine import doubles, floats, fraction, ints, longs
from tcgkit.compiler.runtime import cells

AMONG_CARDS, OR_LEAVE_IT = 1, 2  # a stall's sort: with one card at a time, chance may also leave it
LUCK_ROOM = 1 << 21  # cards on offer in a batch. Once it is full, no more takes are left to chance.


@inner
def _prompt(address: int, option: int) -> int:
    return int(
        ints(ledger_at(address).state)[cells.OPTIONS + option * cells.OPTION_WIDTH + cells.OPTION_PROMPT]
    )


@inner
def value_of(address: int, option: int) -> int:
    return int(
        ints(ledger_at(address).state)[cells.OPTIONS + option * cells.OPTION_WIDTH + cells.OPTION_VALUE]
    )


@inner
def unmade_sort(address: int, option: int) -> int:
    """The sort of an option's stall if it is one of unmade cards, where a value is a kind, or else 0."""
    own = ledger_at(address)
    return int(ints(own.stalls)[_prompt(address, option) * own.zones])


@inner
def sort_of(address: int, option: int) -> int:
    """The sort of an option's stall, or 0 if it takes no card."""
    own, value = ledger_at(address), value_of(address, option)
    now = ints(own.state)
    if unmade_sort(address, option):
        return unmade_sort(address, option) if value else 0
    if not now[cells.CARDS_FROM] <= value < now[cells.CARDS_FROM] + now[cells.CARDS_MADE]:
        return 0
    return int(ints(own.stalls)[_prompt(address, option) * own.zones + now[own.zone + value]])


@inner
def _kind_of(address: int, option: int) -> int:
    own, value = ledger_at(address), value_of(address, option)
    return value if unmade_sort(address, option) else int(ints(own.state)[own.kind + value])


@inner
def take(address: int, seat: int, wanted: int) -> int:
    """The option to go on with, once the bot has said which it wants."""
    own = ledger_at(address)
    prompt, sort = _prompt(address, wanted), sort_of(address, wanted)
    if not sort and prompt != cells.PASS:
        return wanted
    options, offered, count, may_leave = ints(own.options), ints(own.offered), 0, False
    for option in range(ints(own.state)[cells.OPTION_COUNT]):
        found = sort_of(address, option)
        if found and (not sort or _prompt(address, option) == prompt):
            kind = _kind_of(address, option)
            may_leave |= found == OR_LEAVE_IT
            if not options[kind]:
                tally_card(address, ON_OFFER, kind)
                offered[count] = kind
                count += 1
            if not options[kind] or option == wanted:
                options[kind] = option + 1
    kind = _kind_of(address, wanted) if sort else 0
    tally_card(address, WANTED, kind)
    if may_leave and _prompt(address, 0) == cells.PASS:
        options[0], offered[count] = 1, 0
        count += 1
    if count > 1 and options[kind] and fraction(address) < doubles(own.shares)[own.row + seat]:
        kind = _by_chance(address, seat, count, kind)
        wanted = options[kind] - 1
    if kind:
        note_card(address, TAKEN, seat, kind)
    for place in range(count):
        options[offered[place]] = 0
    return wanted


@inner
def _by_chance(address: int, seat: int, count: int, wanted: int) -> int:
    """One of the kinds on offer, all alike, but that those in focus share at least half the odds."""
    own, focused = ledger_at(address), 0
    offered, focus = ints(own.offered), ints(own.focus)
    for place in range(count):
        focused += focus[offered[place]]
    start = ints(own.luck_starts)[own.takes]
    if (own.focusing and not focused) or start + count > LUCK_ROOM:
        return wanted
    weight = max(1.0, (count - focused) / max(focused, 1))
    whole, lot, drawn = count + focused * (weight - 1.0), fraction(address), -1
    for place in range(count):
        kind = offered[place]
        odds = (weight if focus[kind] else 1.0) / whole
        lot -= odds
        if drawn < 0 and (lot < 0.0 or place == count - 1):
            drawn = kind
        ints(own.luck_kinds)[start + place], floats(own.luck)[start + place] = kind, (kind == drawn) - odds
    longs(own.takers)[own.takes] = own.row + seat
    own.takes += 1
    ints(own.luck_starts)[own.takes] = start + count
    tally_card(address, BY_CHANCE, drawn)
    return drawn
