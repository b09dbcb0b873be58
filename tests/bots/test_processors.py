"""Bots use the widest vectors that a processor has, and are the same on one that has none."""

import os
import subprocess
import sys

PLAY = """
import tcgkit
from tcgkit.bots import make_bot

bot = make_bot(tcgkit.Game("goofspiel"), "learned", effort=0.2, workers=1, progress=False)
state = bot.game.start()
print(bot.digest, [bot.choose(state, seed) for seed in range(100)])
"""


def test_a_bot_is_the_same_with_only_the_oldest_instructions(tmp_path, capsys):
    exec(PLAY, {})
    plain = os.environ | {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "TCGKIT_CACHE": str(tmp_path),
    }
    there = subprocess.run(
        [sys.executable, "-c", PLAY], env=plain, capture_output=True, text=True, check=True
    )
    assert there.stdout == capsys.readouterr().out
