"""What is sent to a cluster's workers, as bytes: anything that pickles, with games and policies in it.

Only a worker opens a parcel, and Dask already runs whatever its peers send.
"""

import functools
import io
import pickle
from array import array
from typing import Any

from attrs import evolve

from tcgkit.bots import storage
from tcgkit.bots.learn import lessons
from tcgkit.bots.policies import Policy
from tcgkit.engine import Game
from tcgkit.ruleset import Loadout
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.match import engine_digest

_rules = functools.lru_cache(32)(pickle.loads)
"""Rulesets that differ only in parameters then share all else, as tweaks do, and so compile once."""


def parcel(content: object) -> bytes:
    _Packer(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(content)
    return stream.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, part: object) -> Any:
        if isinstance(part, Policy):
            return _policy, (lessons.packed(part),)
        if isinstance(part, Game):
            rules = pickle.dumps(evolve(part.ruleset, params={}, folders=()))  # Paths suit only one system.
            return _game, (rules, part.ruleset.params, part.loadouts, part.tables, engine_digest(part))
        return NotImplemented


def _policy(data: bytes) -> Policy | None:
    return storage.unpack(data).policy


def _game(
    rules: bytes, params: Any, loadouts: tuple[Loadout, ...], tables: "array[int]", engine: str
) -> Game:
    """It compiles for the worker's own processor."""
    game = Game(evolve(_rules(rules), params=params), loadouts)
    if engine_digest(game) != engine:
        raise mistake("a Dask worker compiles these rules differently; install this machine's Python on it")
    game.tables = tables
    return game
