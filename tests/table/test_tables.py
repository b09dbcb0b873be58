"""Playing over the wire: moves, secret choices, undo, passing, bots and notes."""

import threading

import pytest
from PIL import Image

from tcgkit.bots import Bot
from tcgkit.display.replay_page import saved_game_page
from tcgkit.runner.saved_games import read_game
from tcgkit.table import kits
from tests.display.replays import unpacked
from tests.table.guests import BAZAAR, Guest, Host, deals, edit, plain_deal, play_out


@pytest.fixture(scope="module")
def seed():
    return plain_deal()


@pytest.fixture
def pair(host, seed):
    return host.start(seed=seed)


@pytest.fixture
def bidding(pair):
    pair[0].choose("ass")
    return pair


def saved_by(guest):
    return read_game(guest.host.server.folder / f"game-{guest.number}.jsonl")


def test_a_seat_sees_its_own_hand_and_what_it_can_pick(pair, seed):
    ann, bob = pair
    _, hers, his = next(each for each in deals() if each[0] == seed)
    assert sorted(ann.zone(0, "hand")) == sorted(hers) and ann.zone(1, "hand") == ["", ""]
    assert sorted(bob.zone(1, "hand")) == sorted(his) and not bob.frame["question"]
    assert not any(name in str(ann.messages) for name in his)
    assert "ledger" not in str(ann.messages) and "luck" not in str(ann.messages)
    for option in ann.frame["question"]["options"][1:]:
        (at,) = option["at"]
        assert at.startswith("0/hand/") and ann.zone(0, "hand")[int(at[-1])] in option["label"]
    ann.choose(hers[0])
    assert [each["at"] for each in ann.frame["question"]["options"]] == [["0/stall/1,1"], ["0/stall/1,2"]]
    assert ann.frame["question"]["picked"] == [f"0/hand/{ann.zone(0, 'hand').index(hers[0])}"]
    ann.choose(1)
    assert bob.zone(0, "stall") == hers[:1] and any(hers[0] in line for line in bob.lines)


def test_a_stale_repeated_or_malformed_move_changes_nothing(pair):
    ann, bob = pair
    first = ann.now()["question"]["id"]
    ann.choose(1)
    present, before = ann.frame["question"]["id"], saved_by(ann).path.read_bytes()
    assert "earlier moment" in ann.ask("choose", question=first, option=1)
    assert "isn't your move" in bob.ask("choose", question="0.0", option=0)
    for option in (-1, 2):
        assert "no such option" in ann.ask("choose", question=present, option=option)
    for wrong in ({"option": "0"}, {"option": True}, {"option": 0.0}, {"option": 0, "seat": 1}):
        assert "not a request" in ann.ask("choose", question=present, **wrong)
    for text in ("", "[]", "7", '{"do": "win"}', '{"do": "note", "text": "\\ud800"}', "[" * 9000, b"\xff"):
        ann.socket.send(text)
        assert "not a request" in ann.receive()["refused"]
    assert "can't pass" in ann.ask("pass_on", question=present) and "isn't over" in ann.ask("again")
    assert saved_by(ann).path.read_bytes() == before and ann.now()["question"]["id"] == present


@pytest.mark.parametrize("order", ["0011", "1100", "1001", "0110"])
def test_secret_choices_are_made_in_any_order(bidding, order):
    picks = [[1, 2], [2, 1]]
    for seat in map(int, order):
        other = bidding[1 - seat]
        other.now()
        heard = len(other.messages)
        assert bidding[seat].now()["question"]["secret"]
        bidding[seat].choose(picks[seat].pop(0))
        other.now()
        assert len(other.messages) == heard or not any(picks)
    assert [(x.seat, x.option) for x in saved_by(bidding[0]).moves[1:]] == [(0, 1), (0, 2), (1, 2), (1, 1)]
    assert ["bid", "1"] in bidding[1].now()["board"]["panels"][1]["values"]


def test_a_plan_that_draws_a_lot_waits_for_its_turn(host, seed):
    ann, bob = host.start(seed=seed, settings={"dice": "yes"})
    ann.choose("ass")
    assert ann.frame["question"]["secret"] and not bob.now()["question"]
    ann.choose()
    ann.choose()
    assert bob.now()["question"]["secret"]


def test_undo_needs_the_others_consent(pair):
    ann, bob = pair
    assert "no move" in ann.undo()
    ann.choose(1)
    ann.choose(0)
    sold = bob.zone(0, "stall")
    assert not ann.undo() and bob.now()["undo"] == {"asker": 0, "waits_for": [1]}
    assert "waiting for you" in ann.ask("consent", agrees=True)
    assert (
        not bob.ask("consent", agrees=False) and not ann.now()["undo"] and ann.zone(0, "stall") == sold != []
    )
    asked, after = ann.frame["question"]["id"], ann.frame["can_undo"]
    ann.undo()
    bob.ask("consent", agrees=True)
    assert ann.zone(0, "stall") == bob.zone(0, "stall") == [] and len(saved_by(ann).moves) == 1
    assert "earlier moment" in ann.ask("undo", after=after) + ann.ask("choose", question=asked, option=0)
    assert not any("gold" in line for line in bob.lines)


def test_a_move_calls_off_a_request_to_undo(pair):
    ann, bob = pair
    ann.choose(1)
    ann.choose(0)
    ann.undo()
    ann.choose("ass")
    assert "No request" in bob.ask("consent", agrees=True)


def test_an_action_that_has_done_nothing_yet_is_taken_back_at_once(pair):
    ann, _ = pair
    options = ann.now()["question"]["options"]
    ann.choose(1)
    assert not ann.undo() and ann.frame["question"]["options"] == options


@pytest.mark.parametrize("seat", [0, 1])
def test_a_secret_choice_is_taken_back_without_troubling_the_others(bidding, seat):
    own, other = bidding[seat], bidding[1 - seat]
    own.choose(1)
    own.choose(1)
    other.choose(2)
    asked = other.frame["question"]
    assert not own.undo() and len(own.frame["sealed"]) == 1 and other.now()["question"] == asked
    own.choose(0)
    other.choose(2)
    picks = [[x.option for x in saved_by(own).moves[1:] if x.seat == each] for each in (seat, 1 - seat)]
    assert picks == [[1, 0], [2, 2]]


def test_passing_goes_on_until_there_is_something_to_answer(host):
    seed = next(seed for seed, _, his in deals() if "Snare" in his)
    ann, bob = host.start(seed=seed)
    assert not bob.ask("delegate", stretch="game") and not bob.ask("resume")
    ann.choose(1)
    ann.choose(0)
    assert not bob.ask("pass_on", question=bob.now()["question"]["id"])
    assert bob.frame["autoplay"] == "passing"
    ann.choose(1)
    assert bob.now()["board"]["stack"] and not bob.frame["autoplay"]
    bob.ask("pass_on", question=bob.frame["question"]["id"])
    assert bob.frame["question"]["secret"] and not bob.frame["autoplay"]
    assert [x.by for x in saved_by(bob).moves if x.seat == 1] == ["person", "person", "passing"]


def test_a_bot_hints_and_plays_a_stretch(bidding):
    ann, bob = bidding
    asked = bob.now()["question"]["id"]
    bob.ask("hint", question=asked)
    hint = bob.wait_for("hint")
    assert hint["question"] == asked and 0 <= hint["chance"] <= 100 and not ann.now()["hint"]
    bob.choose(hint["option"])
    bob.ask("delegate", stretch="step")
    ann.ask("delegate", stretch="turn")
    assert bob.now()["moment"] == {"turn": 2, "active": 1, "step": "trade"}
    assert bob.frame["question"] and not bob.frame["autoplay"] and not ann.now()["autoplay"]
    made = [(x.seat, x.by, x.hinted) for x in saved_by(bob).moves[1:]]
    assert made == [*[(0, "learned", False)] * 2, (1, "person", True), (1, "learned", False)]
    for each in bidding:
        each.ask("delegate", stretch="game")
    assert ann.now()["result"] and saved_by(ann).result.ending == "richest"


def test_a_bot_that_learns_or_thinks_holds_up_no_other_table(tmp_path, monkeypatch, seed):
    learned, thought, thinking = threading.Event(), threading.Event(), threading.Event()

    def think(view, options):
        thinking.set()
        return thought.wait() - 1

    monkeypatch.setattr(
        kits, "make_bot", lambda game, name, **_: learned.wait() and Bot(game, function=think)
    )
    with Host(BAZAAR, out=tmp_path) as host:
        host.callback(lambda: (learned.set(), thought.set()))
        (link,) = host.links(("learned", ""), seed=seed)
        slow = Guest(host, link)
        assert "learning" in slow.wait_for("notices")[0]
        play_out(*host.start(variant="short"))
        learned.set()
        thinking.wait()
        play_out(*host.start(variant="short"))
        assert [each["over"] for each in host.lobby()["games"]] == [True, True, False]
        thought.set()
        assert slow.wait_for("question") and not slow.now()["notices"]


def test_art_is_sent_inside_the_cards_and_only_from_the_games_own_folder(folder):
    for place in (folder / "own.png", folder.parent / "other.png"):
        Image.new("RGB", (40, 30), "red").save(place)
    (folder / "cards.csv").write_text("name,type,price,art\nGem,good,6,own.png\nOre,good,1,../other.png\n")
    edit(folder / "rules.yaml", "top(deck, 2)", "top(deck, 4)")
    with Host(folder) as host:
        sent = [
            message.get("faces", {}) for guest in host.start() if guest.now() for message in guest.messages
        ]
        drawn = {face["name"]: "data:image" in face["full"] for faces in sent for face in faces.values()}
        assert drawn["Gem"] and not drawn["Ore"] and "cell D3" in "".join(host.lobby()["rules"]["warnings"])
        assert "data:image" in unpacked(saved_game_page(read_game(host.server.folder / "game-1.jsonl")))


@pytest.mark.parametrize(("count", "verdicts"), [(1, {"You win!"}), (6, {"You win!", "You lose."})])
def test_one_seat_or_six_in_teams(tmp_path, count, verdicts):
    (tmp_path / "rules.yaml").write_text(f"""
format: 1
players: {count}
teams: {min(count, 2)}
player_state: {{gold: 0}}
turn: [{{step: dig, together: "found = choose(range(3))\\nme.gold += found"}}]
endings: {{rich: {{win: me.gold >= 2}}}}
""")
    with Host(tmp_path) as host:
        guests = host.start([""] * count, names=["Kim"] * count)
        for guest in reversed(guests):
            guest.choose(2 if guest is guests[0] else 1)
        assert {each.now()["result"]["verdict"] for each in guests} == verdicts
        assert [each.frame["result"]["verdict"] for each in guests[::2]] == ["You win!"] * len(guests[::2])
        assert len({each["name"] for each in guests[0].frame["game"]["seats"]}) == count


def test_playing_again_moves_everyone_up_a_seat(host):
    ann, bob = host.start(variant="short")
    play_out(ann, bob)
    ann.ask("again")
    following = [host.join(each.wait_for("next")).now()["game"] for each in (ann, bob)]
    assert [(game["seat"], game["seats"][game["seat"]]["name"]) for game in following] == [
        (1, "Ann"),
        (0, "Bob"),
    ]
    bob.ask("again")
    assert host.lobby()["games"][0]["number"] == ann.number + 1 and "no move" in ann.undo()


def test_notes_and_replays_are_kept_back_until_the_game_is_over(host, seed):
    ann, bob = host.start(variant="short", seed=seed)
    ann.choose("ass")
    assert not ann.ask("note", text=" I hold <b>Silk</b> ") and "500" in ann.ask("note", text="x" * 501)
    replay = f"/seats/{bob.link}/replay"
    assert host.http.get(replay).status_code == 400 and not host.lobby()["games"][0]["notes"]
    play_out(ann, bob)
    note = {"by": "Ann", "moment": "Turn 1, Ann: bid", "text": "I hold <b>Silk</b>"}
    assert host.lobby()["games"][0]["notes"] == [note]
    page = host.http.get(replay).text
    assert "Ann: I hold <b>Silk" in unpacked(page) and "<b>Silk" not in page
