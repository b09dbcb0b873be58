"""How a game stops, and the guards that keep a ruleset from hanging or overflowing."""

from tcgkit.compiler.runtime.cells import (
    BAD_NUMBER,
    CAPPED,
    DECIDER,
    ENDING,
    FAILED,
    FAILED_AT,
    IN_PLAY,
    LARGEST,
    LOGGING,
    NESTING,
    NESTING_LIMIT,
    NOTHING,
    OPTION_COUNT,
    SITE,
    STATUS,
    STEPS,
    STEPWISE,
    TOO_DEEP,
    TOO_MANY_STEPS,
    TOO_MUCH_WORK,
    WORK,
    WORK_LIMIT,
    ZERO_DIVISOR,
)
from tcgkit.compiler.runtime.layout import DIRECT, HAS_REHEARSALS, REHEARSING, STEP_LIMIT
from tcgkit.compiler.runtime.machine import R, S, fault, inline

CAPS = 100  # added to the reason for a cap, to tell it from a failure on the way out


def begin_rehearsal() -> None:
    """What is only tried is neither logged nor stopped at."""
    R[REHEARSING] = 1 + 2 * R[LOGGING] + 4 * R[STEPWISE]
    R[LOGGING] = 0
    R[STEPWISE] = 0


def end_rehearsal() -> None:
    R[LOGGING] = R[REHEARSING] >> 1 & 1
    R[STEPWISE] = R[REHEARSING] >> 2
    R[REHEARSING] = 0


def stop(status: int, ending: int) -> None:
    S[STATUS] = status
    S[ENDING] = ending
    S[FAILED_AT] = R[SITE] if status == FAILED or (status == CAPPED and ending >= TOO_MUCH_WORK) else 0
    S[DECIDER] = NOTHING
    S[OPTION_COUNT] = 0
    R[IN_PLAY] = 0
    if is_rehearsing():
        end_rehearsal()


def on_fault(code: int) -> None:
    if code > CAPS:
        stop(CAPPED, code - CAPS)
    else:
        stop(FAILED, code)


@inline
def fail(code: int) -> None:
    fault(code)


@inline
def cap(reason: int) -> None:
    fault(CAPS + reason)


@inline
def is_rehearsing() -> int:
    """Whether a payment is only being tried, on a state that will be put back."""
    return HAS_REHEARSALS and R[REHEARSING]


def is_stepwise() -> int:
    return not DIRECT and R[STEPWISE]


@inline
def tick() -> None:
    S[STEPS] += 1
    if S[STEPS] > STEP_LIMIT:
        cap(TOO_MANY_STEPS)


@inline
def work(amount: int, site: int) -> None:
    """Charge a loop or a call to the budget between two decisions."""
    total = R[WORK] + max(amount, 1)
    if total > WORK_LIMIT:
        R[SITE] = site
        cap(TOO_MUCH_WORK)
    R[WORK] = total


@inline
def descend() -> None:
    """Abilities can reach one another in a circle, which no check at load can see."""
    S[NESTING] += 1
    if S[NESTING] > NESTING_LIMIT:
        cap(TOO_DEEP)


def ascend() -> None:
    S[NESTING] -= 1


@inline
def fit(value: int, site: int) -> int:
    if value > LARGEST or value < -LARGEST:
        R[SITE] = site
        fail(BAD_NUMBER)
    return value


@inline
def divisor(value: int, site: int) -> int:
    if value == 0:
        R[SITE] = site
        fail(ZERO_DIVISOR)
    return value
