"""The set-up behind the README's commands. Only pip's installing is left out."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "tasks.py"


@pytest.fixture
def tasks(tmp_path):
    (tmp_path / "tasks.py").write_bytes(SCRIPT.read_bytes())
    (tmp_path / "pyproject.toml").write_text("first")
    spec = importlib.util.spec_from_file_location("tasks", tmp_path / "tasks.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_an_old_python_is_told_at_once_and_leaves_nothing(tasks, monkeypatch):
    ast.parse(SCRIPT.read_text("utf-8"), feature_version=(3, 7))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs 3\.11 or later"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        tasks.main(["report"])
    assert not tasks.VENV.exists()


def test_a_broken_venv_is_made_anew_and_installed_until_that_has_worked(tasks, monkeypatch):
    Path(tasks.PYTHON).parent.mkdir(parents=True)
    Path(tasks.PYTHON).write_text("the Python that made this is gone")
    real, installs = tasks.run, []

    def run(*command):
        if "install" not in command:
            return real(*command)
        installs.append(command[-1])
        if len(installs) == 1:
            raise SystemExit(1)

    monkeypatch.setattr(tasks, "run", run)
    monkeypatch.setitem(tasks.A_MODULE_OF, "dev", "os")
    with pytest.raises(SystemExit):
        tasks.set_up("dev")
    prefix = subprocess.check_output([tasks.PYTHON, "-c", "import sys; print(sys.prefix)"], text=True)
    assert tasks.VENV.samefile(prefix.strip())
    for pyproject, count in ("first", 2), ("first", 2), ("second", 3):
        (tasks.ROOT / "pyproject.toml").write_text(pyproject)
        tasks.set_up("dev")
        assert installs == [".[dev]"] * count
