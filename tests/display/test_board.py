import pytest
from rich.console import Console

from tcgkit.display import terminal
from tcgkit.display.board import Piece, board
from tcgkit.display.cards import Faces
from tcgkit.engine import Game
from tcgkit.ruleset import overlay

RULES = """
format: 1
params: {width: {default: 3, range: [1, 4]}}
zones:
  hand: {visible: owner, start: [2 Imp]}
  arena: {shared: true, grid: [2, width]}
  traps: {grid: [1, 2]}
card_types: {unit: {stats: [power]}}
cards: {Imp: {power: 1}}
player_state: {at: {type: slot}}
setup:
  - step: arrive
    each: |
      me.at = slot(arena, 2, 1 if me == first_player else width)
      move(top(me.hand), slot(me.traps, 1, 2), face_down=True)
      boost(me.traps, power=2, turns=forever)
turn: [{step: main, offer: wait}]
actions: {wait: {do: end_step()}}
endings: {time: {when: turn > 2}}
"""


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    (folder / "rules.yaml").write_text(RULES)
    return Game(folder).start()


def test_figures_stand_in_their_slots(state):
    assert board(state, 0).panels[1].areas[0].rows == (
        ((), (), ()),
        ((Piece("● first"),), (), (Piece("● second"),)),
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_sees_its_own_cards_alone(state, seat):
    far, _, near = board(state, seat).panels
    assert near.seat == seat and near.areas[0].pieces == (Piece("Imp", "power 1"),)
    assert near.areas[1].rows == (((), (Piece("Imp", changes="power 3 (printed 1), face down"),)),)
    assert (far.areas[0].size, far.areas[0].pieces) == (1, ())
    assert far.areas[1].rows == (((), (Piece("hidden", changes="face down", hidden=True),)),)


def test_a_spectator_sees_both_hands(state):
    far, _, near = board(state).panels
    assert far.areas == near.areas and far.areas[0].pieces


def test_the_terminal_draws_a_grid_within_its_width(state):
    console = Console(width=50)
    with console.capture() as drawn:
        console.print(terminal.BoardDrawer(Faces(state.game.ruleset), 0).draw(board(state, 0)))
    row = next(line for line in drawn.get().splitlines() if "● first" in line)
    assert " ".join(row.split()) == "● first ·2,2 ● second"


def test_text_cannot_command_the_terminal():
    assert terminal.plain("a\x1b[2Jb").plain == "a [2Jb"


def test_quiet_things_are_on_no_board(state):
    quiet = {
        "zones": {"traps": {"quiet": True}},
        "stats": {"power": {"quiet": True}},
        "card_state": {"age": {"start": 3, "quiet": True}, "size": {"start": 4}},
        "player_state": {"at": {"quiet": True}, "luck": {"start": 5, "quiet": True}, "gold": {"start": 6}},
        "game_state": {"clock": {"start": 7, "quiet": True}},
    }
    _, middle, near = board(Game(overlay(state.game.ruleset, quiet)).start(), 0).panels
    assert near.values == (("gold", "6"),) and not middle.values
    assert [(area.name, area.pieces) for area in near.areas] == [("hand", (Piece("Imp", changes="size 4"),))]
    assert not any(slot for row in middle.areas[0].rows for slot in row)


def test_many_options_and_a_long_story_take_few_lines(state):
    cards = {f"Imp {n}": {"power": 1, "text": "It bites.", "effect": ""} for n in range(30)}
    changes = {
        "cards": cards,
        "zones": {"shop": {"shared": True, "start": list(cards)}},
        "actions": {"buy": {"choose": {"card": "shop"}, "do": "move(card, me.hand)"}},
        "turn": [{"step": "main", "offer": ["buy"], "must": True}],
    }
    state, console = Game(overlay(state.game.ruleset, changes)).start(log=True), Console(width=80)

    def drawn(part):
        with console.capture() as captured:
            console.print(part)
        return captured.get().splitlines()

    options = drawn(terminal.draw_options(state, Faces(state.game.ruleset)))
    assert len(options) <= 11 and all(name in "".join(options) for name in cards)
    for _ in range(20):
        state.apply(0)
    story = drawn(terminal.draw_events(state.events, 1, console))
    assert len(story) == terminal.MOST_EVENT_ROWS and "`log`" in story[0]
