"""Resolving what waits, with a response window before each effect."""

from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    FLOOR,
    LINK_PLAYER,
    OPTION_COUNT,
    PASS,
    RESPONSE,
    STACK_SIZE,
    WAITING_COUNT,
)
from tcgkit.compiler.runtime.choices import ask_action, chosen_action, offer
from tcgkit.compiler.runtime.generated import check, has_no_response, is_stacking, offer_responses, perform
from tcgkit.compiler.runtime.guards import is_rehearsing, is_stepwise
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    HAS_MOMENTS,
    HAS_RESPONSES,
    HAS_STACK,
    IS_DUEL,
    MOMENTS,
    OPPONENT_FIRST,
    RESOLVE_ALL,
)
from tcgkit.compiler.runtime.machine import S, inline
from tcgkit.compiler.runtime.moments import begin_moment, end_moment
from tcgkit.compiler.runtime.payment_plans import drop_plan
from tcgkit.compiler.runtime.seating import first_among, next_among, taking_part
from tcgkit.compiler.runtime.stack import resolve_top, top_link
from tcgkit.compiler.runtime.triggers import enter_next_trigger, release_triggers


@inline
def responds(player: int) -> int:
    return (not has_no_response(player) or is_stepwise()) and ask_response(player)


def ask_response(player: int) -> int:
    S[OPTION_COUNT] = 0
    offer(PASS, 0, 0)
    offer_responses(player)
    option = chosen_action(ask_action(player, RESPONSE), player)
    if option:
        perform(option, player)
    return option


def any_responds(players: int, player: int) -> int:
    """Give each of some players the chance to respond, round the table from one. Gives whether one did."""
    while players:
        player = first_among(players, player)
        players -= player
        if responds(player):
            return 1
    return 0


@inline
def others_respond(player: int) -> int:
    return responds(EVERYONE - player) if IS_DUEL else any_responds(taking_part() & ~player, player)


def window() -> int:
    """Give each player in turn the chance to respond. Gives whether one did."""
    player = S[ACTIVE]
    if OPPONENT_FIRST:
        latest = S[top_link() + LINK_PLAYER] if S[STACK_SIZE] > S[FLOOR] else player
        player = EVERYONE - latest if IS_DUEL else next_among(EVERYONE, latest)
    if IS_DUEL:
        return responds(player) or responds(EVERYONE - player)
    return any_responds(taking_part(), player)


@inline
def has_triggers() -> int:
    """Without responses, the only triggers that wait are those of an effect further out."""
    return HAS_RESPONSES and S[WAITING_COUNT]


@inline
def resolve() -> None:
    """Apply the checks, and resolve all that has been entered or triggered since the current effect began."""
    check()
    if HAS_STACK and (has_triggers() or S[STACK_SIZE] > S[FLOOR]):
        resolve_waiting()


def resolve_waiting() -> None:
    while has_triggers() or S[STACK_SIZE] > S[FLOOR]:
        if not (HAS_RESPONSES and is_stacking()):
            if HAS_RESPONSES and S[STACK_SIZE] <= S[FLOOR]:
                enter_next_trigger()
            if S[STACK_SIZE] > S[FLOOR]:
                resolve_top()
        elif S[WAITING_COUNT]:
            enter_next_trigger()
        elif not window():
            resolve_top()
            while RESOLVE_ALL and S[STACK_SIZE] > S[FLOOR]:
                check()
                resolve_top()
        check()


def respond() -> None:
    """Open a window even if the stack is empty."""
    resolve()
    while HAS_RESPONSES and window():
        resolve()
        if RESOLVE_ALL:
            return


@inline
def interrupt(opens_window: int) -> None:
    """`resolve()` or `respond()` in an effect. It ends a moment, and the rest of that is a new one."""
    if is_rehearsing():
        return
    drop_plan()
    moments = S[MOMENTS] if HAS_MOMENTS else 0
    if moments:
        S[MOMENTS] = 1
        end_moment()
        release_triggers(0)
    if opens_window:
        respond()
    else:
        resolve()
    if moments:
        begin_moment()
        S[MOMENTS] = moments
