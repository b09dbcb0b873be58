"""The worked game of the page on players."""

import re
import textwrap
from pathlib import Path

from tcgkit.engine.scenarios import run_scenarios
from tcgkit.runner.check import inspect

PAGE = (Path(__file__).parents[2] / "docs" / "players.md").read_text(encoding="utf-8")


def test_the_worked_game_holds(tmp_path, monkeypatch):
    (rules, scenario), (program,) = (
        re.findall(rf"^```{x}\n(.*?)^```", PAGE, re.M | re.S) for x in ("yaml", "python")
    )
    (tmp_path / "tricks/scenarios").mkdir(parents=True)
    (tmp_path / "tricks/rules.yaml").write_text(rules)
    (tmp_path / "tricks/scenarios/page.yaml").write_text(
        f"format: 1\nscenarios:\n{textwrap.indent(scenario, '  ')}"
    )
    monkeypatch.chdir(tmp_path)
    assert not inspect("tricks").warnings
    assert [each.failure for each in run_scenarios("tricks")] == [None]
    exec(program, {})
