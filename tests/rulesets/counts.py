"""The bundled games and the docs' examples, at the numbers of players that they can be played with."""

import functools
import re
import tempfile
from pathlib import Path

from tcgkit.ruleset import bundled, load

DOCS = Path(__file__).parents[2] / "docs"
COOKBOOK = (DOCS / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## ([^\n]+)\n(?:(?!^## ).)*?```yaml\n(.*?)```", COOKBOOK, re.M | re.S))
WHOLE_GAMES = [name for name, text in RECIPES.items() if text.startswith("format:")]

# With `bundled()` at their own counts, these have every count from one to six, with teams and without.
OTHER_COUNTS = [
    *(f"kuhn for {count}" for count in (3, 4)),
    *(f"crazy-eights for {count}" for count in (3, 4, 5, 6)),
    "ninja-slayer/free-for-all for 4",
    "deck-builder for 3",
    "draft",
    "Solo",
    "Co-operative",
]


@functools.cache
def ruleset(label):
    """A bundled ruleset, a folder of the docs or a whole game of the cookbook, as in `kuhn for 3`."""
    name, _, count = label.partition(" for ")
    settings = {"players": int(count)} if count else {}
    if name not in WHOLE_GAMES:
        return load(name if name.split("/")[0] in bundled() else DOCS / name, settings)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.yaml").write_text(f"name: recipe\n{RECIPES[name]}", encoding="utf-8")
        return load(folder, settings)
