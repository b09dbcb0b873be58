"""A game from the deal to its last turn, and the entry points that the engine and the bots call."""

from tcgkit.compiler.runtime.boosts import age_boosts
from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    BOTH,
    DRAW_CHOICES,
    DRAW_COUNT,
    DRAW_KEY,
    DRAW_WIDTH,
    DRAW_ZONE,
    FIRST,
    FRESH,
    IN_PLAY,
    LOADOUTS,
    LOG_STEP,
    LOG_TURN,
    NOTHING,
    OPTION_COUNT,
    OPTIONS,
    PASS,
    RULES_KIND,
    SECOND,
    SITE,
    STATUS,
    STEP,
    STEP_MARK,
    STEP_OVER,
    STEPWISE,
    TOO_MANY_TURNS,
    TURN,
    TURN_OVER,
    WORK,
    ZONE_START,
)
from tcgkit.compiler.runtime.chance import below, seed_streams
from tcgkit.compiler.runtime.choices import answered, offer, wait
from tcgkit.compiler.runtime.generated import reset_turn, run_setup, run_turn, start_variables
from tcgkit.compiler.runtime.guards import cap
from tcgkit.compiler.runtime.layout import (
    CLEARED,
    CLEARED_SIZE,
    HAS_BOOSTS,
    HAS_LISTENERS,
    HAS_ONCE,
    HAS_TURN_RESETS,
    KIND,
    THINGS,
    TURN_LIMIT,
    UNMOVED_BY_STEP,
    USED_THIS_TURN,
    ZONE_COUNT,
)
from tcgkit.compiler.runtime.listeners import start_listening
from tcgkit.compiler.runtime.machine import R, S, T, fill
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.stack import resolve
from tcgkit.compiler.runtime.zones import create, holder, make


def deal_draws(draw: int, player: int) -> None:
    while T[draw + DRAW_ZONE]:
        zone = T[draw + DRAW_ZONE] + (player == SECOND)
        choices = draw + DRAW_WIDTH
        end = choices + 2 * T[draw + DRAW_CHOICES]
        for copy in range(T[draw + DRAW_COUNT]):
            choice = choices
            if end > choices + 2:
                lot = below(holder(zone), T[end - 1])
                while T[choice + 1] <= lot:
                    choice += 2
            make(T[choice], zone, 0, T[draw + DRAW_KEY] + copy * ZONE_COUNT + zone)
        draw = end


def prepare(seed: int, deal: int) -> None:
    """An empty table."""
    fill(STATUS, OPTIONS - STATUS, 0)
    fill(CLEARED, CLEARED_SIZE, 0)
    R[WORK] = 0
    R[SITE] = 0
    R[IN_PLAY] = 1
    seed_streams(seed, deal)
    S[ACTIVE] = FIRST
    for player in range(FIRST, BOTH):
        S[KIND + player] = RULES_KIND
        if HAS_LISTENERS:
            start_listening(player)
    start_variables()


def begin_step(step: int) -> None:
    S[STEP] = step
    S[FRESH] &= UNMOVED_BY_STEP
    S[STEP_OVER] = 0
    note(LOG_STEP, NOTHING, step, 0, 0)
    if R[STEPWISE]:
        S[OPTION_COUNT] = 0
        offer(PASS, 0, 0)
        answered(wait(NOTHING, STEP_MARK, NOTHING))


def end_step() -> None:
    S[STEP_OVER] = 1


def end_turn() -> None:
    S[STEP_OVER] = 1
    S[TURN_OVER] = 1


def play_from(step: int) -> None:
    """Play on from a step of the current turn until the game ends."""
    while True:
        note(LOG_TURN, S[ACTIVE], S[TURN], 0, 0)
        S[TURN_OVER] = 0
        S[FRESH] = 0
        run_turn(step)
        step = 0
        if HAS_BOOSTS:
            age_boosts()
            S[FRESH] = 0
        if HAS_ONCE:
            fill(USED_THIS_TURN, THINGS, 0)
        reset_turn()
        if HAS_BOOSTS or HAS_TURN_RESETS:
            S[FRESH] = 0
            resolve()
        if S[TURN] >= TURN_LIMIT:
            cap(TOO_MANY_TURNS)
        S[TURN] += 1
        S[ACTIVE] = BOTH - S[ACTIVE]


def start(seed: int, deal: int, first_loadout: int, second_loadout: int) -> None:
    """Deal a game and play it to the first decision."""
    prepare(seed, deal)
    deal_draws(T[ZONE_START], NOTHING)
    deal_draws(T[T[LOADOUTS] + first_loadout], FIRST)
    deal_draws(T[T[LOADOUTS] + second_loadout], SECOND)
    run_setup()
    S[TURN] = 1
    play_from(0)


def place(kind: int, zone: int, slot: int) -> int:
    """Add a card to a position that is being set up by hand."""
    return create(kind, zone, slot)


def start_at(turn: int, player: int, step: int) -> None:
    """Play a position that was set up by hand. Turn 0 is the set-up."""
    S[TURN] = turn
    S[ACTIVE] = player
    S[FRESH] = 0
    if not turn:
        run_setup()
        S[TURN] = 1
    play_from(step)
