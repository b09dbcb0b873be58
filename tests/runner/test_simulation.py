import json
from collections import Counter

import pandas as pd
import pytest

from tcgkit.engine import Game
from tcgkit.ruleset import InputError
from tcgkit.runner import batches, simulate

TABLES = ("games", "counters", "cards", "turns", "load")


def strongest(view, options):
    return max(options, key=lambda option: option.card.values["power"])


def test_the_summary_has_the_published_keys_and_agrees_with_the_table(play):
    run = play(501)
    found, games = json.loads(json.dumps(run.summary())), run.games
    counts = ["first_wins", "second_wins", "draws", "capped", "errors"]
    others = ["first_score", "a_score", "mean_turns", "mean_decisions", "endings", "digest", "play_seconds"]
    assert list(found) == ["games", *counts, *others, "players", "seat_scores", "seat_payoffs"]
    assert [found[key] for key in counts] == [*((games.winner == x).sum() for x in (0, 1, -1)), 0, 0]
    drawn = (games.winner == -1) / 2
    assert found["first_score"]["estimate"] == pytest.approx(((games.winner == 0) + drawn).mean())
    assert found["a_score"]["estimate"] == pytest.approx(((games.winner == games.a_seat) + drawn).mean())
    assert (found["mean_turns"], found["mean_decisions"], found["endings"]) == (6, 6, {"points": 501})
    assert ((games.first_points > games.second_points) == (games.winner == 0)).all()


def test_two_decks_swap_seats_on_one_deal(play):
    run = play(6, decks=["strong", "weak"])
    assert run.games.deal.tolist() == [0, 0, 2, 2, 4, 4]
    assert run.games.first_deck.tolist() == ["strong", "weak"] * 3
    assert run.games.a_seat.tolist() == [0, 1] * 3
    assert (run.summary()["a_score"]["estimate"], run.summary()["first_score"]["estimate"]) == (1, 0.5)


def test_sides_that_are_alike_never_repeat_a_deal(play):
    assert play(6, decks="mixed").games.deal.tolist() == [0, 1, 2, 3, 4, 5]


def test_without_decks_every_pairing_is_played_equally(play):
    games = play(180).games
    pairings = Counter(zip(games.first_deck, games.second_deck, strict=True))
    assert len(pairings) == 9 and set(pairings.values()) == {20}


def test_matchups_are_taken_in_rotation(play):
    games = play(6, matchups=[("weak", "strong"), ("mixed", "weak")]).games
    assert games.first_deck.tolist() == ["weak", "strong", "mixed", "weak", "weak", "strong"]


def test_a_game_is_the_same_whatever_the_total_the_workers_and_the_shards(play, monkeypatch):
    whole = play(3001, detail=True, workers=1)
    pd.testing.assert_frame_equal(play(77).games, whole.games.head(77))
    monkeypatch.setattr(batches, "SHARD_BYTES", 50_000)
    pieces = play(3001, detail=True, workers=2)
    assert pieces.summary() | {"play_seconds": 0} == whole.summary() | {"play_seconds": 0}
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(pieces, table), getattr(whole, table))
    deals = [set(batch.deal) for batch in pieces.batches("games", ["deal"])]
    assert len(deals) > 2 and sum(map(len, deals)) == whole.games.deal.nunique()
    assert play(3001, seed=1).summary()["digest"] != whole.summary()["digest"]


def test_the_detail_tables_follow_from_the_rules(play):
    run = play(10, decks="strong", detail=True)
    # Twelve Giants each: one in the opening hand, then three turns of drawing one and playing one of two.
    rows = run.cards.drop(columns="game").drop_duplicates().to_numpy().tolist()
    assert rows == [[seat, "Giant", 12, 1, 3, 4, 3] for seat in (0, 1)] and len(run.cards) == 20
    turns = run.turns[run.turns.game == 7]
    assert turns.first_points.tolist() == [0, 9, 9, 18, 18, 27]
    assert turns.second_deck_size.tolist() == [11, 10, 10, 9, 9, 8]
    assert turns.first_win_probability.isna().all()
    assert run.load[["decisions", "options", "passes", "off_turn"]].sum().tolist() == [60, 120, 0, 0]
    assert run.counters.set_index(["role", "name"]).uses["action", "play"] == 60


def test_cards_add_up_over_more_games_than_the_recorder_holds_at_once(play, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_DETAILED_BATCH", 20_000)
    monkeypatch.setattr(batches, "GROWTH", 10_000)
    monkeypatch.setattr(batches, "BATCH_SECONDS", 1000)
    run = play(20_000, decks="mixed", detail=True, workers=1)
    assert len(run.cards) == 20_000 * 6 and (run.cards.copies == 4).all()
    assert len(run.turns) == 4000 * 6


def test_detail_changes_no_game(play):
    assert play(detail=True).summary()["digest"] == play().summary()["digest"]


def test_caps_and_errors_stand_beside_the_score(play, duel):
    capped = play(10, duel.tweak(rounds=11)).summary()
    assert (capped["capped"], capped["first_score"]["estimate"]) == (10, None)
    run = play(4, duel.tweak(divisor=0), matchups=[("weak", "weak"), ("strong", "strong")])
    assert (run.games.outcome == "error").tolist() == run.games.first_points.isna().tolist() == [0, 0, 1, 1]
    assert "rules.yaml:28: division by zero" in run.games.ending[3]
    assert run.summary()["errors"] == 2


def test_a_python_bot_plays_side_a_from_both_seats(play):
    run = play(300, decks="mixed", bots=(strongest, "random"))
    assert run.bots == ("strongest", "random") and run.games.deal.nunique() == 150
    assert run.summary()["a_score"]["low"] > 0.5


def test_what_a_python_bot_raises_reaches_the_caller(play):
    with pytest.raises(ZeroDivisionError):
        play(bots=lambda view, options: 1 // 0)


def test_native_games_are_those_of_the_engine(play, duel):
    game, run = Game(duel), play(12, seed=5)
    for row in run.games.itertuples():
        state = game.start(5, row.deal, (row.first_deck, row.second_deck))
        for choice in run.replay(row.game).choices:
            state.apply(choice)
        assert state.view(0).players[0].values["points"] == row.first_points


def test_a_run_shows_itself_and_keeps_names_as_text(play):
    def bot(view, options):
        return options[0]

    bot.__name__ = "<script>"
    run = play(4, bots=(bot, "random"))
    assert "&lt;script&gt;" in run._repr_html_() and "<script>" not in run._repr_html_()
    assert "Score of <script>" in repr(run)


def test_missing_tables_say_how_to_get_them(play):
    with pytest.raises(InputError, match="detail=True"):
        _ = play().cards
    with pytest.raises(InputError, match="tables=True"):
        _ = play(tables=False).games


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"games": 0}, "games is a whole number"),
        ({"games": 1.5}, "games is a whole number"),
        ({"seed": -1}, "seed is a whole number"),
        ({"workers": 0}, "workers is a whole number"),
        ({"bots": ["random"] * 3}, "one bot or two"),
        ({"decks": "stong"}, "did you mean 'strong'"),
        ({"matchups": []}, "pairs of decks"),
    ],
)
def test_bad_arguments_are_refused(duel, given, cause):
    with pytest.raises(InputError, match=cause):
        simulate(duel, **given)
