import itertools
import traceback

import pytest

from tcgkit.jit import Fault, KernelError, compile_kernel

LOWEST, HIGHEST = -(2**63), 2**63 - 1


def dispatcher(statements):
    cases = "".join(f"        case {number}:\n            {each}\n" for number, each in enumerate(statements))
    return f"def main(which, a, b):\n    match which:\n{cases}"


def test_division_rounds_down_to_the_ends_of_the_range(machine):
    divisors = [1, 2, 3, 8, 1000, HIGHEST, -1, -2, -7, LOWEST]
    forms = ["a // b", "a % b", *(f"a {op} {divisor}" for op in ("//", "%") for divisor in divisors)]
    game = machine(dispatcher(f"return {form}" for form in forms))
    for which, a, b in itertools.product(range(len(forms)), [0, 7, -7, -8, -999, LOWEST, HIGHEST], divisors):
        wrapped = (eval(forms[which]) - LOWEST) % 2**64 + LOWEST
        assert game.call("main", which, a, b) == wrapped, (forms[which], a, b)


OUTCOMES = [
    ("return S[a]", 1999, 0),
    ("return S[a]", 2000, Fault.INDEX),
    ("return S[a]", -1, Fault.INDEX),
    ("return S[2000]", 0, Fault.INDEX),
    ("return T[a]", 7, 0),
    ("return T[a]", 8, Fault.INDEX),
    ("return R[a]", 0, 0),
    ("return R[a]", 2**32, Fault.INDEX),
    ("return K[a]", 1, 0),
    ("return K[a]", 2, Fault.INDEX),
    ("return K[-1]", 0, Fault.INDEX),
    ("return EMPTY[a]", 0, Fault.INDEX),
    ("R[a] = 99", 0, Fault.INDEX),
    ("R[0] += 1", 0, Fault.INDEX),
    ("S[5] = a", -(2**31), 0),
    ("S[5] = a", 2**31, Fault.OVERFLOW),
    ("S[5] = 1 << 31", 0, Fault.OVERFLOW),
    ("S[-1] = a", 2**31, Fault.INDEX),
    ("return 1 // a", 0, Fault.DIVISION),
    ("return 1 % 0", 0, Fault.DIVISION),
    ("return -5 >> a", 64, 0),
    ("return 5 >> a", -1, Fault.OVERFLOW),
    ("return 5 << a", -1, Fault.OVERFLOW),
    ("fill(5, a, 3)", 1995, 0),
    ("fill(5, a, 3)", 1996, Fault.INDEX),
    ("fill(5, a, 3)", HIGHEST, Fault.INDEX),
    ("fill(-5, a, 3)", -1, 0),
    ("fill(5, 2, a)", 2**31, Fault.OVERFLOW),
    ("fill_records(a, 7, -1)", 1, 0),
    ("fill_records(a, 7, -1)", 0, Fault.INDEX),
    ("fill_records(a, 7, -1)", 2, Fault.INDEX),
    ("S[6] = 9; save(a, 5, 7)", 1, 0),
    ("save(a, 5, 7)", 0, Fault.INDEX),
    ("save(a, 5, 7)", 2, Fault.INDEX),
    ("save(1, a, 2)", 1999, Fault.INDEX),
    ("save(1, a, 2)", -1, Fault.INDEX),
    ("save(1, 5, a)", HIGHEST, Fault.INDEX),
    ("save(-9, -9, a)", 0, 0),
    ("restore(a, 0, 8)", 1992, 0),
    ("restore(a, 0, 8)", 1993, Fault.INDEX),
    ("restore(a, 0, 8)", -1, Fault.INDEX),
    ("restore(5, a, 8)", 1, Fault.INDEX),
    ("rank_records(1, 1, a)", 0, 0),
    ("rank_records(1, 1, a)", 1, Fault.INDEX),
    ("rank_records(1, 1, a)", HIGHEST, Fault.INDEX),
    ("return even(a)", 199, 0),
    ("return even(a)", 200, Fault.DEPTH),
    ("return even(a)", -1, Fault.DEPTH),
    ("S[5] = halt() + 1", 0, 0),
    ("return a", LOWEST, 0),
]
HELPERS = """
K = (1, 1 << 40)
EMPTY = ()
def even(n):
    return n == 0 or odd(n - 1)
def odd(n):
    return n != 0 and even(n - 1)
"""


@pytest.mark.parametrize("which", range(len(OUTCOMES)), ids=[f"{form}, {a}" for form, a, _ in OUTCOMES])
def test_faults_at_the_boundaries(machine, which):
    source = HELPERS + dispatcher(form for form, _, _ in OUTCOMES)
    _, argument, fault = OUTCOMES[which]
    native, python = machine(source), machine(source)
    assert native.call("main", which, argument) == python.reference().call("main", which, argument)
    assert native.fault == fault
    assert (native.S, native.R) == (python.S, python.R)


def test_a_left_shift_past_63_faults(machine):
    game = machine("def main(a):\n    return 1 << a")
    assert (game.call("main", 64), game.fault) == (0, Fault.OVERFLOW)


def test_code_that_constants_rule_out_is_never_checked(machine):
    game = machine("""
'''A docstring.'''
OFF: bool = False
SIZES = (OFF, 2 * 3 + 1)
def unused():
    return [1.5]
def main(a: NotDefined) -> int:
    '''Another.'''
    if OFF:
        missing()
    elif a and OFF:
        missing()
    while SIZES[0]:
        missing()
    for i in range(OFF):
        missing()
    match SIZES[1]:
        case 1:
            missing()
        case 7:
            a += missing() if OFF else SIZES[1]
    if not OFF:
        return OFF and missing() or a
    return pause() + missing()
""")
    assert game.call("main", 2) == game.reference().call("main", 2) == 9
    assert game.S[0] == 0  # Were `main` taken to pause, it would have set FRAME_TOP.


def test_a_local_hides_a_constant(machine):
    assert machine("N = 5\ndef main(N):\n    return N + 1").call("main", 1) == 2


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("return 1.5", "not kernel code"),
        ("return a / 2", "not kernel code"),
        ("return a in (1, 2)", "not kernel code"),
        ("return S[1:2]", "not kernel code"),
        ("import os", "not kernel code"),
        ("for i in S: pass", "not kernel code"),
        ("for i in range(0, 9, a): pass", "step"),
        ("a, b = a", "can be assigned"),
        ("T[1] = 2", "can be assigned"),
        ("return b", "`b` is not a local"),
        ("return Q[0]", "`Q` is not S"),
        ("return missing()", "`missing` is not a function"),
        ("return min(1, 2, 3)", "takes 2"),
        ("return main()", "takes 1"),
        ("return 1 << 70", "64 bits"),
        ("break", "outside a loop"),
        ("return (", "never closed"),
    ],
)
def test_what_is_not_kernel_code_is_refused_with_its_line(statement, message):
    with pytest.raises(KernelError, match=message) as caught:
        compile_kernel(f"STATE_SIZE = 9\ndef main(a):\n    {statement}", ["main"])
    assert caught.value.line == 3


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def main(): pass", "STATE_SIZE"),
        ("STATE_SIZE = 9", "export `main`"),
        ("STATE_SIZE = LATER", "constant"),
        ("STATE_SIZE = 9\nSTATE_SIZE = 8", "already defined"),
        ("STATE_SIZE = 9\ndef main(): pause()", "FRAME_TOP"),
        ("STATE_SIZE = 9\ndef main(a, b, c, d, e): pass", "at most 4"),
        ("STATE_SIZE = 9\ndef main(a=1): pass", "positional"),
        ("STATE_SIZE = 9\ndef main(): pass\ndef on_fault(): pass", "one argument"),
    ],
)
def test_a_malformed_module_is_refused(source, message):
    with pytest.raises(KernelError, match=message):
        compile_kernel(source, ["main"])


def test_the_reference_keeps_a_traceback_that_shows_the_source(machine):
    game = machine("def main(a):\n    return 10 // a")
    reference = game.reference(strict=False)
    assert (reference.call("main", 0), game.fault) == (0, Fault.DIVISION)
    assert "return 10 // a" in "".join(traceback.format_exception(reference.error))


def test_an_error_in_the_answer_is_not_taken_for_a_fault(machine):
    game = machine("def main():\n    return pause()")
    with pytest.raises(IndexError, match="empty list"):
        game.reference([].pop).call("main")
    assert game.fault == 0
