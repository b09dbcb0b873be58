import random

from tcgkit.jit import Fault
from tcgkit.jit.module import lower_kernel
from tcgkit.jit.program import read_program

NESTED = """
def digits(count):
    if count == 0:
        return 0
    return digits(count - 1) * 10 + pause()
def descend(count):
    S[5] += pause()
    if count:
        descend(count - 1)
def main(a):
    dead = a * 1000
    S[6] = dead
    return a + digits(3)
def keep(a):
    pause()
    return a
def quit():
    keep(1)
    halt()
def peek(a):
    return 100 // a
def update(a):
    S[a] += pause()
"""
EXPORTS = ["main", "descend", "keep", "quit", "peek", "update"]


def test_copies_of_a_paused_state_go_their_own_ways(machine):
    game = machine(NESTED, EXPORTS)
    assert [game.call("main", 4000), game.call("resume", 1)] == [0, 0]
    copy = game.copy()
    assert [game.call("resume", 2), game.call("resume", 3)] == [0, 4123]
    assert [copy.call("resume", 8), copy.call("resume", 9)] == [0, 4189]
    assert game.frame_cells == copy.frame_cells == 0


def test_a_long_function_has_one_body_for_its_calls_and_its_resuming(machine):
    steps = "\n".join(f"    total = (total * 3 + b + S[{5 + step % 4}]) % 1009" for step in range(30))
    source = f"""
def long(a, b, c):
    total = a + pause()
    if c:
        total += long(b, total, c - 1)
{steps}
    S[5] = total
    return total + pause()
def main(a):
    return long(a, 7, a)
"""
    assert "body.long" in lower_kernel(read_program(machine(source).source, ["main"]))
    for depth, fault in (0, 0), (3, 0), (199, 0), (200, Fault.DEPTH):
        native, python = machine(source), machine(source)
        result = native.call("main", depth)
        while native.frame_cells:
            result = native.call("resume", 11)
        assert (result, native.fault) == (python.reference(lambda: 11).call("main", depth), fault)
        assert native.visible() == python.visible()


def test_frames_hold_only_what_is_live(machine):
    game = machine(NESTED, EXPORTS)
    game.call("main", 1)
    assert game.frame_cells == 2 + 1 + 1 + 2  # `a`, nothing in two calls of `digits`, and the left operand.


def test_an_export_that_cannot_pause_leaves_the_frames_alone(machine):
    game = machine(NESTED, EXPORTS)
    game.call("keep", 42)
    assert [game.call("peek", 5), game.call("peek", 0), game.fault] == [20, 0, Fault.DIVISION]
    assert game.call("resume") == 42


def test_halt_empties_the_stack_and_resume_then_does_nothing(machine):
    game = machine(NESTED, EXPORTS)
    game.call("quit")
    game.call("resume")
    assert (game.frame_cells, game.fault) == (0, 0)
    before = game.S[:]
    assert game.call("resume", 5) == 0
    assert before == game.S


def test_a_live_local_must_fit_a_cell(machine):
    game = machine(NESTED, EXPORTS)
    game.call("keep", 2**31)
    assert (game.frame_cells, game.fault) == (0, Fault.OVERFLOW)


def test_frames_may_fill_their_region_but_not_overflow_it(machine):
    for size, outcome in (26, (6, 0)), (25, (0, Fault.DEPTH)):
        game = machine(NESTED, ["main"], size)
        game.call("main", 1)
        assert (game.frame_cells, game.fault) == outcome


def test_depth_is_counted_across_pauses(machine):
    native, python = machine(NESTED, EXPORTS), machine(NESTED, EXPORTS)
    native.call("descend", 500)
    while native.frame_cells:
        native.call("resume", 1)
    python.reference(lambda: 1).call("descend", 500)
    assert (native.S[5], native.fault) == (200, Fault.DEPTH)
    assert native.visible() == python.visible()


def test_a_bad_frame_top_or_resume_point_is_a_fault(machine):
    for cell, value in (0, -1), (0, 19), (0, 2001), (0, 2**31 - 1), (21, -1), (21, 5000):
        game = machine(NESTED, EXPORTS)
        game.call("keep", 1)
        game.S[cell] = value
        assert (game.call("resume"), game.frame_cells, game.fault) == (0, 0, Fault.DEPTH)


def test_an_index_restored_from_a_frame_is_checked_again(machine):
    game = machine(NESTED, EXPORTS)
    game.call("update", 7)
    game.S[game.S.index(7)] = 2**30
    game.call("resume", 1)
    assert game.fault == Fault.INDEX


def test_scrambled_frames_never_leave_the_region(machine):
    rng = random.Random(0)
    for _ in range(500):
        game = machine(NESTED, EXPORTS)
        game.call("main", 1)
        for _ in range(3):
            game.S[rng.randrange(20, 26)] = rng.choice([rng.randrange(9), rng.randrange(-(2**31), 2**31)])
        game.call("resume", 1)
        assert 0 <= game.frame_cells <= 1980
