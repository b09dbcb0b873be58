"""Views are plain data, although each part is worked out only when it is read."""

import copy
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from tcgkit.engine import Game, views
from tcgkit.engine.lazy import Snapshot


@pytest.fixture(scope="module")
def game():
    return Game("crazy-eights")


def kept_and_read(game, seed):
    """Views that nobody has read, from a game that has since ended, and what each said at the time."""
    state, chance, kept, read = game.start(seed), random.Random(seed), [], []
    for _ in range(25):
        kept.append(state.view(seat := chance.randrange(2)))
        read.append(attrs.asdict(state.view(seat)))
        state.apply(chance.randrange(state.option_count))
    while not state.over:
        state.apply(chance.randrange(state.option_count))
    return kept, read


def test_a_kept_view_says_what_it_would_have_said(game):
    kept, read = kept_and_read(game, 1)
    others, read_of_others = kept_and_read(Game("ninja-slayer"), 2)
    mixed = [each for pair in zip(kept, others, strict=True) for each in pair]
    with ThreadPoolExecutor(3) as threads:
        found = list(threads.map(attrs.asdict, mixed))
    assert (found[::2], found[1::2]) == (read, read_of_others)


def test_an_options_card_is_kept_too():
    state, chance, kept, read = Game("ninja-slayer").start(3), random.Random(3), [], []
    while not state.over:
        kept.append(state.options())
        read.append(repr(state.options()))
        state.apply(chance.randrange(state.option_count))
    assert list(map(repr, kept)) == read


def test_only_what_is_read_is_worked_out(game, monkeypatch):
    reads, cards = [], []
    read, card_view = Snapshot.read, views._card_view
    monkeypatch.setattr(Snapshot, "read", lambda *words: reads.append(words) or read(*words))
    monkeypatch.setattr(Snapshot, "read_all", lambda state, pairs: [state.read(*each) for each in pairs])
    monkeypatch.setattr(views, "_card_view", lambda *words: cards.append(words) or card_view(*words))
    monkeypatch.setattr(views, "unseen", None)
    view = game.start().view()
    assert list(view.shared.zones) == ["deck", "pile"] and (view.seat, view.step) == (0, "play")
    assert (len(cards), len(reads)) == (0, 0)
    for _ in range(2):
        assert view.players[0].zones["hand"][0].values.keys() == {"suit", "rank", "penalty", "face_down"}
        assert (len(cards), len(reads)) == (7, 4)


@pytest.mark.parametrize(
    "use",
    [
        dict,
        copy.copy,
        lambda x: x.copy(),
        lambda x: {**x},
        lambda x: {} | x,
        lambda x: x | {},
        lambda x: dict(x.items()),
        lambda x: dict(zip(x, x.values(), strict=True)),
        lambda x: {key: x.get(key) for key in x},
        lambda x: {key: x.setdefault(key) for key in x},
        lambda x: {key: x.pop(key) for key in list(x)},
        lambda x: dict(x.popitem() for _ in list(x)),
        lambda x: json.loads(json.dumps(x)),
        lambda x: json.loads(json.dumps(x, indent=1, sort_keys=True)),
        lambda x: eval(repr(x)),
    ],
)
def test_values_serve_as_any_dict(use):
    state = Game("leduc").start()
    assert dict.items(use(state.view().players[0].values)) == {"chips": 1, "folded": False}.items()


def test_a_view_can_be_stored_and_holds_no_secret(game):
    state = game.start(5)
    view, twin = state.view(), state.resample(1)
    assert view == twin.view() != state.view(1)
    assert pickle.loads(stored := pickle.dumps(state.view())) == copy.deepcopy(state.view()) == view
    assert stored == pickle.dumps(twin.view())
    assert json.loads(json.dumps(attrs.asdict(state.view())))["shared"]["values"]["passes"] == 0
    assert attrs.evolve(state.view(), turn=9).players == view.players
    with pytest.raises(AttributeError, match="hands"):
        _ = view.hands
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        view.players = ()


def test_a_view_tells_of_a_larger_table(tmp_path):
    (tmp_path / "rules.yaml").write_text("""
format: 1
players: 4
teams: 2
player_state: {hit: false}
game_state: {victim: {type: player}}
turn: [{step: act, offer: strike, at_most: 1}]
actions:
  strike: {choose: {victim: opponents}, do: "victim.hit = True; game.victim = victim; reverse_turns()"}
endings: {struck: {lose: me.hit}}
""")
    state = Game(tmp_path).start()
    assert [each.value for each in state.options()] == [None, "second", "fourth"]
    state.apply(2)
    view = state.view()
    assert (view.seat, view.sides, view.out, view.reversed) == (2, ((0, 2), (1, 3)), (3,), True)
    assert (view.latest, view.shared.values) == (((0, "strike"),), {"victim": "fourth"})
    assert [side.values["hit"] for side in view.players] == [False, False, False, True]
