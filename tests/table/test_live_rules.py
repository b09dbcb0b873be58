"""What counts as a change of rules, and what only makes the next game draw its cards anew."""

from PIL import Image

from tcgkit.table.live_rules import LiveRules
from tests.table.guests import edit


def test_only_a_change_of_rules_or_cards_is_a_new_edition(folder):
    (folder / "art").mkdir()
    (folder / "cards.csv").write_text("name,type,price,art\nGem,good,6,gem.png\n")
    rules = LiveRules(folder, {})

    def news(change):
        old = rules.shelf.variants["base game"]
        change()
        new = rules.refresh().variants["base game"]
        return new.edition != old.edition, new.printing != old.printing

    def picture(name, width):
        return lambda: Image.new("RGB", (width, 9)).save(folder / name)

    assert news(picture("screenshot.png", 9)) == (False, False)
    assert news(picture("art/gem.png", 9)) == news(picture("art/gem.png", 900)) == (False, True)
    assert news(picture("art/sketch.png", 9)) == (False, False)
    assert news(lambda: edit(folder / "rules.yaml", "format: 1", "# A thought.\nformat: 1")) == (False, True)
    assert news(lambda: edit(folder / "cards.csv", "6", "7")) == (True, True)
