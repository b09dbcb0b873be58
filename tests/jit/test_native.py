import os
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest

from tcgkit import cache
from tcgkit.jit import HEADROOM, KernelError, compile_kernel, native

SOURCE = """
STATE_SIZE = 1
K = (5, 6, 7)
def main(a):
    return K[a] * 2
def other():
    return 1
"""


@pytest.fixture(autouse=True)
def empty_memo(monkeypatch):
    monkeypatch.setattr(native, "_loaded", {})


def load(source=SOURCE, exports=("main",)):
    """Whether a new process would compile, and what `main(2)` gives."""
    native._loaded.clear()
    calls = []
    kernel = compile_kernel(source, exports, on_compile=lambda: calls.append(1))
    assert len(calls) == kernel.compiled
    state = array("i", [0])
    return kernel.compiled, kernel.function("main")(state.buffer_info()[0], 0, 0, 2, 0, 0, 0)


def test_a_hit_reads_no_source(monkeypatch):
    assert load() == (True, 14)
    monkeypatch.setattr(native, "lower_kernel", None)
    assert load() == (False, 14)


def test_another_source_or_export_list_compiles():
    load()
    assert load(SOURCE.replace("* 2", "* 3")) == (True, 21)
    assert load(exports=["main", "other"]) == (True, 14)
    assert load(exports=["resume", "other", "main"]) == (False, 14)


def test_a_setting_takes_the_place_of_a_constant_and_of_the_code_that_it_rules_out():
    source = "STATE_SIZE = 1\nON = 1\ndef is_on():\n    return ON and S[0]\n"
    source += "def main():\n    return missing() if is_on() else 5"
    assert compile_kernel(source, ["main"], {"ON": 0}).function("main")(0, 0, 0, 0, 0, 0, 0) == 5
    with pytest.raises(KernelError, match="line 6: `missing` is not a function"):
        compile_kernel(source, ["main"])


def test_a_direct_kernel_runs_only_on_arrays_that_lie_side_by_side():
    main = compile_kernel(f"{SOURCE}DIRECT = 1", ["main"]).function("main")
    block = array("i", [0] * (HEADROOM + 3))
    state = block.buffer_info()[0] + 4 * HEADROOM
    assert [main(state, 0, state + gap, 2, 0, 0, 0) for gap in (4, 8)] == [14, 0]


def test_code_from_another_toolchain_or_processor_is_not_used(monkeypatch):
    load()
    monkeypatch.setattr(native, "_toolchain", lambda: "another version")
    assert load() == (True, 14)
    triple = native._host()[0]
    monkeypatch.setattr(native, "_host", lambda: (triple, "", ""))
    assert load() == (True, 14)


def test_a_truncated_object_is_compiled_again():
    load()
    cache._open(cache.cache_dir(native.CACHE_KIND))._sql("UPDATE Cache SET value = substr(value, 1, 300)")
    assert [load(), load()] == [(True, 14), (False, 14)]


def test_an_unusable_cache_only_costs_time():
    cache.cache_dir(native.CACHE_KIND).write_text("a file in the way")
    assert [load(), load()] == [(True, 14), (True, 14)]


def test_threads_compile_once_between_them():
    with ThreadPoolExecutor(4) as pool:
        kernels = list(pool.map(lambda _: compile_kernel(SOURCE, ["main"]), range(8)))
    assert sum(kernel.compiled for kernel in kernels) == 1
    assert len({kernel.address("main") for kernel in kernels}) == 1


def test_two_processes_share_the_cache():
    script = f"from tcgkit.jit import compile_kernel; compile_kernel({SOURCE!r}, ['main'])"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    processes = [subprocess.Popen([sys.executable, "-c", script], env=environment) for _ in range(2)]
    assert [process.wait(60) for process in processes] == [0, 0]
    assert load() == (False, 14)


def test_an_unknown_export_is_named():
    with pytest.raises(KeyError, match="`other` is not exported"):
        compile_kernel(SOURCE, ["main"]).address("other")
