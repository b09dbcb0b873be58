"""What holds for the code as a whole: where documented names live, and how modules and classes relate."""

import ast
import graphlib
import pkgutil
import re
from collections import defaultdict
from pathlib import Path

import grimp
import pytest

import tcgkit

ROOT = Path(__file__).parents[1]
# The docs of 0.1.0 showed these, so programs depend on them.
RELEASED = {
    "tcgkit": "Game InputError Ruleset State load make_bot open_run simulate"
    " compare decks report rulings sweep tune",
    "tcgkit.bots": "bot_from_bytes make_bot",
    "tcgkit.engine": "Game",
    "tcgkit.jit": "Reference compile_kernel",
    "tcgkit.ruleset": "locate",
    "tcgkit.runner": "simulate",
    "tcgkit.runner.playtest": "Playtest",
}


def documented():
    found = {(place, name) for place, names in RELEASED.items() for name in names.split()}
    for page in ROOT / "README.md", *ROOT.glob("docs/*.md"):
        text = page.read_text("utf-8")
        for place, names in re.findall(r"from (tcgkit[\w.]*) import ([\w, ]+)", text):
            found |= {(place, name) for name in re.findall(r"\w+", names)}
        found |= set(re.findall(r"\b(tcgkit(?:\.\w+)*)\.(\w+)", text))
    return sorted(found)


@pytest.mark.parametrize(("place", "name"), documented())
def test_a_documented_name_lives_where_it_is_said_to(place, name):
    thing = pkgutil.resolve_name(f"{place}.{name}")
    home = getattr(thing, "__module__", place)
    assert f"{home}.".startswith(f"{place}.")


def test_imports_make_no_circle_but_through_the_grammar():
    graph = grimp.build_graph("tcgkit", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    del imports["tcgkit"]  # It names its verbs for type checkers, and imports each when it is first used.
    del imports["tcgkit.compiler.grammar"]  # The one way back into the recursive grammar.
    graphlib.TopologicalSorter(imports).prepare()


def test_no_class_name_is_used_twice():
    homes = defaultdict(list)
    for path in Path(tcgkit.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/benchmarks/*.py")), ids=lambda path: path.name)
def test_a_benchmark_imports_only_what_there_is(path):
    nodes = (x for x in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(x, ast.ImportFrom))
    for node in (x for x in nodes if x.module.startswith("tcgkit")):
        assert all(pkgutil.resolve_name(f"{node.module}.{each.name}") is not None for each in node.names)
