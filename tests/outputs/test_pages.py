from pathlib import Path

import pytest

from tcgkit import InputError
from tcgkit.outputs import page_path, write_page

PAGE = '<!doctype html><meta name="generator" content="tcgkit 0.1.0">'


def names():
    return [each.name for each in Path().iterdir()]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_page_replaces_an_earlier_page_or_an_empty_file_and_leaves_nothing_else():
    Path("a.html").touch()
    for text in PAGE + "first", PAGE + "한글":
        assert write_page("a.html", text).read_text("utf-8") == text
    assert names() == ["a.html"]


@pytest.mark.parametrize(("mine", "out"), [("a.html", "a.html"), ("index.html", "."), ("notes", "notes")])
def test_a_page_replaces_nothing_else(mine, out):
    Path(mine).write_text("mine")
    with pytest.raises(InputError, match=mine):
        write_page(out, PAGE)
    assert names() == [mine] and Path(mine).read_text() == "mine"


def test_the_page_of_a_report_is_not_replaced_by_itself():
    Path("index.html").write_text(PAGE)
    Path("summary.json").write_text('{"tcgkit": "report"}')
    with pytest.raises(InputError, match="page of a report"):
        page_path(".")


@pytest.mark.parametrize("name", ["index.html", "cards.html"])
@pytest.mark.parametrize("out", ["cards.pdf", "cards.PDF", "table.csv", "rules.yaml", "a.pdf/index.html"])
def test_a_name_that_promises_another_format_is_refused(out, name):
    with pytest.raises(InputError, match=r"not a \.(pdf|PDF|csv|yaml) file"):
        write_page(out, PAGE, name)
    assert names() == []


def test_where_a_page_goes(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert page_path("v1.2") == Path("v1.2/index.html")
    assert page_path(".", "rules.html") == Path("rules.html")
    assert page_path("new/mine.HTM", "rules.html") == Path("new/mine.HTM")
    assert write_page("~/a.html", PAGE) == tmp_path / "home" / "a.html"
    assert names() == ["home"]
