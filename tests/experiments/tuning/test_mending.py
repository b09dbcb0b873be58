"""`tune` with no targets or no numbers given, on games whose problems and cures were planted."""

from unittest.mock import Mock

import pytest

import tcgkit
from tcgkit.arena.plans import Plan
from tcgkit.experiments.targets import Target
from tcgkit.experiments.tuning.aims import Aims
from tcgkit.experiments.tuning.records import Attempt, Findings
from tcgkit.experiments.tuning.result import Tuning
from tcgkit.ruleset import overlay
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import Band


def without_room(rules, *names):
    """The rules with some parameters pinned to their values."""
    return overlay(rules, {"params": {x: {"range": [rules.params[x].default] * 2} for x in names}})


def test_a_seats_edge_is_mended_with_one_number(toss, quick, tmp_path):
    result = tcgkit.tune(toss, games=4000, out=tmp_path / "patch.yaml", **quick)
    patched = tcgkit.load(tmp_path / "patch.yaml").params
    assert len(result.settings) == 1
    assert 45 <= patched["edge"].default - 4 * patched["handicap"].default <= 55
    assert (result.mended, result.unmended, result.worse) == (["first_score"], [], [])
    assert "It mends the first player's score" in str(result) and "<svg" in result.html()


def test_a_game_without_problems_is_left_alone(toss, quick):
    result = tcgkit.tune(toss.tweak(edge=52), games=2000, **quick)
    assert (result.verdict, result.settings, len(result.trials)) == ("met", {}, 1)
    assert "No change is needed" in result.html()


def test_what_was_set_stays_and_goes_into_the_variant(toss, quick, tmp_path):
    result = tcgkit.tune(toss.tweak(edge=66), games=4000, **quick)
    patched = tcgkit.load(result.write(tmp_path / "patch.yaml")).params
    assert list(result.settings) == ["handicap"]
    assert (patched["edge"].default, patched["handicap"].default) == (66, pytest.approx(4, abs=1))


def test_it_says_what_it_could_only_narrow_and_what_it_could_not_touch(toss, quick, tmp_path):
    # Six steps of handicap and of nudge take 30 points of the 45 that should go.
    narrowed = tcgkit.tune(toss.tweak(edge=95), games=2000, **quick)
    assert (narrowed.verdict, narrowed.unmended) == ("partly met", ["first_score"])
    assert narrowed.settings["handicap"] == 6 and "narrows, but doesn't mend" in str(narrowed)
    stuck = without_room(toss, "edge", "handicap", "nudge")
    result = tcgkit.tune(stuck, games=2000, out=tmp_path / "patch.yaml", **quick)
    assert (result.verdict, result.settings) == ("missed", None)
    assert "No number that was tried helps with the first player's score" in str(result)
    assert not list(tmp_path.iterdir())


def with_catch(toss, ties=0, even_up_to=0):
    """Each step of handicap draws `ties` games in a hundred, and a game of few enough turns is even."""
    numbers = {"ties": ties, "even_up_to": even_up_to}
    score = "(me == first_player) == (game.roll < (game.chance if rounds > even_up_to else 50))"
    changes = {
        "params": {name: {"default": x, "range": [x, x]} for name, x in numbers.items()},
        "game_state": {"tie": 0},
        "setup": [{"step": "lot", "after": "roll", "do": "game.tie = random(range(100))"}],
        "endings": {
            "toss": {"when": "turn >= rounds and game.tie >= ties * handicap", "score": score},
            "tie": {"when": "turn >= rounds and game.tie < ties * handicap"},
        },
    }
    return overlay(toss, changes)


def test_it_says_what_it_made_worse(toss, quick):
    # The only cure draws more games, which stays within what is fine.
    rules = with_catch(toss, ties=1)
    result = tcgkit.tune(without_room(rules, "edge", "nudge"), games=4000, **quick)
    assert (result.mended, result.worse) == (["first_score"], ["draw_rate"])
    assert "It makes worse the share of draws" in str(result)


def test_no_cure_may_halve_the_game(toss, quick):
    # The seats are even in a game of two turns, which is another game.
    rules = overlay(with_catch(toss, even_up_to=2), {"params": {"rounds": {"default": 3}}})
    result = tcgkit.tune(rules.tweak(edge=62), games=4000, **quick)
    assert "rounds" not in result.settings and result.mended == ["first_score"]


def test_a_pick_that_is_too_strong_is_brought_back(toss, quick):
    heroes = {name: {"power": power} for name, power in (("Ant", 10), ("Bee", 10), ("Cat", 15))}
    rules = overlay(
        toss,
        {
            "card_types": {"hero": {"stats": ["power"]}},
            "cards": heroes,
            "zones": {"hero": {}},
            "formats": {"picked": {"pick": {"hero": "it.type == hero"}}},
            "default_decks": ["none"],
            "player_state": {"luck": 0},
            "setup": [{"step": "luck", "after": "roll", "each": "me.luck = random(range(1000))"}],
            "endings": {"toss": {"score": "me.luck + 50 * sum(me.hero, it.power)"}},
        },
    )
    result = tcgkit.tune(rules, games=4000, **quick)
    assert list(result.settings) == ["cards.Cat.power"] and 9 <= result.settings["cards.Cat.power"] <= 12
    assert "deck cat" in result.mended and not result.unmended


def test_either_the_targets_or_the_numbers_may_be_given(toss, quick):
    assert tcgkit.tune(toss, target={"mean_turns": 6}, games=400, **quick).settings == {"rounds": 6}
    result = tcgkit.tune(toss, {"nudge": "0..20..10"}, games=2000, **quick)
    assert (result.settings, result.mended) == ({"nudge": 20}, ["first_score"])


def test_a_cure_that_bots_learn_their_way_round_is_not_taken(toss):
    # Bots that keep their call lose 20 points when the lure moves, but they soon learn the other.
    rules = without_room(toss.tweak(edge=50, skill=20), "nudge", "salt", "stall", "divisor", "rounds")
    rules = without_room(rules, "edge", "skill")
    result = tcgkit.tune(rules, games=2000, replicates=2, effort=0.3, progress=False)
    assert list(result.settings) == ["handicap"] and 0.45 <= result.confirmation["estimate"][0] <= 0.55


def share(estimate, margin=0.01, settled=True):
    return Estimate(estimate, estimate - margin, estimate + margin, 9999, 5000, settled=settled)


def tuned(rules, old, new, wanted=True):
    """The result of a search that took the share of draws, which is fine up to 10%, from `old` to `new`."""
    draws = [Target(("draw_rate",), Band(high=0.1), 0.1)]
    before, after = (
        Mock(errors=0, **{"__getitem__": lambda _, key, x=x: x if key == ("draw_rate",) else share(0)})
        for x in (old, new)
    )
    aims = Aims([], before, draws * wanted, [], draws * (not wanted), {"draw_rate": 0.02})
    best = [Attempt({"edge": 51}, 1, after, 0) if new else Attempt({}, 0, before, 0)]
    return Tuning(rules, None, Plan(games=9999), Findings([], best, best, ""), [], aims).summary()


@pytest.mark.parametrize(
    ("new", "verdict", "groups", "told"),
    [
        (share(0.05), "met", "mended", "It mends"),
        (share(0.05, settled=False), "undecided", "undecided", "It may mend"),
        (share(0.095), "undecided", "undecided", "It may mend"),
        (share(0.105), "undecided", "undecided", "It narrows, but isn't shown to mend,"),
        (share(0.2), "partly met", "unmended", "It narrows, but doesn't mend,"),
        (share(0.2, settled=False), "undecided", "undecided", "It may narrow"),
        (share(0.3), "missed", "unmended", "It doesn't mend"),
        (share(0.3, settled=False), "undecided", "undecided", "It isn't shown to mend"),
        (share(0.4), "missed", "unmended worse", "It makes worse"),
        (share(0.4, 0.09, settled=False), "undecided", "undecided", "It may make worse"),
    ],
)
def test_no_verdict_is_firmer_than_its_figure(toss, new, verdict, groups, told):
    found = tuned(toss, share(0.3), new)
    assert found["verdict"] == verdict and (found["settings"] is not None) == (new.estimate < 0.3)
    assert [x for x in ("mended", "unmended", "worse", "undecided") if found[x]] == groups.split()
    amounts = f"from 30.0% to {new.estimate:.1%}" + ", not settled" * (not new.settled)
    assert found["notes"][1] == f"{told} the share of draws ({amounts})."
    assert ("--effort" in found["notes"][-1]) != new.settled


@pytest.mark.parametrize(
    ("figure", "verdict"),
    [(share(0.05), "met"), (share(0.05, settled=False), "undecided"), (share(0.095), "undecided")],
)
def test_no_change_is_called_needless_while_a_figure_is_open(toss, figure, verdict):
    found = tuned(toss, figure, None, wanted=False)
    assert (found["verdict"], "No change is needed" in found["notes"][0]) == (verdict, verdict == "met")
