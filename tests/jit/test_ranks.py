import random
from array import array

import pytest

SOURCE = "def main(to, start, count):\n    rank_records(to, start, count)"


@pytest.mark.parametrize("optimised", [True, False])
@pytest.mark.parametrize("count", [1, 2, 31, 32, 33, 64, 100])
def test_a_rank_is_the_number_of_smaller_cells(machine, count, optimised):
    chance = random.Random(count)
    cells = [chance.choice([-(2**31), 2**31 - 1, *range(-20, 20)]) for _ in range(128)]
    native, python = (machine(SOURCE, optimised=optimised) for _ in range(2))
    native.R, python.R = (array("i", [257, *cells, *[-1] * 128]) for _ in range(2))
    native.call("main", 129, 1, count)
    python.reference().call("main", 129, 1, count)
    assert list(native.R[129:][:count]) == [sum(x < own for x in cells[:count]) for own in cells[:count]]
    assert (native.fault, native.R) == (0, python.R)


@pytest.mark.parametrize(("to", "start"), [(0, 40), (49, 1), (1, 49), (40, -1)])
def test_whole_blocks_must_lie_inside_the_records(machine, to, start):
    native, python = machine(SOURCE), machine(SOURCE)
    native.R, python.R = (array("i", [80] * 80) for _ in range(2))
    native.call("main", to, start, 3)
    python.reference().call("main", to, start, 3)
    assert native.fault == python.fault == 1
    assert native.R == python.R == array("i", [80] * 80)
