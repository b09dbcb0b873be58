"""Saves a playtest in the form that its file's name asks for."""

from pathlib import Path

from tcgkit.outputs import create_files, user_path
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.sources import YAML_SUFFIXES
from tcgkit.runner.playtest import Playtest
from tcgkit.runner.playtest_files import replay_text, scenario_text

FORMS = "save FILE: a replay (.json), a page (.html) or a scenario (.yaml)"


def save_playtest(playtest: Playtest, file: str | Path) -> Path:
    """Write the game so far as a replay, a page or a scenario. No file is ever replaced."""
    path = user_path(file)
    if (suffix := path.suffix.lower()) == ".json":
        text = replay_text(playtest)
    elif suffix in YAML_SUFFIXES:
        text = scenario_text(playtest, path.stem)
    elif suffix == ".html":
        # Pages bring in the charting libraries, which a game needn't wait for.
        from tcgkit.display.replay_page import playtest_page

        text = playtest_page(playtest)
    else:
        raise mistake(FORMS)
    return create_files(path.parent, {path.name: text})[0]
