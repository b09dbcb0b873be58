"""Reports as users get them: from Python, from the command line, and from a stored run."""

import csv
import json
import re
import shlex
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

from tcgkit.arena.series import Series
from tcgkit.balance.subjects import report
from tcgkit.cli import cli
from tcgkit.display import charts, style
from tcgkit.ruleset import InputError, load, overlay, parse_setting
from tcgkit.runner import simulate

RACE = str(Path(__file__).parent / "race")
ODD_NAMES = ["<script>alert(1)</script>", "=SUM(A1)", "$5 $kill", "닌자 슬레이어", "ニンジャ"]
QUICK = {"bots": "random", "progress": False}


def tcgkit(*words):
    return CliRunner().invoke(cli, ["report", *map(str, words)])


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """A report on cards with awkward names, one of them too strong and one unimplemented."""
    cards = {name: {"type": "runner", "cost": 2, "power": 1, "buried": 0} for name in ODD_NAMES}
    cards[ODD_NAMES[0]]["power"] = 9
    cards["A"] = {"text": "Wins the game."}
    deck = {"cards": [f"4 {name}" for name in cards]}
    rules = overlay(RACE, {"cards": cards, "decks": {"odd": deck}, "default_decks": ["one", "two", "odd"]})
    folder = tmp_path_factory.mktemp("report")
    return report(rules, 3600, out=folder, **QUICK), folder


def test_the_page_is_whole_and_says_that_play_was_random(odd):
    made, folder = odd
    page = (folder / "index.html").read_text("utf-8")
    assert "The play was random" in page and "Unimplemented cards" in page
    assert not re.search(r"""(src|href)=["']?(https?:)?//""", page)
    links = set(re.findall(r'href="((?:tables|replays)/[^"]+)"', page))
    assert all((folder / link).is_file() for link in links) and any("replays" in link for link in links)
    assert {path.stem for path in folder.glob("tables/*.csv")} == set(made.tables)
    assert {path.stem for path in folder.glob("charts/*.svg")} == set(made.charts)
    assert len({each.replay for each in made.findings if each.replay}) == len(list(folder.glob("replays/*")))
    assert page.count('<figure id="chart-') == len(made.charts)


def test_both_seats_have_a_score_and_a_draw_is_not_called_a_win(odd):
    summary = odd[0].summary()
    first, second = summary["seat_scores"]
    assert (second["estimate"], second["low"]) == pytest.approx((1 - first["estimate"], 1 - first["high"]))
    assert summary["draws"] > 36 and "is too strong: it scores" in odd[0].opening[1]


def test_findings_come_ranked_with_their_evidence(odd):
    found = json.loads((odd[1] / "summary.json").read_bytes())["findings"]
    order = [["a problem", "undecided", "fine"].index(each["verdict"]) for each in found]
    assert len(found) <= 8 and order == sorted(order)
    assert all(each["low"] <= each["estimate"] <= each["high"] for each in found)
    assert {each["search"] for each in found} == {"not checked"}
    assert ODD_NAMES[0] in [each["subject"] for each in found if each["verdict"] == "a problem"]


def test_every_suggested_fix_is_a_valid_change(odd):
    rules = odd[0].study.ruleset
    assert [bool(x.command) for x in odd[0].findings if x.verdict == "fine"].count(True) == 0
    for finding in filter(lambda each: each.command, odd[0].findings):
        words = shlex.split(finding.command)
        assert rules.tweak(dict([parse_setting(words[words.index("--try") + 1])])) != rules


def test_names_stay_text_in_pages_sheets_and_charts(odd):
    folder = odd[1]
    assert all("<script>alert" not in path.read_text("utf-8") for path in folder.rglob("*.html"))
    with (folder / "tables/card_usage.csv").open(encoding="utf-8-sig") as file:
        names = [row["card"] for row in csv.DictReader(file)]
    assert "'=SUM(A1)" in names and "닌자 슬레이어" in names
    assert ODD_NAMES[0] in ElementTree.parse(folder / "charts/card_values.svg").getroot().itertext()
    drawn = style.svg(charts.bars(ODD_NAMES, [1] * len(ODD_NAMES), ""))
    assert set(ODD_NAMES) <= set(ElementTree.fromstring(drawn).itertext())


def test_cjk_labels_are_left_to_the_browser_where_no_font_has_them(monkeypatch):
    monkeypatch.setattr(style, "_installed_fonts", lambda: ("DejaVu Sans",))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        shown = charts.bars(["닌자", "ニンジャ"], [1, 2], "")._repr_mimebundle_()[0]["image/svg+xml"]
    assert ">닌자</text>" in shown and ">ニンジャ</text>" in shown and "sans-serif" in shown


def test_a_long_label_keeps_the_end_that_tells_it_apart():
    assert style.label("Very Long Name of an Ancient 12") == "Very Long Name of an …t 12"
    assert style.label("닌자" * 20, 12) == "닌자닌…닌자"


def test_tables_and_charts_are_at_hand_in_python(odd):
    made = odd[0]
    assert isinstance(made.table("matchups"), pd.DataFrame) and isinstance(made.chart("matchups"), Figure)
    assert made.table("loadouts")["loadout"][0] == "odd"
    [points] = made.table("metrics").to_dict("records")
    assert points["winner"] > points["loser"]
    with pytest.raises(InputError, match="did you mean 'matchups'"):
        made.chart("matchup")


def test_load_follows_from_the_rules(odd):
    # Each turn has one decision, to run with one of 3 to 5 cards or to pass, and none on the other's turn.
    figures = {name: each.estimate for name, each in odd[0].study.load.items()}
    assert figures["actions"] + figures["passes"] == pytest.approx(1)
    assert 4 < figures["options"] < 6 and figures["interruptions"] == 0


def test_packs_and_picks_get_fields_of_their_own():
    badges = {"Gold": 4, "Tin": 0, "Lead": 0}
    cards = {name: {"type": "badge", "power": power} for name, power in badges.items()}
    cards |= {"Onward": {"type": "motto", "power": 3}, "Rest": {"type": "motto", "power": 0}}
    packs = {"zone": "deck", "count": 2, "by": "type", "slots": [{"cards": 12, "odds": {"runner": 1}}]}
    formats = {
        "sealed": {"packs": packs},
        "duel": {"pick": {"badge": "it.type == badge", "motto": "it.type == motto"}},
    }
    made = report(overlay(RACE, {"cards": cards | {"B": {"power": 7}}, "formats": formats}), 1500, **QUICK)
    assert made.table("loadouts_badge_by_badge")["loadout"][0] == "gold"
    assert made.table("loadouts_badge_by_motto")["loadout"][0] == "gold+onward"
    assert made.table("card_values_sealed")[["card", "status"]].iloc[0].tolist() == ["B", "too strong"]
    assert isinstance(made.chart("matchups_badge_by_motto"), Figure)


def test_learned_bots_are_replicated_and_checked_by_search():
    made = report(RACE, 1000, settings={"first_bonus": 3}, thorough=True, effort=0.2, progress=False)
    summary = made.summary()
    [seat] = [each for each in summary["findings"] if each["topic"] == "seat"]
    assert (summary["replicates"], seat["verdict"], seat["search"]) == (5, "a problem", "agrees")
    assert seat["settled"] and abs(seat["drift"]) < 0.05
    assert seat["fix"]["setting"] == "first_bonus=2" and seat["fix"]["tested"]
    assert seat["fix"]["after"]["estimate"] < seat["estimate"] and "Tested, first_bonus=2" in repr(made)
    assert made.table("ladder")["score_low"][0] > 0.5
    assert "--set first_bonus=3" in made.command and "The play was random" not in made.html()


def test_every_format_is_replicated():
    packs = {"zone": "deck", "count": 2, "by": "type", "slots": [{"cards": 12, "odds": {"runner": 1}}]}
    rules = overlay(RACE, {"formats": {"sealed": {"packs": packs}}})
    made = report(rules, 100, replicates=2, effort=0.1, progress=False)
    assert [len(field.runs) for field in made.study.fields] == [2, 2]
    assert "--replicates 2" in made.command


def test_only_an_invented_game_speaks_of_sample_cards():
    own, invented = (report(overlay(RACE, x), 20, **QUICK) for x in ({}, {"invented": "Every card."}))
    assert "sample cards" not in own.html() + repr(own)
    assert "with the sample cards" in invented.html() and "with the sample cards" in repr(invented)


def test_commands_name_the_settings_of_a_tweaked_ruleset_and_of_its_run():
    rules = load(RACE).tweak(first_bonus=3)
    made, of_run = report(rules, 1000, **QUICK), report(simulate(rules, 1000, **QUICK), progress=False)
    assert "--set first_bonus=3 " in made.command
    commands = [x.command for each in (made, of_run) for x in each.findings if "first player" in x.sentence]
    assert len(commands) == 2 and all("--set first_bonus=3 --try " in each for each in commands)


def test_errors_in_another_format_fail_the_report():
    changes = {
        "cards": {"Void": {"type": "badge", "power": 0}},
        "formats": {"duel": {"pick": {"badge": "it.type == badge"}}},
        "metrics": {"odd": "1 // (1 - len(me.badge))"},
    }
    made = report(overlay(RACE, changes), 20, **QUICK)
    assert (made.summary()["errors"], made.errors) == (0, 20)
    assert "20 games of the other formats" in made.html()


def test_a_stored_run_is_read_and_not_played_again(tmp_path, monkeypatch):
    run = simulate(RACE, 300, detail=True, out=tmp_path / "run", **QUICK)
    purposes, play = [], Series.play
    monkeypatch.setattr(Series, "play", lambda *a, **k: purposes.append(a[0].purpose) or play(*a, **k))
    summary = report(tmp_path / "run", progress=False).summary()
    assert summary["first_score"]["estimate"] == pytest.approx(run.summary()["first_score"]["estimate"])
    assert purposes and not {"field", "detail"} & set(purposes)
    with pytest.raises(InputError, match="a run has its own"):
        report(tmp_path / "run", bots="learned")


def test_several_games_get_an_index_even_from_one_game_each(tmp_path):
    result = tcgkit(RACE, "leduc", "--games", 1, "--bots", "random", "--out", tmp_path)
    assert result.exit_code == 0, result.exception
    assert 'href="leduc/index.html"' in (tmp_path / "index.html").read_text("utf-8")
    assert set(json.loads((tmp_path / "summary.json").read_bytes())["reports"]) == {"race", "leduc"}


def test_a_game_that_never_ends_replaces_an_earlier_report_but_no_other_file(odd, tmp_path):
    odd[0].save(tmp_path)
    (tmp_path / "tables/mine.csv").write_text("kept")
    made = report(overlay(RACE, {"limits": {"turns": 3}}), 50, out=tmp_path, **QUICK)
    assert (made.findings[0].verdict, made.summary()["capped"]) == ("a problem", 50)
    assert not (tmp_path / "charts/matchups.svg").exists()
    assert (tmp_path / "tables/mine.csv").read_text() == "kept"


def test_someone_elses_page_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = tcgkit(RACE, "--out", tmp_path)
    assert result.exit_code == 2 and "not from a tcgkit report" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("given", "message"), [({"frist_score": 0.1}, "did you mean 'first_score'"), ({"deck": 5}, "write 0.05")]
)
def test_a_mistaken_tolerance_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        report(overlay(RACE, {"tolerances": given}), 10, **QUICK)


def test_a_ruleset_can_override_a_tolerance():
    rules = overlay(load(RACE, {"first_bonus": 1}), {"tolerances": {"first_score": 0.3, "max_turns": 4}})
    verdicts = {x["topic"]: x["verdict"] for x in report(rules, 400, **QUICK).summary()["findings"]}
    assert (verdicts["seat"], verdicts["length"]) == ("fine", "a problem")


def test_a_game_without_cards_gets_a_report(tmp_path):
    (tmp_path / "rules.yaml").write_text(
        "format: 1\nplayer_state: {pips: 0}\n"
        "turn: [{step: throw, do: 'sides = choose([2, 6]); me.pips += random(range(sides))'}]\n"
        "endings: {ahead: {when: turn > 2, score: me.pips}}\n"
    )
    made = report(tmp_path, 40, out=tmp_path / "report", **QUICK)
    assert made.summary()["games"] == 40 and "card_usage" not in made.tables
    assert "first player" in (tmp_path / "report" / "index.html").read_text("utf-8")
