"""The worked position of the page on secrecy."""

import re
from pathlib import Path

from tcgkit.compiler.secrecy import books

PAGE = (Path(__file__).parents[2] / "docs" / "secrecy.md").read_text(encoding="utf-8")


def test_the_position_holds(tmp_path, monkeypatch):
    (rules,), (program,) = (re.findall(rf"^```{x}\n(.*?)^```", PAGE, re.M | re.S) for x in ("yaml", "python"))
    (tmp_path / "schemes").mkdir()
    (tmp_path / "schemes/rules.yaml").write_text(rules)
    monkeypatch.chdir(tmp_path)
    exec(program, {})


def test_the_limits_are_those_of_the_code():
    assert f"more than {books.SPARE_CLUES} notes" in PAGE
    assert f"more than {books.MASK_ROOM} different tests" in PAGE
