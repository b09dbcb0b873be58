"""The figures of each block in the disk cache, so that repeating an experiment loads no game and no bot."""

import functools
import io
from collections.abc import Callable, Sequence

import pandas as pd

from tcgkit import cache
from tcgkit.arena.plans import Block, Plan
from tcgkit.arena.replicates import effort_setting
from tcgkit.fingerprints import code_fingerprint
from tcgkit.ruleset import Ruleset, fingerprint
from tcgkit.runner.schedule import pair_up

CACHE_KIND = "experiments"


def remembered(
    what: str, rulesets: Sequence[Ruleset], plan: Plan, block: Block, work: Callable[[], pd.DataFrame]
) -> pd.DataFrame:
    """The table that `work` makes of one block under these rulesets, with its `attrs`."""
    if not plan.cache or not all(isinstance(bot, str) for bot in plan.sides):
        return work()
    played = [(fingerprint(each), pair_up(each, plan.decks, None)) for each in rulesets]
    training = (plan.sides, plan.effort, effort_setting())
    key = repr((_code_digest(), what, played, training, block))
    if (stored := cache.fetch(CACHE_KIND, key)) is not None:
        return pd.read_parquet(io.BytesIO(stored))
    table = work()
    cache.store(CACHE_KIND, key, table.to_parquet())
    return table


@functools.cache
def _code_digest() -> str:
    """Figures depend on the whole pipeline up to here, so any edit to it makes them stale."""
    return code_fingerprint("tcgkit.experiments", "tcgkit.compiler")
