"""The replay page and the rules page."""

import json
from itertools import pairwise

import pytest

from tcgkit.display.replay_page import write_replay
from tcgkit.display.rules_page import rules_page
from tcgkit.engine.narration import narrate
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.ruleset import SEAT_NAMES, bundled, load, overlay
from tcgkit.runner import simulate
from tests.display.replays import unpacked

MARKUP = "</script><img src=x>"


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


def test_a_page_keeps_no_copy_of_a_state_with_its_events(replay, tmp_path, monkeypatch):
    monkeypatch.setattr("tcgkit.engine.State.copy", None)  # Memory would grow as the square of the length.
    assert write_replay(replay, tmp_path).name == "game-1.html"


def test_a_replay_has_a_frame_for_each_decision_and_every_event(replay, tmp_path):
    page = write_replay(replay, tmp_path / "game.html").read_text()
    data = json.loads(unpacked(page))
    *_, end = replay.states()
    assert len(data["frames"]) == replay.result.decisions + 1
    told = [data["parts"][number][1] for frame in data["frames"] for number in frame["lines"]]
    ends = [0, *(len(state.events) for state in replay.walk())]
    assert told == [x.text for a, b in pairwise(ends) for x in narrate(end.events[a:b], None, SEAT_NAMES)]
    assert all(0 <= frame["chance"] <= 1 for frame in data["frames"])
    assert MARKUP not in page and "http" not in page.replace("http://www.w3.org/2000/svg", "")


def test_a_replay_steps_in_a_browser(replay, browser, tmp_path):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(write_replay(replay, tmp_path / "game.html").as_uri() + "#2")
    page.wait_for_selector(".card")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#moment").startswith("3/")
    page.click("#end")
    assert (
        page.locator(".card").count()
        and "wins" in page.inner_text("#moment")
        and MARKUP in page.inner_text("#events")
    )
    assert page.inner_text("#chance") == ("100%" if replay.result.winner == 0 else "0%")
    assert not errors and not page.locator("img").count()


def test_the_rules_show_the_values_in_force(rules):
    page = rules_page(rules.tweak(opening_hand=6, first_turn_draw=True), rules)
    assert (
        'draw(opening_hand<b class="now">6</b>)' in page and 'first_turn_draw<b class="now">yes</b>' in page
    )
    assert "opening_hand is 6 instead of 4" in page
    assert MARKUP not in page


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_game_has_its_pages(name):
    rules = load(name)
    page = rules_page(rules)
    assert all(f'id="do-{each}"' in page for step in rules.turn for each in step.offer)


def test_losing_at_once_is_explained_only_where_it_can_happen(rules):
    assert "both players lose" in rules_page(rules)
    assert "both players lose" not in rules_page(overlay(rules, {"endings": {"defeat": "remove"}}))


def test_the_rules_speak_of_as_many_players_as_there_are(rules):
    page = " ".join(rules_page(load("euchre")).split())
    assert "For 4 players. The sides are first and third against second and fourth." in page
    assert "has no turns and no say while" in page and "The player who acts is" in page
    assert "both" not in page.casefold() and "<code>foe</code>" not in page
    assert "For 2 to 6 players; this page is for 5." in rules_page(load("crazy-eights").tweak(players=5))
    solo = rules_page(overlay(rules, {"players": 1}))
    assert "You play against the rules" in solo and "lose at once" not in solo


def test_an_ending_is_told_only_with_what_counts_at_this_table(rules):
    endings = {"time": {"goal": 7}, "rout": {"win": "me.health > 40", "score": "me.health"}}
    pages = [rules_page(overlay(rules, {"players": count, "endings": endings})) for count in (1, 2, 3)]
    assert ["it must be at least" in page for page in pages] == [True, False, False]
    assert ["The rest rank" in page for page in pages] == [False, False, True]
