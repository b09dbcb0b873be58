"""The figures of each leg in the disk cache, so that repeating an experiment loads no game and no bot."""

import functools
import json
from collections.abc import Callable, Sequence
from typing import Any

from tcgkit import cache
from tcgkit.arena.arenas import Arena
from tcgkit.fingerprints import code_fingerprint
from tcgkit.ruleset import fingerprint

CACHE_KIND = "experiments"


def remembered(what: object, arenas: Sequence[Arena], work: Callable[[], object]) -> Any:
    """The plain data that `work` gives. The repr of `what` tells it from all other work in these arenas."""
    plan = arenas[0].plan
    if not plan.cached:
        return work()
    played = [(fingerprint(each.ruleset), each.name, each.loadouts) for each in arenas]
    key = repr((_code_digest(), what, played, plan.seed))
    if (stored := cache.fetch(CACHE_KIND, key)) is None:
        cache.store(CACHE_KIND, key, stored := json.dumps(work()).encode())
    return json.loads(stored)


@functools.cache
def _code_digest() -> str:
    """Figures depend on the whole pipeline up to here, so any edit to it makes them stale."""
    return code_fingerprint("tcgkit.experiments", "tcgkit.compiler")
