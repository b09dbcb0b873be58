import json
from pathlib import Path

import pytest

from tcgkit.ruleset import InputError
from tcgkit.runner.playtest_folders import playtests_folder
from tcgkit.runner.saved_games import PERSON, find_game, read_game

STORED = Path(__file__).parents[1] / "format-1" / "table-game.jsonl"


def changed(tmp_path, number, old, new):
    lines = STORED.read_text(encoding="utf-8").splitlines(keepends=True)
    assert old in lines[number - 1]
    lines[number - 1] = lines[number - 1].replace(old, new, 1)
    (tmp_path / "game-4.jsonl").write_text("".join(lines), encoding="utf-8")
    return tmp_path / "game-4.jsonl"


def test_a_game_stored_in_format_1_plays_to_its_end():
    saved = read_game(STORED)
    *decisions, (end, _) = [(state.copy(), move) for state, move in saved.walk()]
    # Ann took back her first sale, sold Wool for 5, and both bid twice.
    assert [(state.player, move.by) for state, move in decisions] == [(0, PERSON)] * 5 + [(1, PERSON)] * 2
    assert end.view(0).players[0].values["gold"] == 5 and end.result().winners == saved.result.winners == (0,)
    assert saved.take_backs == 1 and [(x.seat, x.text, x.decision) for x in saved.notes] == [(1, "좋다", 2)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ((1, '"table_format": 1', '"table_format": 2'), ":1: this game is in format 2"),
        ((1, '"seed"', '"sede"'), ":1: this saved game is damaged"),
        ((1, '"deck": "none"', '"deck": "lost.txt"'), "deck 'lost.txt'"),
        ((2, '"zones"', '"zonse"'), ":2: the stored ruleset is damaged"),
        ((3, '"seat": 0', '"seat": 2'), ":3: this saved game is damaged"),
        ((5, '"check": ', '"check": 1'), "no longer goes as it did"),
        ((5, '"option": ', '"option": 9'), "no longer goes as it did"),
        ((2, '[["price", 5]]', '[["price", 6]]'), "no longer goes as it did"),
    ],
)
def test_a_damaged_game_is_refused(tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        list(read_game(changed(tmp_path, *change)).walk())


def test_a_file_cut_anywhere_opens_at_its_last_whole_line(tmp_path):
    data = STORED.read_bytes()
    for size in range(data.index(b'{"move"'), len(data), 7):
        (tmp_path / "cut.jsonl").write_bytes(data[:size])
        whole = [json.loads(line) for line in data[:size].split(b"\n")[:-1]]
        moves, undos = (sum(key in line for line in whole) for key in ("move", "undo"))
        assert len(read_game(tmp_path / "cut.jsonl").moves) == moves - undos


def test_a_folders_games_are_found_by_number(tmp_path):
    assert find_game(tmp_path, 4) is None
    file = changed(tmp_path, 1, "", "")
    assert find_game(tmp_path, 4).path == file
    with pytest.raises(InputError, match="name one of its games: 4"):
        find_game(tmp_path, 5)


def test_games_are_saved_with_their_rules_but_not_inside_tcgkit(tmp_path):
    (tmp_path / "variants").mkdir()
    for name in ("rules.yaml", "other.yaml", "variants/long.yaml"):
        (tmp_path / name).touch()
    assert playtests_folder(tmp_path) == playtests_folder(tmp_path / "long") == tmp_path / "playtests"
    assert playtests_folder(tmp_path / "other.yaml") == tmp_path / "playtests" / "other"
    assert playtests_folder("ninja-slayer/retail") == Path("playtests", "ninja-slayer")
