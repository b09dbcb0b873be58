"""Faces and card values take the same stat for a card's cost."""

import pytest

from tcgkit import load
from tcgkit.display.cards import Faces
from tcgkit.ruleset.costs import cost_stat


@pytest.mark.parametrize(
    ("stats", "cost"),
    [
        ("power cost", "cost"),
        ("mana mana_cost", "mana_cost"),
        ("upkeep_cost price cost", "cost"),
        ("cost_cut price", "price"),
        ("power mana", "mana"),
        ("price 비용", "비용"),
        ("mana_gain max_mana costume", None),
    ],
)
def test_the_cost_is_told_by_its_name(tmp_path, stats, cost):
    printed = {name: number for number, name in enumerate(stats.split(), 1)}
    text = f"""
format: 1
card_types: {{unit: {{stats: {[*printed]}}}}}
cards: {{Wolf: {printed}}}
turn: [{{step: wait}}]
endings: {{time: {{when: turn > 1}}}}
"""
    (tmp_path / "rules.yaml").write_text(text, encoding="utf-8")
    rules = load(tmp_path)
    corner = Faces(rules).contents("Wolf").cost
    assert (cost_stat(rules), corner and corner.value) == (cost, printed.get(cost))
