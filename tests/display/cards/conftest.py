import csv

import pytest
from PIL import Image

from tcgkit.outputs.rulesets import new_ruleset


@pytest.fixture
def game(tmp_path):
    """Makes the starter game with more columns, each given as its cells by card."""
    folder = tmp_path / "game"
    new_ruleset(folder)
    (folder / "art").mkdir()
    for name, colour in (("fox.png", "#ff8000"), ("back.jpg", "#0000ff")):
        Image.new("RGB", (60, 40), colour).save(folder / "art" / name)
    with (folder / "cards.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))

    def with_columns(rules="", **columns):
        with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0] | columns))
            writer.writeheader()
            for row in rows:
                writer.writerow(
                    row | {x: cells[row["name"]] for x, cells in columns.items() if row["name"] in cells}
                )
        with (folder / "rules.yaml").open("a", encoding="utf-8") as file:
            file.write(rules)
        return folder

    return with_columns
