"""Spares work whose answer can't have changed: checks, players' stats, and the lack of any response.

Each such piece of work owns a bit of S[FRESH], which it sets when it is done. The facts of its code say
which zones and values the work depends on, and whatever changes one of them clears the bit.
"""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Quantity
from tcgkit.compiler.facts import Aspect, Calls, Consults, Fact, Pile, Reads, Whose
from tcgkit.compiler.layout import Constants

_POINTERS = (values.CARD, values.THING, values.ZONE, values.SLOT)


def watch_masks(build: Build) -> Constants:
    """For each zone, value, step and so on, the mask of the bits that stay set when it changes."""
    stale = Counter[Quantity | Aspect | tuple[str, int]]()  # a zone is counted by its name and seat
    for bits, root in build.watched.items():
        read = {each.what for each in depended_on(build, root) if isinstance(each, Reads)}
        # A card that is found through the stack or through state could be anywhere.
        if any(x is Aspect.STACK or (isinstance(x, Quantity) and x.type in _POINTERS) for x in read):
            read |= set(map(Pile, build.catalog.zones))
        for each in read:
            if isinstance(each, Pile):
                for seat, mask in enumerate(_by_seat(build, bits, each.whose)):
                    stale[each.zone, seat] |= mask
            elif isinstance(each, Quantity | Aspect):
                stale[each] |= bits
    zones = build.catalog.zones
    return {
        "UNMOVED_BY_STEP": ~stale[Aspect.STEP],
        "UNMOVED_BY_TURN": ~stale[Aspect.TURN],
        "UNMOVED_BY_USES": ~stale[Aspect.USES],
        "UNMOVED_BY_STACK": ~stale[Aspect.STACK_SIZE],
        "UNMOVED_BY_SIGHT": ~(stale[Aspect.SIGHT] & ~(build.seats.everyone * sum(build.chains.values()))),
        "ZONE_UNMOVED": tuple(
            ~stale[zone, seat] for zone in ("", *zones) for seat in range(build.seats.count)
        ),
        **{f"UNMOVED_BY_{index}": ~stale[each] for index, each in enumerate(build.catalog.quantities)},
        **{f"PILE_{index}": build.catalog.zone_number(zone) for index, zone in enumerate(zones)},
    }


def unmoved(index: int, quantity: Quantity) -> str:
    """The kept answers that outlast a change to one holder's value: a card matters only where it is seen."""
    if quantity.holder == "card":
        return f"(UNMOVED_BY_{index} | ZONE_UNMOVED[S[ZONE + v0]])"
    return f"UNMOVED_BY_{index}"


def _by_seat(build: Build, bits: int, whose: Whose) -> list[int]:
    """Of an answer's one bit, or its bit for each player, those that a change to each seat's zone clears."""
    first = bits & -bits
    if bits == first or whose is Whose.ANYONES:
        return [bits] * build.seats.count
    own = [first * player for player in build.seats.players]
    return own if whose is Whose.MINE else [bits - each for each in own]


def depended_on(build: Build, *roots: str) -> set[Fact]:
    """The facts of these functions, of all that they can call, and of the abilities that they consult.

    A pile is `me`'s or the foe's only as long as each function on the way is passed the roots' own `me`.
    """
    found: set[Fact] = set()
    pending = [(root, True) for root in roots]
    visited = set(pending)
    while pending:
        name, same_me = pending.pop()
        function = build.functions[name]
        same_me = same_me and function.passes_me
        heard = (x for each in function.facts.of(Consults) for x in _listening(build, each))
        for fact in (*function.facts, *heard):
            if isinstance(fact, Reads) and isinstance(fact.what, Pile) and not same_me:
                fact = Reads(evolve(fact.what, whose=Whose.ANYONES))
            found.add(fact)
            if isinstance(fact, Calls) and (fact.name, same_me) not in visited:
                visited.add((fact.name, same_me))
                pending.append((fact.name, same_me))
    return found


def _listening(build: Build, consulted: Consults) -> Iterator[Fact]:
    """What decides which of a channel's abilities are live. Nobody's cards count as the active player's."""
    yield Calls("is_void")
    for ability in (x for each in build.abilities.values() for x in each if x.channel == consulted.channel):
        if ability.once:
            yield Reads(Aspect.USES)
        for index, (name, zone) in enumerate(build.ruleset.zones.items(), 1):
            if ability.zones >> index & 1:
                yield Reads(Pile(name, Whose.ANYONES if zone.shared else consulted.whose))
                yield from [Reads(Aspect.TURN)] * zone.shared
