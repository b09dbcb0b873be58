"""The worked positions of the page on layers, read from the page itself."""

import re
from pathlib import Path

from tcgkit.engine.scenarios import run_scenarios

PAGE = (Path(__file__).parents[2] / "docs" / "layers.md").read_text(encoding="utf-8")


def test_the_worked_positions_hold(tmp_path):
    rules, *positions = re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
    (tmp_path / "rules.yaml").write_text(rules)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "page.yaml").write_text("format: 1\nscenarios:\n" + "".join(positions))
    assert [each.failure for each in run_scenarios(tmp_path)] == [None] * len(positions)
