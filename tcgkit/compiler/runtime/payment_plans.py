"""The picks of a payment whose costs draw on one another, which are all settled before any is paid.

A plan is a list of (prompt, value). A rehearsal follows it and then takes the picks that `TRIED` says; the
real payment follows it and then asks.
"""

from tcgkit.compiler.runtime.cells import (
    NEXT_PLAYER,
    NEXT_QUESTION,
    NEXT_SOURCE,
    NOTHING,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    PLAN_ROOM,
    TOO_MANY_COST_CHOICES,
)
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import (
    HAS_REHEARSALS,
    NEXT_PICK,
    PLAN_AT,
    PLAN_PROMPTS,
    PLAN_SIZE,
    PLAN_VALUES,
    REHEARSING,
    TRIED,
    TRIED_AMONG,
    TRIED_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, inline


@inline
def follows_plan() -> int:
    return HAS_REHEARSALS and (R[REHEARSING] or S[PLAN_AT] < S[PLAN_SIZE])


@inline
def drop_plan() -> None:
    if HAS_REHEARSALS:
        S[PLAN_SIZE] = 0
        S[PLAN_AT] = 0


def extend_plan(option: int) -> None:
    if S[PLAN_SIZE] == PLAN_ROOM:
        fail(TOO_MANY_COST_CHOICES)
    S[PLAN_PROMPTS + S[PLAN_SIZE]] = S[option + OPTION_PROMPT]
    S[PLAN_VALUES + S[PLAN_SIZE]] = S[option + OPTION_VALUE]
    S[PLAN_SIZE] += 1
    S[PLAN_AT] = S[PLAN_SIZE]


def planned_pick(player: int, question: int, source: int) -> int:
    """The index of the option to take. A redraw of hidden cards may have taken the planned one away."""
    at = S[PLAN_AT]
    if at == S[PLAN_SIZE]:
        return tried_pick(player, question, source)
    S[PLAN_AT] = at + 1
    for index in range(S[OPTION_COUNT]):
        option = OPTIONS + index * OPTION_WIDTH
        if (
            S[option + OPTION_PROMPT] == S[PLAN_PROMPTS + at]
            and S[option + OPTION_VALUE] == S[PLAN_VALUES + at]
        ):
            return index
    return 0


def tried_pick(player: int, question: int, source: int) -> int:
    """A pick past the plan's end. The first of them is the one that the plan needs next, so it is noted."""
    depth = R[TRIED_COUNT]
    if depth == PLAN_ROOM:
        fail(TOO_MANY_COST_CHOICES)
    R[TRIED_COUNT] = depth + 1
    R[TRIED_AMONG + depth] = S[OPTION_COUNT]
    if not depth:
        R[NEXT_PICK + NEXT_PLAYER] = player
        R[NEXT_PICK + NEXT_QUESTION] = question
        R[NEXT_PICK + NEXT_SOURCE] = source
        for cell in range(OPTION_WIDTH):
            R[NEXT_PICK + cell] = S[OPTIONS + R[TRIED] * OPTION_WIDTH + cell]
    return R[TRIED + depth]


def next_cost() -> int:
    """Which of the offered costs to pay now, or 0 if none can be. The order is a pick that nobody makes."""
    if not S[OPTION_COUNT]:
        return 0
    index = planned_pick(NOTHING, 0, NOTHING) if follows_plan() else 0
    return S[OPTIONS + index * OPTION_WIDTH + OPTION_VALUE]
