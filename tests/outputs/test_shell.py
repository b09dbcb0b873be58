import subprocess
import sys

import pytest

from tcgkit.outputs import command_line

WORDS = [
    "my game",
    "cards.King's Guard.cost=2",
    'say "hi"',
    "$5 `x`",
    "a&b|c>d",
    "50% or 60%",
    "C:\\my games\\",
    "",
    "불",
]


def test_this_machines_shell_gives_the_words_back():
    program = "import os, sys; print(ascii([os.environ['SOME'], *sys.argv[1:]]))"
    line = command_line([sys.executable, "-c", program, *WORDS], "SOME=1")
    assert subprocess.check_output(line, shell=True, text=True).strip() == ascii(["1", *WORDS])


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_an_ordinary_command_is_the_same_on_every_machine(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    words = ["tcgkit", "compare", "my game", "--try", "cards.King's Guard.cost=2", "--decks", "a,b"]
    assert command_line(words) == 'tcgkit compare "my game" --try "cards.King\'s Guard.cost=2" --decks a,b'


def test_words_for_cmd_exe(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    line = command_line(["C:\\my games\\", 'a "b"', "%PATH%", ""], "SOME=1")
    assert line == 'set "SOME=1" && "C:\\my games\\\\" "a ""b""" ^%"PATH%" ""'
