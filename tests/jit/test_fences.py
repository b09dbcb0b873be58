"""Behind fences, a wrong index is no fault, but it still can't leave its array."""

import itertools
from array import array

import pytest

from tcgkit.jit import Fault, KernelError, compile_kernel

FENCED = "FENCED = 1\nTABLE_SIZE = 8\nRECORD_SIZE = 8\nLENGTH = 3\nCOLUMN: LENGTH = 4\n"
WILD = [-(2**63), -(2**31), -5, -1, 0, 3, 7, 8, 63, 64, 100, 2**16, 2**31, 2**63 - 1]
MARGIN = 300


@pytest.mark.parametrize("cell", ["S[i]", "S[90 + i]", "S[i - 1]", "S[COLUMN + i]", "R[COLUMN + i]", "R[i]"])
def test_no_index_writes_outside_its_array(cell):
    source = f"STATE_SIZE = 100\n{FENCED}K = (1, 2, 3)\ndef main(i):\n    {cell} = 5 + T[i] + K[i]"
    main = compile_kernel(source, ["main"]).function("main")
    sizes = (100, 8, 8)
    arrays = [array("i", [-1000] * MARGIN + [size] + [0] * (size - 1) + [-1000] * MARGIN) for size in sizes]
    for index in WILD:
        main(*(each.buffer_info()[0] + 4 * MARGIN for each in arrays), index, 0, 0, 0)
        for each in arrays:
            assert set(each[:MARGIN]) == set(each[-MARGIN:]) == {-1000}
            assert min(each[MARGIN:-MARGIN]) >= 0  # So nothing was read from the margins either.
    assert any(value >= 5 for each in arrays for value in each[MARGIN + 1 : -MARGIN])


def test_nothing_runs_on_arrays_shorter_than_promised(machine):
    game = machine(FENCED + "def main():\n    S[5] = 1\n    return 7")
    game.R[0] = 7
    assert (game.call("main"), game.S[5]) == (0, 0)
    game.R[0] = 8
    assert (game.call("main"), game.S[5]) == (7, 1)


def test_far_reads_past_the_promised_size_and_is_checked(machine):
    game = machine(FENCED + "def main(i):\n    return far(i)")
    game.T = array("i", [40, *range(101, 140)])
    assert game.call("main", 39) == game.reference().call("main", 39) == 139
    assert (game.call("main", 40), game.fault) == (0, Fault.INDEX)


def test_fences_need_the_sizes(machine):
    with pytest.raises(KernelError, match="TABLE_SIZE"):
        machine("FENCED = 1\ndef main():\n    pass").call("main")


def test_a_kernel_can_fault_with_a_code_of_its_own(machine):
    source = "@inline\ndef give_up(code):\n    fault(code)\n@rare\ndef main():\n    give_up(42)\n    return 1"
    native, interpreted = machine(source), machine(source)
    assert (native.call("main"), native.fault) == (0, 42)
    assert (interpreted.reference().call("main"), interpreted.fault) == (0, 42)


def test_a_bounded_cell_is_wrapped_as_it_is_read_so_it_is_a_safe_index(machine):
    game = machine(FENCED + "LINKS: (LENGTH, LENGTH) = 8\ndef main(i):\n    return S[LINKS + i]")
    game.S[8:11] = array("i", [2, 256 + 2, -1])
    assert [game.call("main", index) for index in range(3)] == [2, 2, 255]


@pytest.mark.parametrize("word", ["and", "or"])
def test_what_lies_behind_a_test_of_the_tables_gives_what_python_would(machine, word):
    chain = f"a {word} T[3] {word} (S[5] + a * b > S[6] * b) {word} b - a"
    source = f"def flat(a, b):\n    return {chain}\ndef main(a, b):\n    if {chain}:\n        S[7] += 1\n"
    game = machine(f"{FENCED}{source}    return flat(a, b) * 2 + (not ({chain}))")
    for gate, a, b in itertools.product((0, 4), (0, 1, 3), (-1, 0, 3)):
        game.T[3], game.S[7] = gate, 0
        assert game.call("main", a, b) == game.reference().call("main", a, b)
        assert game.S[7] in (0, 2)
