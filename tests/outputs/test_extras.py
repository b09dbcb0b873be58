import shlex
import sys
import tomllib
from pathlib import Path

import pytest

import tcgkit
from tcgkit.outputs.extras import LIBRARIES

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
USES = {
    "table": ("uvicorn", lambda: tcgkit.serve("kuhn", browser=False, wait=False)),
    "dask": ("distributed", lambda: tcgkit.simulate("kuhn", 2, bots="random", scheduler="nowhere")),
    "pettingzoo": ("pettingzoo", lambda: tcgkit.env("kuhn")),
}


@pytest.mark.parametrize("extra", USES)
def test_a_missing_extra_gives_the_command_that_installs_it_for_this_python(extra, monkeypatch):
    library, use = USES[extra]
    monkeypatch.delitem(sys.modules, "tcgkit.environment.aec", raising=False)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(tcgkit.InputError, match=f"extra `{extra}`") as caught:
        use()
    words = shlex.split(str(caught.value).splitlines()[-1])
    assert Path(words[0]) == Path(sys.executable) and words[1:] == ["-m", "pip", "install", *LIBRARIES[extra]]


def test_the_libraries_are_those_of_the_package():
    assert LIBRARIES.items() <= PROJECT["optional-dependencies"].items()
