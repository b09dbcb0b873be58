"""The replay page, the rules page and the sheet of cards."""

import json
import re
import shutil

import pytest

from tcgkit.reporting.replay_page import write_replay
from tcgkit.reporting.rules_page import cards_page, rules_page
from tcgkit.ruleset import InputError, bundled, load, loadout
from tcgkit.ruleset.creating import new_ruleset
from tcgkit.runner import simulate

MARKUP = "</script><img src=x>"
MM = 96 / 25.4


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for path in new_ruleset(folder):
        text = path.read_text().replace("Owl", MARKUP)
        path.write_text(text.replace("Deal 2 damage to an enemy.", "Very long text. " * 60))
    return load(folder)


@pytest.fixture(scope="module")
def replay(rules):
    return simulate(rules, 2, bots="learned", progress=False).replay(1)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def test_a_replay_has_a_frame_for_each_decision_and_every_event(replay, tmp_path):
    page = write_replay(replay, tmp_path / "game.html").read_text()
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    *_, end = replay.states()
    assert len(data["frames"]) == replay.result.decisions + 1
    told = [data["parts"][number][1] for frame in data["frames"] for number in frame["events"]]
    assert told == [each.text for each in end.events]
    assert all(0 <= frame["chance"] <= 1 for frame in data["frames"])
    assert MARKUP not in page and "http" not in page


def test_a_replay_steps_in_a_browser(replay, browser, tmp_path):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(write_replay(replay, tmp_path / "game.html").as_uri() + "#2")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#moment").startswith("3/")
    page.click("#end")
    assert "wins" in page.inner_text("#moment") and MARKUP in page.inner_text("#board")
    assert page.inner_text("#chance") == ("100%" if replay.result.winner == 0 else "0%")
    assert not errors and not page.locator("img").count()


def test_cards_measure_63_by_88_and_hold_their_text(rules, browser):
    page = browser.new_page()
    page.set_content(cards_page(rules, [loadout(rules, "quick")]))
    for card in page.locator(".card").all():
        box = card.bounding_box()
        assert (box["width"] / MM, box["height"] / MM) == pytest.approx((63, 88), abs=0.05)
        assert card.evaluate("card => card.scrollHeight <= card.clientHeight")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3


def test_the_rules_show_the_values_in_force(rules):
    page = rules_page(rules.tweak(opening_hand=6, first_turn_draw=True), rules)
    assert (
        'draw(opening_hand<b class="now">6</b>)' in page and 'first_turn_draw<b class="now">yes</b>' in page
    )
    assert "opening_hand is 6 instead of 4" in page
    assert MARKUP not in page + cards_page(rules)


def test_no_changed_cards_is_said_rather_than_printed(rules):
    with pytest.raises(InputError, match="no card differs"):
        cards_page(rules.tweak(life=3), unlike=rules)


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_game_has_its_pages(name):
    rules = load(name)
    page = rules_page(rules)
    assert all(f'id="do-{each}"' in page for step in rules.turn for each in step.offer)
    assert cards_page(rules).count('<div class="card">') == len(rules.cards)
