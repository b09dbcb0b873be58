"""All that a seat is sent, message for message, is the same in deals that it can't tell apart."""

import random

import pytest

from tcgkit.bots import Bot, make_bot
from tcgkit.display.board import seen_by
from tcgkit.ruleset import default_loadouts, load
from tcgkit.runner.saved_games import PERSON, Occupant, Opening, new_game, read_game
from tcgkit.table import kits
from tcgkit.table.tables import OpenTable
from tcgkit.table.windows import Window
from tests.table.guests import BAZAAR, Host, deals, play_out


def twins(seat):
    """Two seeds that give the seat the same goods. In one of them, the other player holds the trap."""
    found = {}
    for seed, *hands in deals():
        if "Snare" not in hands[seat]:
            found.setdefault(tuple(hands[seat]), {})["Snare" in hands[1 - seat]] = seed
    return next([each[False], each[True]] for each in found.values() if len(each) == 2)


def take_turn(guest):
    guest.ask("hint", question=(asked := guest.frame["question"]["id"]))
    while (guest.frame["hint"] or {}).get("question") != asked:
        guest.receive()
    guest.choose(-1)


def heard(guest):
    # Whether the adviser had to be waited for is no fact of the deal.
    return [each for each in guest.messages if "done" not in each]


def moves_of(host, guest):
    return len(read_game(host.server.folder / f"game-{guest.number}.jsonl").moves)


@pytest.mark.parametrize("seat", [0, 1])
def test_against_a_person(host, seat):
    sent, lengths = [], set()
    for bid, seed in enumerate(twins(seat)):
        guests = host.start(seed=seed)
        own, other = guests[seat], guests[1 - seat]
        while not own.now()["result"]:
            # The other passes whenever they can. They bid differently, and before the seat or after it.
            if other.now()["question"] and (bid or not own.frame["question"]):
                other.choose(bid * other.frame["question"]["secret"])
            else:
                take_turn(own)
        sent.append(heard(own))
        lengths.add(moves_of(host, own))
    assert sent[0] == sent[1] and len(sent[0]) > 30 and len(lengths) == 2


@pytest.mark.parametrize("seat", [0, 1])
def test_against_a_bot(tmp_path, monkeypatch, seat):
    def timid(view, options):
        has_trap = any(card.name == "Snare" for card in view.players[view.seat].zones["hand"])
        return int(has_trap and view.step == "bid")

    def bots(game, name, **how):
        return Bot(game, function=timid) if name == "random" else make_bot(game, name, **how)

    monkeypatch.setattr(kits, "make_bot", bots)
    sent, lengths = [], set()
    with Host(BAZAAR, out=tmp_path) as host:
        for seed in twins(seat):
            (own,) = host.start(["random" * (each != seat) for each in (0, 1)], seed=seed)
            while not own.now()["result"]:
                take_turn(own)
            sent.append(heard(own))
            lengths.add(moves_of(host, own))
    assert sent[0] == sent[1] and len(sent[0]) > 30 and len(lengths) == 2


def first_message(table, seat):
    sent = []
    Window(table, seat, sent.append, lambda: {"notices": []}).update(True)
    return sent


@pytest.mark.parametrize("name", ["ninja-slayer", "hearts"])
def test_at_each_decision_of_a_bundled_game(tmp_path, name):
    """A window that opens then gets the same if all that its seat can't see has been dealt afresh."""
    rules, chance, redealt = load(name), random.Random(0), 0
    seats = tuple(Occupant(x, "", default_loadouts(rules)[0].name) for x in "ABCD"[: rules.player_count])
    saved = new_game(tmp_path, Opening("", "", "", "", {}, 1, seats), rules)
    table = OpenTable(saved, kits.Kit(rules, [seats[0].deck], 1), None)
    table._is_ready, sitting = True, table.sitting
    while not (state := sitting.state).over:
        if sitting.go_on():
            continue
        sent, twin = first_message(table, state.player), state.resample(len(saved.moves))
        twin.events, sitting.play.state = state.events, twin
        assert first_message(table, state.player) == sent and sent[0]["question"]
        redealt += seen_by(twin, None).players != seen_by(state, None).players
        sitting.play.state = state
        sitting.answer(state, chance.randrange(state.option_count), PERSON)
    assert redealt > 30


def test_a_log_that_came_in_pieces_reads_as_a_whole_one(host):
    ann, bob = host.start(seed=2)
    play_out(ann, bob, pick=-1)
    assert ann.lines == host.join(ann.link).lines != bob.lines and len(ann.lines) > 20


def test_handles_follow_no_card(host):
    """A card is named by its place alone, so every deal has the same handles."""
    found = set()
    for seed in range(3):
        panels = host.start(seed=seed)[0].now()["board"]["panels"]
        cards = [card for panel in panels for zone in panel["zones"] for card in zone["cards"]]
        found.add(tuple(card["at"] for card in cards))
        assert {key for card in cards for key in card} == {"at", "face", "marks"}
    assert found == {("0/hand/0", "0/hand/1", "1/hand/0", "1/hand/1")}
