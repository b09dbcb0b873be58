import runpy
from pathlib import Path

from tcgkit.compiler.builtins import FUNCTIONS

GENERATOR = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_reference.py"))


def test_the_reference_is_current():
    written = GENERATOR["TARGET"].read_text(encoding="utf-8")
    assert written == GENERATOR["reference"](), "run `python docs/make_reference.py`"


def test_every_function_is_explained():
    assert [name for name, function in FUNCTIONS.items() if not function.about] == []
