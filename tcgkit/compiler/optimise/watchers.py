"""Spares work whose answer can't have changed: checks, players' stats, and the lack of any response.

Each such piece of work owns a bit of S[FRESH], which it sets when it is done. The compiler reads from the
generated code which zones and values the work depends on, and whatever changes one of them clears the bit.
"""

import re
from collections import Counter

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.layout import Constants
from tcgkit.compiler.runtime import cells

_WORD = re.compile(r"[A-Za-z_]\w*")
_STANDING = re.compile(r"standing_(\d+)")
_LISTING = re.compile(r"\boffer_abilities\((\d+)")
_MINE = re.compile(r"\(me \+ (PILE_\d+) - FIRST\)")
_THEIRS = re.compile(r"\(\(BOTH - me\) \+ (PILE_\d+) - FIRST\)")
_POINTERS = (values.CARD, values.THING, values.ZONE, values.SLOT)


def watch_masks(build: Build) -> Constants:
    """For each zone, value, step and so on, the mask of the bits that stay set when it changes."""
    stale = Counter[str]()
    zones = [f"PILE_{index}" for index in range(len(build.catalog.zones))]
    # A card that is found through the stack or through state could be anywhere.
    pointers = {f"STATE_{i}" for i, x in enumerate(build.catalog.quantities) if x.type in _POINTERS}
    for bits, root in build.watched.items():
        read = names_reached(build, root)
        if read & {"STACK", *pointers}:
            read |= set(zones)
        for word in read:
            stale[word] |= bits
        if bits.bit_count() == 2:
            first = bits & -bits
            for zone in zones:
                for seat, (mine, theirs) in enumerate(((first, 2 * first), (2 * first, first))):
                    stale[f"{zone} of {seat}"] |= mine * (f"MY_{zone}" in read) | theirs * (
                        f"THEIR_{zone}" in read
                    )
        else:
            for zone in zones:
                stale[zone] |= bits * bool(read & {f"MY_{zone}", f"THEIR_{zone}"})
    masks: Constants = {
        "UNMOVED_BY_STEP": ~stale["STEP"],
        "UNMOVED_BY_TURN": ~(stale["TURN"] | stale["ACTIVE"] | stale["nth_side"]),
        "UNMOVED_BY_USES": ~stale["is_live"],
        "UNMOVED_BY_STACK": ~stale["STACK_SIZE"],
        "UNMOVED_BY_SIGHT": ~(stale["is_repeat"] & ~(cells.BOTH * sum(build.chained.values()))),
        "ZONE_UNMOVED": tuple(
            ~(stale[x] | stale[f"{x} of {seat}"]) for x in ("", *zones) for seat in range(2)
        ),
    }
    for index in range(len(build.catalog.quantities)):
        readers = stale[f"STATE_{index}"] | stale[f"BONUS_{index}"] | stale[f"TALLY_{index}"]
        masks[f"UNMOVED_BY_{index}"] = ~readers
    return masks | {zone: 2 * index + 2 for index, zone in enumerate(zones)}


def names_reached(build: Build, *roots: str) -> set[str]:
    """Every name in these functions and in all that they can call, the abilities that they consult included.

    A zone that is read as `me.zone` or `foe.zone`, with the roots' own `me`, is named `MY_` or `THEIR_`.
    """
    found: set[str] = set()
    pending = [(root, True) for root in roots]
    visited = set(pending)
    while pending:
        name, same_me = pending.pop()
        text = build.functions.get(name, "")
        # Stats and endings are asked of any player, and modifiers belong to any.
        same_me = same_me and not name.startswith(("stat_", "ending_", "standing_"))
        if same_me:
            text = _THEIRS.sub(r"THEIR_\1", _MINE.sub(r"MY_\1", text))
        words = set(_WORD.findall(text))
        if standing := _STANDING.fullmatch(name):
            words |= {f"amount_on_{standing[1]}", "is_void"} | _listening(build, int(standing[1]), "")
        for channel in _LISTING.findall(text):
            words |= {f"is_usable_{channel}", "is_void"} | _listening(build, int(channel), "MY_")
        found |= words
        steps = {(word, same_me) for word in words} - visited
        visited |= steps
        pending += steps
    return found


def _listening(build: Build, channel: int, whose: str) -> set[str]:
    """The zones in which a channel's abilities listen. Those of nobody's cards are the active player's."""
    found = set()
    for ability in (x for each in build.abilities.values() for x in each if x.channel == channel):
        found |= {"is_live"} if ability.once else set()
        for index, zone in enumerate(build.ruleset.zones.values()):
            if ability.zones >> index + 1 & 1:
                found |= {f"PILE_{index}", "ACTIVE"} if zone.shared else {f"{whose}PILE_{index}"}
    return found
