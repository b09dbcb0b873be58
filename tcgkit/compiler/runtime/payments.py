"""Costs that draw on one another: finding out whether they can all be paid, by trying on the real state."""

from tcgkit.compiler.runtime.cells import (
    ABILITY_SITE,
    COST_SPOILED,
    NEXT_PLAYER,
    NEXT_QUESTION,
    NEXT_SOURCE,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTIONS,
    PLAN_ROOM,
    SITE,
    STATUS,
    TRAIL_SIZE,
    WORK,
)
from tcgkit.compiler.runtime.choices import answered, ask_value, offer, remember
from tcgkit.compiler.runtime.generated import script_payment
from tcgkit.compiler.runtime.guards import begin_rehearsal, end_rehearsal, fail, is_rehearsing, work
from tcgkit.compiler.runtime.layout import (
    DRAWN,
    FRAMES,
    NEXT_PICK,
    PLAN_AT,
    SAVED,
    SAVED_DRAWN,
    THINGS,
    TRIED,
    TRIED_AMONG,
    TRIED_COUNT,
)
from tcgkit.compiler.runtime.machine import R, S, T, fill_records, restore, save
from tcgkit.compiler.runtime.moments import begin_moment
from tcgkit.compiler.runtime.payment_plans import drop_plan, extend_plan

REHEARSAL_WORK = 200


def rehearse(ability: int, source: int, player: int) -> int:
    """Pay with the picks of the plan and of `TRIED`, and put all back. Gives whether that worked."""
    work(REHEARSAL_WORK, T[ability + ABILITY_SITE])
    spent = R[WORK]
    save(SAVED + STATUS, STATUS, FRAMES - STATUS)
    for card in range(THINGS):
        R[SAVED_DRAWN + card] = R[DRAWN + card]
    begin_rehearsal()
    begin_moment()
    S[PLAN_AT] = 0
    R[TRIED_COUNT] = 0
    paid = script_payment(ability, source, player)
    end_rehearsal()
    restore(STATUS, SAVED + STATUS, FRAMES - STATUS)
    for card in range(THINGS):
        R[DRAWN + card] = R[SAVED_DRAWN + card]
    R[WORK] = spent
    return paid


def can_finish(ability: int, source: int, player: int, first: int, fixed: int) -> int:
    """Try every way to go on from the plan, from the `first` option. The first `fixed` picks stay."""
    fill_records(TRIED, PLAN_ROOM, 0)
    R[TRIED] = first
    while not rehearse(ability, source, player):
        depth = R[TRIED_COUNT]
        while depth > fixed and R[TRIED + depth - 1] + 1 == R[TRIED_AMONG + depth - 1]:
            depth -= 1
            R[TRIED + depth] = 0
        if depth <= fixed:
            return 0
        R[TRIED + depth - 1] += 1
    return 1


def can_pay_together(ability: int, source: int, player: int) -> int:
    if is_rehearsing():
        return 1
    drop_plan()
    return can_finish(ability, source, player, 0, 0)


def plan_one_pick(ability: int, source: int, player: int) -> int:
    """Offer those options of the next pick that leave every cost payable. Gives 0 if no pick is left."""
    S[OPTION_COUNT] = 0
    index = 0
    while not index or index < R[TRIED_AMONG]:
        works = can_finish(ability, source, player, index, 1)
        if not R[TRIED_COUNT]:
            return 0
        if works:
            offer(R[NEXT_PICK + OPTION_PROMPT], R[NEXT_PICK + OPTION_VALUE], R[NEXT_PICK + OPTION_ABILITY])
        index += 1
    if not S[OPTION_COUNT]:
        return 0
    option = OPTIONS
    if R[NEXT_PICK + NEXT_PLAYER]:
        option = answered(
            ask_value(R[NEXT_PICK + NEXT_PLAYER], R[NEXT_PICK + NEXT_QUESTION], R[NEXT_PICK + NEXT_SOURCE])
        )
        remember(option)
    extend_plan(option)
    return 1


def pay_together(ability: int, source: int, player: int) -> None:
    if is_rehearsing():
        script_payment(ability, source, player)
        return
    drop_plan()
    earlier_picks = S[TRAIL_SIZE]
    while plan_one_pick(ability, source, player):
        pass
    S[TRAIL_SIZE] = min(S[TRAIL_SIZE], earlier_picks)
    S[PLAN_AT] = 0
    if not script_payment(ability, source, player):
        R[SITE] = T[ability + ABILITY_SITE]
        fail(COST_SPOILED)
    drop_plan()
