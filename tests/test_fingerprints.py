import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tcgkit
from tcgkit.fingerprints import _used, bare, code_of

MODULES = {
    "top": "from tcgkit.toy import (\n    numbers,\n    other,\n)\nfrom tcgkit.toy.helper import double\n\n"
    "def root():\n    return double(numbers.USED)\n\ndef unrelated():\n    return other.third()\n",
    "numbers": "USED = 1\nUNUSED = 2\n",
    "helper": 'def double(x):\n    """Twice."""\n    return 2 * x  # by multiplying\n',
    "other": "def third():\n    return 3\n",
    "apart": "ALONE = 4\n",
}


@pytest.fixture
def fingerprints(tmp_path):
    """Those of a module and of a function, in a small package after an edit."""
    (toy := tmp_path / "tcgkit" / "toy").mkdir(parents=True)
    shutil.copy(Path(tcgkit.__file__).with_name("fingerprints.py"), toy.parent)
    for folder in toy, toy.parent:
        (folder / "__init__.py").touch()
    program = (
        "from tcgkit.fingerprints import code_fingerprint as f; from tcgkit.toy import top;"
        "print(f('tcgkit.toy.top'), f(top.root), f('tcgkit.toy'))"
    )

    def after(old="", new=""):
        for name, text in MODULES.items():
            (toy / f"{name}.py").write_bytes(text.replace(old, new).encode())
        return subprocess.check_output([sys.executable, "-SBc", program], cwd=tmp_path).split()

    return after


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("\n", "\r\n", [False, False, False]),
        ("\n", "  # a comment\n\n", [False, False, False]),
        ("Twice.", "Two times,\n    in two lines.", [False, False, False]),
        ("2 * x", "3 * x", [True, True, True]),
        ("USED = 1", "USED = 5", [True, True, True]),
        ("UNUSED = 2", "UNUSED = 5", [True, False, True]),
        ("return 3", "return 5", [True, False, True]),
        ("ALONE = 4", "ALONE = 5", [False, False, True]),
    ],
)
def test_a_fingerprint_changes_with_just_the_code_that_it_depends_on(fingerprints, old, new, changed):
    assert [x != y for x, y in zip(fingerprints(), fingerprints(old, new), strict=True)] == changed


@pytest.mark.parametrize(
    "code", ['x = "# one"', "x = '\\'# one'", 'f(\n    """one"""\n)', 'x = """\n# one\n"""']
)
def test_text_is_no_comment(code):
    assert bare(code) != bare(code.replace("one", "two"))


def test_no_name_or_number_of_the_package_is_lost():
    for path in Path(tcgkit.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        kept = bare(source).split("\n")
        statements = [
            x for x in ast.walk(ast.parse(source)) if isinstance(x, ast.Return | ast.Assign | ast.If)
        ]
        lines = source.split("\n")
        wanted = {lines[each.lineno - 1] for each in statements}
        assert {line for line in wanted if "#" not in line and '"""' not in line} <= set(kept), path


def test_the_folder_that_tcgkit_is_installed_in_does_not_count():
    texts = _used("", (code_of,), {})
    assert not [text for text in texts if Path(tcgkit.__file__).parent.as_posix() in text]
