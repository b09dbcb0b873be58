from tcgkit.ruleset import overlay
from tcgkit.runner.checking import inspect, try_out


def test_a_sound_game_has_nothing_to_report(duel):
    found, trial = inspect(duel), try_out(duel, 50)
    assert found.totals() == "3 cards, 3 playable, 0 need effects"
    assert found.warnings == trial.warnings == trial.errors == ()


def test_what_looks_unintended_is_listed(duel):
    changes = {
        "params": {"spare": 1},
        "cards": {
            "Sage": {"type": "unit", "power": 1, "text": "Draw a card.", "notes": {"Artist": "unknown"}},
            "Titan": {"type": "unit", "power": 20},
            "Spirit": {"type": "unit", "power": 30},
        },
        "verbs": {"haunt": "create('Spirit', me.field)"},
        "formats": {"built": {"sections": {"deck": {"size": 12, "allow": "it.power < 10"}}}},
    }
    found = inspect(overlay(duel, changes))
    assert (found.unimplemented, found.unplayable) == (("Sage",), ("Titan",))
    assert found.totals() == "6 cards, 4 playable, 1 needs an effect, 1 that no deck can play"
    said = "\n".join(map(str, found.warnings))
    assert all(
        words in said for words in ("parameter 'spare'", "'Artist'", "'Sage' is unimplemented", "'Titan'")
    )


def test_the_trial_finds_errors_and_caps(duel):
    (error,) = try_out(duel.tweak(divisor=0), 50).errors
    assert "rules.yaml:28: division by zero" in error
    (warning,) = try_out(duel.tweak(rounds=11), 50).warnings
    assert "capped by the turn limit (in 50 of 50" in warning


def test_the_trial_finds_an_action_that_is_never_possible(duel):
    changes = {
        "actions": {"boast": {"when": "me.points > 100", "do": "me.points += 1"}},
        "turn": [{"step": "main", "offer": ["play", "boast"], "must": True, "at_most": 1}],
    }
    (warning,) = try_out(overlay(duel, changes), 50).warnings
    assert "'boast' was never possible" in warning
