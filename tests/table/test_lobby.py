"""Rules that are saved while the table runs, and games that outlast it."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tcgkit.cli import cli
from tcgkit.outputs.rulesets import new_ruleset
from tcgkit.table import lobby
from tests.display.replays import unpacked
from tests.table.guests import Host, edit, plain_deal, play_out, until


@pytest.fixture(autouse=True)
def watchful(monkeypatch):
    monkeypatch.setattr(lobby, "WATCH_SECONDS", 0.02)


def test_saved_rules_go_into_the_next_game_alone(folder):
    (folder / "cards.csv").write_text("name,type,price\nGem,good,6\n")
    with Host(folder) as host:
        old = host.start(settings={"rounds": "1"})
        edit(folder / "cards.csv", "6", "six or so")
        assert "cards.csv:2 (cell C2)" in old[0].wait_for("notices")[0]
        assert "cell C2" in host.lobby()["rules"]["errors"][0] and "cell C2" in host.wish().text
        edit(folder / "cards.csv", "six or so", "7")
        edit(folder / "rules.yaml", "gold: 0", "gold: 50")
        new = host.start()
        assert ["gold", "50"] in new[0].now()["board"]["panels"][0]["values"] and not new[0].frame["notices"]
        until(lambda: "have changed" in "".join(old[0].now()["notices"]))
        play_out(*old)
        assert ["gold", "0"] in old[0].frame["board"]["panels"][0]["values"]
        assert [each["rules"] for each in host.lobby()["games"]] == [
            "base game",
            "base game, rounds 1, under earlier rules",
        ]
        edit(folder / "rules.yaml", "me.gold +=", "me.glod +=")
        line = 1 + (folder / "rules.yaml").read_text().partition("glod")[0].count("\n")
        assert f"rules.yaml:{line}" in until(lambda: host.lobby()["rules"]["errors"])[0]


def test_a_broken_variant_holds_up_no_other(folder):
    (folder / "variants" / "odd.yaml").write_text("extends: ..\nparams: {ronuds: [}\n")
    with Host(folder / "short") as host:
        rules = host.lobby()["rules"]
        assert [each["name"] for each in rules["variants"]] == ["short", "base game"]
        assert "odd.yaml:2" in rules["errors"][0] and host.wish().is_success


def test_a_game_outlasts_a_killed_server_with_its_own_rules_and_links(folder, tmp_path):
    command = [sys.executable, "-m", "tcgkit", "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            with Host(url=process.stdout.readline().split()[-1]) as host:
                ann, bob = host.start(seed=plain_deal(), variant="short")
                ann.wait_for("question")
                ann.choose("ass")
                bob.wait_for("question")
                bob.choose(2)
                bob.ask("note", text="A bold\x1b bid")
        finally:
            process.kill()
    file = folder / "playtests" / "game-1.jsonl"
    with file.open("a") as stream:
        stream.write('{"move": {"se')
    edit(folder / "rules.yaml", "gold: 0", "gold: 50")
    with Host(folder) as host:
        again = [host.join(each.link) for each in (ann, bob)]
        for key in ("board", "question", "sealed"):
            assert again[1].now()[key] == bob.frame[key] != []
        play_out(*again)
    assert all(json.loads(line) for line in file.read_text().splitlines())
    told = CliRunner().invoke(cli, ["replay", str(file.parent), "1"]).output
    assert "Note by Bob: A bold  bid" in told and told.endswith("A draw: richest.\n")
    assert CliRunner().invoke(cli, ["replay", str(file), "--out", str(tmp_path)]).exit_code == 0
    assert "A bold" in unpacked((tmp_path / "game-1.html").read_text())
    assert not any("playtests" in path.parts for path in new_ruleset(tmp_path / "copy", folder))


def test_a_move_that_cannot_be_saved_is_not_made(host):
    ann, _ = host.start(seed=plain_deal())
    file, asked = host.server.folder / f"game-{ann.number}.jsonl", ann.now()["question"]
    moved = file.rename(file.with_suffix(".away"))
    assert "can't be saved" in ann.ask("choose", question=asked["id"], option=1)
    moved.rename(file)
    assert ann.now()["question"] == asked and not ann.ask("choose", question=asked["id"], option=1)


def test_a_damaged_game_is_listed_with_its_fault(host):
    (host.server.folder / "game-900.jsonl").write_text("{}\n{}\n")
    assert "game-900.jsonl:1: this is not a game" in host.lobby()["games"][0]["status"]


def test_serving_broken_rules_is_refused_with_their_place(folder):
    edit(folder / "rules.yaml", "price: 1", "price: x")
    result = CliRunner().invoke(cli, ["serve", str(folder), "--no-browser"])
    assert result.exit_code == 2 and "rules.yaml:" in result.output and not (folder / "playtests").exists()
