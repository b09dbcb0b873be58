"""Reports for one to six players, on a game whose truth is known."""

from pathlib import Path

import pytest

from tcgkit import report
from tcgkit.ruleset import overlay

FEAST = Path(__file__).parent / "feast"
QUICK = {"bots": "random", "progress": False}
TOGETHER = {
    "teams": 1,
    "params": {"goal": {"default": 22, "range": [0, 60]}},
    "endings": {"full": {"goal": "goal"}},
}


SAUCE = {
    "enums": {"sauce": ["mild", "hot"]},
    "actions": {"take_cake": {"do": "dip = choose(sauce)\nme.points += cake - (3 if dip == mild else 0)"}},
}


def finding(made, topic):
    [found] = [each for each in made.summary()["findings"] if each["topic"] == topic]
    return found


def test_an_edge_for_the_third_of_four_seats_is_found_with_its_fix(tmp_path):
    made = report(FEAST, 4000, settings={"third_bonus": 1}, out=tmp_path, **QUICK)
    seat = finding(made, "seat")
    # The chance of each throw of the third seat, shared between all who tie with it.
    truth = (
        sum(((min(x + 2, 12) / 12) ** 4 - ((x + 1) / 12) ** 4) * 3 if x < 11 else 1 for x in range(12)) / 12
    )
    assert seat["low"] <= truth <= seat["high"] and seat["fine_between"] == pytest.approx(
        [0.2125, 0.2875], abs=1e-3
    )
    assert (seat["subject"], seat["verdict"], seat["fix"]["setting"]) == (
        "third player",
        "a problem",
        "third_bonus=0",
    )
    assert "Going third is too good" in made.opening[1] and "Going third" in (
        tmp_path / "index.html"
    ).read_text("utf-8")
    assert list(made.table("seats")["seat"]) == ["first", "second", "third", "fourth"]
    assert sum(x["estimate"] for x in made.summary()["seat_scores"]) == pytest.approx(1)


@pytest.mark.parametrize("changes", [{}, {"teams": 2}], ids=["alone", "in teams"])
def test_equal_seats_are_fine_and_get_no_fix(changes):
    seat = finding(made := report(overlay(FEAST, changes), 4000, **QUICK), "seat")
    assert (seat["verdict"], seat["command"]) == (
        "fine",
        None,
    ) and "No seat has a real edge." in made.opening[-1]
    assert "<svg" in made.html()


@pytest.mark.parametrize(("goal", "said"), [(8, "too easy"), (15, "as hard as"), (23, "too hard")])
def test_a_game_together_is_judged_by_its_difficulty(goal, said):
    # Two dice from 0 to 11, and four helpings.
    truth = sum(a + b + 4 >= goal for a in range(12) for b in range(12)) / 144
    made = report(overlay(FEAST, TOGETHER), 2000, players=2, settings={"goal": goal}, **QUICK)
    found = finding(made, "difficulty")
    assert found["low"] <= truth <= found["high"] and found["fine_between"] == [0.3, 0.7]
    assert said in " ".join(made.opening)
    assert (found["fix"] or {}).get("setting") in {
        8: ["goal=9", "luck=10", "cake=0"],
        15: [None],
        23: ["goal=19"],
    }[goal]


@pytest.mark.parametrize(("changes", "players"), [({}, 3), (TOGETHER, 1)], ids=["three", "solo"])
def test_trained_bots_price_skill_and_find_the_option_that_is_always_right(changes, players):
    settings = {"cake": 4} | ({"goal": 14} if changes else {})
    made = report(
        overlay(FEAST, changes | SAUCE),
        2000,
        players=players,
        settings=settings,
        replicates=1,
        effort=0.2,
        progress=False,
    )
    choice, study = finding(made, "choice"), made.study
    assert (choice["verdict"], choice["command"], choice["more"]) == ("a problem", None, 1)
    assert {"take_cake", "hot"} == set(made.table("choices")["option"])
    assert study.rungs[0].gain.figure.low > 0.1
    worth = made.table("mechanics").set_index("mechanic")["worth"]
    assert worth["take_cake"] > 0.2 and abs(worth["take_bread"]) < 0.05
    assert study.drama_figures["held"].estimate > 0.7 and "Skill against luck" in made.html()
