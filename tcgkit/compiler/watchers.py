"""Spares work whose answer can't have changed: checks, players' stats, and the lack of any response.

Each such piece of work owns a bit of S[FRESH], which it sets when it is done. The compiler reads from the
generated code which zones and values the work depends on, and whatever changes one of them clears the bit.
"""

import re
from collections import Counter

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.layout import Constants

_WORD = re.compile(r"[A-Za-z_]\w*")
_CHANNEL = re.compile(r"\b(standing_bonus|offer_abilities)\((\d+)")
_POINTERS = (values.CARD, values.THING, values.ZONE, values.SLOT)


def watch_masks(build: Build) -> Constants:
    """For each zone, value, step and the stack, the mask of the bits that stay set when it changes."""
    stale = Counter[str]()
    zones = [f"PILE_{index}" for index in range(len(build.catalog.zones))]
    for bits, root in build.watched.items():
        read = _words(build, root)
        # A card that is found through the stack or through state could be anywhere.
        pointers = {f"STATE_{i}" for i, x in enumerate(build.catalog.quantities) if x.type in _POINTERS}
        if read & {"STACK", "is_repeat", *pointers}:
            read |= set(zones)
        for word in read:
            stale[word] |= bits
    masks: Constants = {
        "UNMOVED_BY_STEP": ~stale["STEP"],
        "UNMOVED_BY_STACK": ~stale["STACK_SIZE"],
        "UNMOVED_BY_SIGHT": ~stale["is_repeat"],
        "ZONE_UNMOVED": tuple(~stale[zone] for zone in ("", *zones) for _ in range(2)),
    }
    for index in range(len(build.catalog.quantities)):
        readers = stale[f"STATE_{index}"] | stale[f"BONUS_{index}"] | stale[f"TALLY_{index}"]
        masks[f"UNMOVED_BY_{index}"] = ~readers
    return masks | {zone: 2 * index + 2 for index, zone in enumerate(zones)}


def _words(build: Build, root: str) -> set[str]:
    """Every name in a function and in all that it can call, the abilities that it consults included."""
    scripts = {number: script for script, number in build.scripts.items()}
    found, pending = {root}, [root]
    while pending:
        text = build.functions.get(pending.pop(), "")
        words = set(_WORD.findall(text))
        for caller, channel in _CHANNEL.findall(text):
            words |= {"is_void", "kind_ready"} if caller == "offer_abilities" else {"is_void"}
            for ability in (
                x for each in build.abilities.values() for x in each if x.channel == int(channel)
            ):
                words |= {scripts[ability.script].ready, scripts[ability.script].amount}
                words |= {f"PILE_{i}" for i in range(len(build.catalog.zones)) if ability.zones >> i + 1 & 1}
        pending += words - found
        found |= words
    return found
