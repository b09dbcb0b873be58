"""Offering options and waiting for the answer."""

from tcgkit.compiler.runtime.cells import (
    BAD_CHOICE,
    CHANCE_STREAM,
    DECIDER,
    DECISIONS,
    IN_PLAY,
    LOG_ASKED,
    LOG_PICK,
    NO_ROOM_FOR_OPTIONS,
    NOTHING,
    OPTION_ABILITY,
    OPTION_COUNT,
    OPTION_PROMPT,
    OPTION_VALUE,
    OPTION_WIDTH,
    OPTIONS,
    OUT,
    PASS,
    PLANNING,
    QUESTION,
    SOURCE,
    STATUS,
    TRAIL,
    TRAIL_OWNER,
    TRAIL_ROOM,
    TRAIL_SIZE,
    WORK,
)
from tcgkit.compiler.runtime.chance import below
from tcgkit.compiler.runtime.clue_cells import PICKS_CARD, PICKS_KIND
from tcgkit.compiler.runtime.course import add_to_course
from tcgkit.compiler.runtime.guards import fail, is_stepwise, tick
from tcgkit.compiler.runtime.held import before_decision
from tcgkit.compiler.runtime.layout import (
    DIRECT,
    FIRST_CARD,
    HAS_ABILITIES,
    HAS_EXITS,
    HAS_LOTS,
    KNOWN,
    OFFERED,
    OPTION_LIST,
    OPTION_MASK,
    OPTION_ROOM,
    PROMPT_PICKS,
    SLOT,
    ZONE,
    ZONE_VIEWERS,
)
from tcgkit.compiler.runtime.lots import recall_lot
from tcgkit.compiler.runtime.machine import R, S, halt, inline, pause, rare
from tcgkit.compiler.runtime.payment_plans import follows_plan, planned_pick
from tcgkit.compiler.runtime.recall import recalling
from tcgkit.compiler.runtime.records import is_logging, log
from tcgkit.compiler.runtime.sight import followers, picked, show


@inline
def offer_if(wanted: int, prompt: int, value: int, ability: int) -> None:
    """`wanted` is 0 or 1. The option is written either way, since a branch on it can't be predicted.

    A list that outgrows its room wraps around, and fails the game when it is asked.
    """
    count = S[OPTION_COUNT]
    place = (count * OPTION_WIDTH) & OPTION_MASK
    S[OPTION_LIST + place + OPTION_PROMPT] = prompt
    S[OPTION_LIST + place + OPTION_VALUE] = value
    if HAS_ABILITIES:
        S[OPTION_LIST + place + OPTION_ABILITY] = ability
    S[OPTION_COUNT] = count + wanted


@inline
def check_room() -> None:
    if S[OPTION_COUNT] > OPTION_ROOM:
        fail(NO_ROOM_FOR_OPTIONS)


@inline
def offer(prompt: int, value: int, ability: int) -> None:
    offer_if(1, prompt, value, ability)


@inline
def offer_play(prompt: int, card: int, ability: int) -> None:
    R[OFFERED + card] = 1
    offer(prompt, card, ability)


def offer_card(prompt: int, card: int, player: int) -> None:
    """A chooser looks at the cards of a pile that nobody sees, and finds those that they know in a hand."""
    if player & ~followers(card) and (not ZONE_VIEWERS[S[ZONE + card]] or S[KNOWN + card] & player):
        show(card, player)
    offer(prompt, card, 0)


# Asking ends in a tail call to pause(), and the asker reads the answer by `chosen_action` or `chosen_value`.
# So a decision costs one frame, the asker's own.


@inline
def wait(player: int, question: int, source: int) -> int:
    S[DECIDER] = player
    S[QUESTION] = question
    S[SOURCE] = source
    if DIRECT:
        index = pause()
        if S[STATUS]:  # Whoever was asked has ended the game, or made it fail by reading a stat.
            halt()
        return index
    R[IN_PLAY] = 0
    return pause()


@inline
def answered(index: int) -> int:
    """The address of the chosen option."""
    R[WORK] = 0
    R[IN_PLAY] = 1
    if index < 0 or index >= S[OPTION_COUNT]:
        fail(BAD_CHOICE)
    return OPTIONS + index * OPTION_WIDTH


@inline
def ask(player: int, question: int, source: int) -> int:
    """The index of the option that the player picks. With one option there is no decision.

    A player who is out is asked nothing, and takes the first, which declines if that is allowed.
    """
    if follows_plan() and S[OPTION_COUNT]:
        check_room()
        return planned_pick(player, question, source)
    if HAS_EXITS and S[OUT] & player:
        tick()
        return 0
    if S[OPTION_COUNT] > 1:
        check_room()
        S[DECISIONS] += 1
        before_decision(player)
        tick()
    elif not S[OPTION_COUNT] or not is_stepwise():
        return 0
    return wait(player, question, source)


@inline
def remember(option: int) -> None:
    size = S[TRAIL_SIZE]
    if 0 <= size < TRAIL_ROOM:
        S[TRAIL + 2 * size] = S[option + OPTION_PROMPT]
        S[TRAIL + 2 * size + 1] = S[option + OPTION_VALUE]
        S[TRAIL_SIZE] = size + 1


@inline
def watch_pick(option: int, player: int, source: int) -> None:
    """What the others see of a pick. A forced one looks the same, lest it tell what else was there."""
    picks = PROMPT_PICKS[S[option + OPTION_PROMPT]]
    if picks == PICKS_CARD:
        picked(S[option + OPTION_VALUE], player)
    if HAS_LOTS and picks == PICKS_KIND and recalling():
        recall_lot(S[option + OPTION_VALUE], player)
    if is_logging():
        log_pick(option, player, source)


@rare
def log_pick(option: int, player: int, source: int) -> None:
    """Nobody is told of a sealed choice, nor of a pass, which shows that there was something to pass up."""
    prompt = S[option + OPTION_PROMPT]
    value = S[option + OPTION_VALUE]
    if player and prompt != PASS and not S[PLANNING]:
        log(LOG_ASKED, source, 0, 0, 0)
        if PROMPT_PICKS[prompt] == PICKS_CARD and value >= FIRST_CARD:
            log(LOG_PICK, value, prompt, S[SLOT + value] or S[ZONE + value], player)
        else:
            log(LOG_PICK, NOTHING, prompt, value, player)


@inline
def ask_action(player: int, question: int) -> int:
    """Start a compound choice."""
    S[TRAIL_SIZE] = 0
    return ask(player, question, NOTHING)


@inline
def chosen_action(index: int, player: int) -> int:
    """The chosen option's address, or 0 for a pass or if nothing was offered."""
    if not S[OPTION_COUNT]:
        return 0
    option = answered(index)
    if S[option + OPTION_PROMPT] == PASS:
        return 0
    S[TRAIL_OWNER] = player
    remember(option)
    watch_pick(option, player, NOTHING)
    add_to_course(S[option + OPTION_PROMPT], player)
    return option


def ask_value(player: int, question: int, source: int) -> int:
    """Go on with a compound choice."""
    if not player:
        S[OPTION_COUNT] = 0
    if S[TRAIL_OWNER] != player:
        S[TRAIL_OWNER] = player
        S[TRAIL_SIZE] = 0
    S[SOURCE] = source
    return ask(player, question, source)


def chosen_value(index: int) -> int:
    if not S[OPTION_COUNT]:
        return NOTHING
    # A choice with one option is no decision, so it doesn't renew the budget of work.
    spent = R[WORK] if S[OPTION_COUNT] == 1 else 0
    option = answered(index)
    R[WORK] = spent
    remember(option)
    watch_pick(option, S[TRAIL_OWNER], S[SOURCE])
    return S[option + OPTION_VALUE]


def chosen_ability(player: int, question: int) -> int:
    """The address of the option that a player picks among abilities. Not even a scenario stops for one."""
    index = 0
    if S[OPTION_COUNT] > 1:
        index = ask_value(player, question, NOTHING)
        chosen_value(index)
    return OPTIONS + index * OPTION_WIDTH


def may(player: int, question: int, source: int) -> int:
    S[OPTION_COUNT] = 0
    offer(PASS, 0, 0)
    offer(question, 1, 0)
    return chosen_value(ask_value(player, question, source))


def draw_lot(question: int) -> int:
    """One of the offered values, at random."""
    if not S[OPTION_COUNT]:
        return NOTHING
    check_room()
    option = OPTIONS + below(CHANCE_STREAM, S[OPTION_COUNT]) * OPTION_WIDTH
    if is_stepwise():
        option = answered(wait(NOTHING, question, NOTHING))
    watch_pick(option, NOTHING, NOTHING)
    return S[option + OPTION_VALUE]
