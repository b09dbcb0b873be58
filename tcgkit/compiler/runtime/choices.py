"""Offering options and waiting for the answer."""

from tcgkit.compiler.runtime.cells import (
    BAD_CHOICE,
    CHANCE_STREAM,
    DECIDER,
    DECISIONS,
    NO_ROOM_FOR_OPTIONS,
    NOTHING,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    PASS,
    QUESTION,
    SOURCE,
    STEPWISE,
    TRAIL,
    TRAIL_OWNER,
    TRAIL_ROOM,
    TRAIL_SIZE,
    WORK,
)
from tcgkit.compiler.runtime.chance import below
from tcgkit.compiler.runtime.guards import fail, tick
from tcgkit.compiler.runtime.layout import KNOWN, OFFERED, OPTION_ROOM, ZONE, ZONE_VIEWERS
from tcgkit.compiler.runtime.machine import R, S, pause


def offer(prompt: int, value: int, ability: int) -> None:
    count = S[OPTION_COUNT]
    if count >= OPTION_ROOM:
        fail(NO_ROOM_FOR_OPTIONS)
    option = OPTIONS + count * OPTION_WIDTH
    S[option + OPTION_PROMPT] = prompt
    S[option + OPTION_VALUE] = value
    S[option + OPTION_ABILITY] = ability
    S[OPTION_COUNT] = count + 1


def offer_play(prompt: int, card: int, ability: int) -> None:
    R[OFFERED + card] = 1
    offer(prompt, card, ability)


def offer_card(prompt: int, card: int, player: int) -> None:
    """Choosing among the cards of a pile that nobody sees is a search: the chooser looks at them."""
    if not ZONE_VIEWERS[S[ZONE + card]]:
        S[KNOWN + card] |= player
    offer(prompt, card, 0)


def wait(player: int, question: int, source: int) -> int:
    """Pause for an answer, and give the address of the chosen option."""
    S[DECIDER] = player
    S[QUESTION] = question
    S[SOURCE] = source
    index = pause()
    R[WORK] = 0
    if index < 0 or index >= S[OPTION_COUNT]:
        fail(BAD_CHOICE)
    return OPTIONS + index * OPTION_WIDTH


def ask(player: int, question: int, source: int) -> int:
    """The address of the option that the player picks. With one option there is no decision."""
    if S[OPTION_COUNT] > 1:
        S[DECISIONS] += 1
        tick()
    elif not R[STEPWISE]:
        return OPTIONS
    return wait(player, question, source)


def remember(option: int) -> None:
    size = S[TRAIL_SIZE]
    if size < TRAIL_ROOM:
        S[TRAIL + 2 * size] = S[option + OPTION_PROMPT]
        S[TRAIL + 2 * size + 1] = S[option + OPTION_VALUE]
        S[TRAIL_SIZE] = size + 1


def ask_action(player: int, question: int) -> int:
    """Start a compound choice. Gives 0 for a pass, or if nothing is offered."""
    if not S[OPTION_COUNT]:
        return 0
    S[TRAIL_SIZE] = 0
    option = ask(player, question, NOTHING)
    if S[option + OPTION_PROMPT] == PASS:
        return 0
    S[TRAIL_OWNER] = player
    remember(option)
    return option


def ask_value(player: int, question: int, source: int) -> int:
    """Go on with a compound choice. Gives nothing if nothing is offered."""
    if not S[OPTION_COUNT] or not player:
        return NOTHING
    if S[TRAIL_OWNER] != player:
        S[TRAIL_OWNER] = player
        S[TRAIL_SIZE] = 0
    option = ask(player, question, source)
    remember(option)
    return S[option + OPTION_VALUE]


def may(player: int, question: int, source: int) -> int:
    S[OPTION_COUNT] = 0
    offer(PASS, 0, 0)
    offer(question, 1, 0)
    return ask_value(player, question, source)


def draw_lot(question: int) -> int:
    """One of the offered values, at random."""
    if not S[OPTION_COUNT]:
        return NOTHING
    option = OPTIONS + below(CHANCE_STREAM, S[OPTION_COUNT]) * OPTION_WIDTH
    if R[STEPWISE]:
        option = wait(NOTHING, question, NOTHING)
    return S[option + OPTION_VALUE]
