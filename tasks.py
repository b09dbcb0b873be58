"""The project's commands, on any system: `python tasks.py report`, `test`, or another of `TASKS`.

Each first makes `.venv` and installs what it needs there. This file must parse on Pythons that are too old
for tcgkit, so that it can say so.
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

OLDEST, NEWEST_ON_INTEL_MACS = (3, 11), (3, 13)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

REPORT = "-m tcgkit report ninja-slayer ninja-soul monster-rows"
# Each task's extra, and the arguments of Python for each of its steps.
TASKS = {
    "report": ("", [f"{REPORT} --games 10000 --out out/report"]),
    "reports": ("", [f"{REPORT} --out reports"]),
    "test": ("dev", ["-m pytest -n auto --dist loadfile"]),
    "lint": ("dev", ["-m ruff check .", "-m ruff format --check .", "-m mypy", "lint-imports"]),
    "golden": ("dev", ["-m pytest tests/rulesets/test_golden.py"]),
    "benchmarks": (
        "benchmarks",
        [f"tests/benchmarks/{name}.py" for name in ("speed", "files", "growth", "cluster")]
        + ["-m tests.benchmarks.table"],
    ),
}
A_MODULE_OF = {"": "tcgkit", "dev": "pytest", "benchmarks": "pyspiel"}


def main(arguments: "list[str]") -> None:
    refuse_this_python()
    if len(arguments) != 1 or arguments[0] not in TASKS:
        sys.exit(f"Name one task: {', '.join(TASKS)}.")
    extra, steps = TASKS[arguments[0]]
    set_up(extra)
    if arguments == ["golden"]:
        os.environ["REWRITE_GOLDEN"] = "1"
    if extra == "dev":
        os.environ["PYTHONUTF8"] = "1"  # The tests read their files without naming an encoding.
    for step in steps:
        run(*([PYTHON, *step.split()] if step != "lint-imports" else [str(Path(PYTHON).with_name(step))]))


def refuse_this_python() -> None:
    has = f"This is Python {platform.python_version()}"
    how = "Get one from python.org, and run this with it, as in `python3.13 tasks.py` or `py -3.13 tasks.py`."
    if sys.version_info[:2] < OLDEST:
        sys.exit("{}, and tcgkit needs {}.{} or later. {}".format(has, *OLDEST, how))
    if (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info[
        :2
    ] > NEWEST_ON_INTEL_MACS:
        sys.exit("{}, and on Intel Macs Numba stops at {}.{}. {}".format(has, *NEWEST_ON_INTEL_MACS, how))


def set_up(extra: str) -> None:
    """Make `.venv` anew if it is broken or too old, and install unless this checkout is installed in it."""
    if not succeeds("-c", f"import sys, pip; sys.exit(sys.version_info < {OLDEST})"):
        print("Making .venv ...", file=sys.stderr, flush=True)
        if VENV.is_symlink() or VENV.is_file():
            VENV.unlink()
        run(sys.executable, "-m", "venv", "--clear", str(VENV))
    stamp = VENV / f".installed-{extra}"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    is_current = stamp.exists() and stamp.read_text() == wanted
    # `-I` leaves the checkout off the path, so that only an installed tcgkit is found.
    if not (
        is_current and succeeds("-Ic", f"import {A_MODULE_OF[extra]}") and succeeds("-m", "pip", "check")
    ):
        print("Installing tcgkit and its libraries in .venv ...", file=sys.stderr, flush=True)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
        stamp.write_text(wanted)


def succeeds(*arguments: str) -> bool:
    try:
        quiet = subprocess.DEVNULL
        return not subprocess.call([PYTHON, *arguments], cwd=ROOT, stdout=quiet, stderr=quiet)
    except OSError:
        return False


def run(*command: str) -> None:
    status = subprocess.call(command, cwd=ROOT)
    if status:
        sys.exit(status)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
