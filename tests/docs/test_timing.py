"""The positions of the page on timing. Each holds with and without a stack, unless it says which it needs."""

import re
import textwrap
from pathlib import Path

import pytest

from tcgkit.engine.scenarios import run_scenarios

PAGE = (Path(__file__).parents[2] / "docs" / "timing.md").read_text(encoding="utf-8")
RULES, *POSITIONS = re.findall(r"^```yaml\n(.*?)^```", PAGE, re.M | re.S)


@pytest.mark.parametrize("skipped", ["# Without responses", "# With responses"])
def test_the_positions_hold(tmp_path, skipped):
    rules = re.sub(r"^responses:.*\n", "", RULES, flags=re.M) if skipped == "# With responses" else RULES
    positions = "".join(each for each in POSITIONS if not each.startswith(skipped))
    (tmp_path / "rules.yaml").write_text(rules)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/page.yaml").write_text(
        f"format: 1\nscenarios:\n{textwrap.indent(positions, '  ')}"
    )
    failures = [each.failure for each in run_scenarios(tmp_path)]
    assert failures == [None] * positions.count("- name:")
