"""One whole game of each bundled ruleset, in words. `make golden` rewrites them; read what changed."""

import os
import random
from pathlib import Path

import pytest

from tcgkit.engine import Game, narration
from tcgkit.ruleset import bundled
from tcgkit.ruleset.spelling import slug
from tests.rulesets.counts import ruleset


def transcript(name):
    game, chance = Game(ruleset(name)), random.Random(2)
    decks = tuple(-seat % len(game.loadouts) for seat in range(game.player_count))
    state = game.start(2, 0, decks, log=True)
    while not state.over:
        state.apply(int(chance.random() * state.option_count))
    return "\n".join([*narration.transcript(state.events), str(state.result()), ""])


@pytest.mark.parametrize("name", [*bundled(), "ninja-slayer/free-for-all", "crazy-eights for 6"])
def test_the_transcript_is_unchanged(name):
    path = Path(__file__).with_name("golden") / f"{slug(name)}.txt"
    if os.environ.get("REWRITE_GOLDEN"):
        path.write_text(transcript(name), encoding="utf-8")
    assert transcript(name) == path.read_text(encoding="utf-8")
