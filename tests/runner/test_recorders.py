from pathlib import Path

import pandas as pd
import pytest

import tcgkit
from tcgkit.ruleset import overlay
from tcgkit.runner import batches, threads

TUG = Path(__file__).parent / "tug"
CUT_RUN = Path(__file__).parents[1] / "format-1" / "long-run"


def test_every_turn_of_a_long_game_is_recorded(play):
    run = play(20, tcgkit.load(TUG, {"length": 4999}), detail=True)
    assert run.turns.turn.tolist() == list(range(1, 5001)) * 20
    assert not run.turns_are_cut


def test_cards_can_be_recorded_alone(play, tmp_path):
    play(40, detail="cards", out=tmp_path)
    alone, whole = tcgkit.open_run(tmp_path), play(40, detail=True)
    for table in ("games", "cards", "counters"):
        pd.testing.assert_frame_equal(getattr(alone, table), getattr(whole, table))
    with pytest.raises(tcgkit.InputError, match="no table of turns"):
        _ = alone.turns
    assert len(tcgkit.report(alone, games=20, progress=False).study.turns)


def test_an_old_run_that_stops_early_says_so_and_a_report_on_it_has_whole_games(capsys):
    run = tcgkit.open_run(CUT_RUN)
    assert run.turns.turn.max() == 1000 and "only 1,000 turns" in capsys.readouterr().err
    assert tcgkit.report(run, games=10, progress=False).study.turns.turn.max() == 1101


@pytest.mark.parametrize("shared", [True, False])
def test_a_zone_that_no_rule_uses_deals_no_card(play, duel, shared):
    boxed = overlay(duel, {"zones": {"box": {"shared": shared, "start": "all"}}})
    dealt = (
        play(18, rules, detail=True).cards[["game", "seat", "card", "copies"]] for rules in (boxed, duel)
    )
    pd.testing.assert_frame_equal(*dealt)


def test_a_card_that_works_from_a_zone_of_its_own_is_recorded(play, duel):
    banner = {"power": 0, "effect": "while in throne: boost(self, power=1)"}
    rules = overlay(duel, {"cards": {"Banner": banner}, "zones": {"throne": {"start": ["Banner"]}}})
    assert play(2, rules, detail=True).cards.query("card == 'Banner'").seat.tolist() == [0, 1, 0, 1]


DRAFT = """format: 1
zones:
  booster: {visible: owner, start: [Kept, Passed, Binned]}
  library: {visible: nobody}
  HAND: {visible: owner}
  bin: {}
card_types: {spell: {stats: [rank]}}
cards: {Kept: {rank: 1}, Passed: {rank: 2}, Binned: {rank: 3}}
setup:
  - step: pick
    each: |
      move(me.booster.where(it.rank == 1), me.library)
      move(me.booster.where(it.rank == 2), foe.library)
      move(me.booster, me.bin)
turn: [{step: draw, do: "move(me.library, me.HAND)"}]
endings: {dealt: {when: turn > 2, score: 0}}
"""


@pytest.mark.parametrize("hand", ["hand", "grip"])
def test_a_card_is_drawn_when_it_reaches_its_owners_hand_and_not_a_pack(play, tmp_path, hand):
    (tmp_path / "rules.yaml").write_text(DRAFT.replace("HAND", hand))
    cards = play(2, tcgkit.load(tmp_path), detail=True).cards
    assert len(cards) == 12 and not cards.opening.any()
    assert cards.drawn.tolist() == (cards.card == "Kept").tolist()


def test_a_hand_that_a_mulligan_puts_back_is_no_opening_hand(play, duel):
    again = {"step": "again", "each": "move(me.hand, me.deck); shuffle(me.deck); move(top(me.deck), me.hand)"}
    cards = play(18, overlay(duel, {"setup": [again]}), detail=True).cards
    assert set(cards.groupby(["game", "seat"]).opening.sum()) == {1}


def test_long_games_come_in_batches_that_memory_can_hold(play, monkeypatch):
    recorded, play_batch = [], threads.play_batch

    def noting(*given):
        batch = play_batch(*given)
        recorded.append(batch.played.detail["turns"].nbytes)
        return batch

    monkeypatch.setattr(threads, "play_batch", noting)
    monkeypatch.setattr(batches, "BATCH_BYTES", 1_000_000)
    play(100, tcgkit.load(TUG, {"length": 4999}), detail=True)
    assert max(recorded) <= 1_000_000 < sum(recorded) / 3
