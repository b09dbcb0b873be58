"""The package as a user gets it."""

import itertools
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import grimp

import tcgkit
from tcgkit.ruleset import bundled

ROOT = Path(__file__).parent.parent


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert run("-c", "import tcgkit; print(tcgkit.__file__)").startswith(str(tmp_path))
    listed = run("-m", "tcgkit", "list")
    assert all(name in listed for name in bundled())
    run("-m", "tcgkit", "new", "mine")
    run("-m", "tcgkit", "rules", "mine", "--out", "rules.html")
    assert "<html" in (tmp_path / "rules.html").read_text(encoding="utf-8")


def test_every_public_name_exists():
    assert all(getattr(tcgkit, name) for name in tcgkit.__all__)


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_users = (extra for name, extra in project["optional-dependencies"].items() if name != "dev")
    declared = " ".join(itertools.chain(project["dependencies"], *for_users)).replace("-", "_")
    graph = grimp.build_graph("tcgkit", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules} - sys.stdlib_module_names
    assert imported - set(re.findall(r"\w+", declared)) == {"PIL", "IPython"}  # Of pillow and ipykernel.


def test_the_package_names_no_game():
    names = "|".join(name.replace("-", ".?") for name in bundled())
    games = re.compile(f'({names})(?!": "♥)', re.I)  # The suit has a sign to be drawn with.
    files = [path for path in (ROOT / "tcgkit").rglob("*") if path.suffix in (".py", ".html", ".css", ".js")]
    assert [path for path in files if games.search(path.read_text(encoding="utf-8"))] == []
