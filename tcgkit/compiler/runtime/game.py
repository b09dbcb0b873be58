"""A game from the deal to its last turn, and the entry points that the engine and the bots call."""

from tcgkit.compiler.runtime.boosts import age_boosts
from tcgkit.compiler.runtime.cells import (
    ACTIVE,
    FRESH,
    LOG_STEP,
    LOG_TURN,
    NOTHING,
    OPTION_COUNT,
    PASS,
    STEP,
    STEP_MARK,
    STEP_OVER,
    TURN,
    TURN_OVER,
)
from tcgkit.compiler.runtime.choices import answered, offer, wait
from tcgkit.compiler.runtime.dealing import deal_table
from tcgkit.compiler.runtime.departures import settle
from tcgkit.compiler.runtime.generated import (
    play_from,
    reset_turn,
    run_setup,
    start_after_deal,
)
from tcgkit.compiler.runtime.guards import is_stepwise
from tcgkit.compiler.runtime.layout import (
    EVERYONE,
    HAS_BOOSTS,
    HAS_EXITS,
    HAS_MODIFIERS,
    HAS_ONCE,
    HAS_TURN_ORDER,
    HAS_TURN_RESETS,
    ROUND_AT,
    THINGS,
    UNMOVED_BY_STEP,
    UNMOVED_BY_TURN,
    UNMOVED_BY_USES,
    USED_THIS_TURN,
)
from tcgkit.compiler.runtime.machine import S, fill, inline, rare
from tcgkit.compiler.runtime.modifiers import age_modifiers
from tcgkit.compiler.runtime.recall import open_books
from tcgkit.compiler.runtime.records import note
from tcgkit.compiler.runtime.results import leave_game
from tcgkit.compiler.runtime.turns import first_turn
from tcgkit.compiler.runtime.windows import resolve
from tcgkit.compiler.runtime.zones import create


@inline
def begin_step(step: int) -> None:
    settle()
    S[STEP] = step
    S[FRESH] &= UNMOVED_BY_STEP
    S[STEP_OVER] = 0
    note(LOG_STEP, NOTHING, step, 0, 0)
    if is_stepwise():
        mark_step()


@rare
def mark_step() -> None:
    S[OPTION_COUNT] = 0
    offer(PASS, 0, 0)
    answered(wait(NOTHING, STEP_MARK, NOTHING))


def end_step() -> None:
    S[STEP_OVER] = 1


def end_turn() -> None:
    S[STEP_OVER] = 1
    S[TURN_OVER] = 1


@inline
def begin_turn() -> None:
    note(LOG_TURN, S[ACTIVE], S[TURN], 0, 0)
    S[TURN_OVER] = 0
    S[FRESH] &= UNMOVED_BY_TURN


def clean_up() -> None:
    """End what lasts for a turn."""
    if HAS_BOOSTS:
        age_boosts()
    if HAS_MODIFIERS:
        age_modifiers()
    if HAS_ONCE:
        fill(USED_THIS_TURN, THINGS, 0)
        S[FRESH] &= UNMOVED_BY_USES
    reset_turn()
    if HAS_BOOSTS or HAS_MODIFIERS or HAS_TURN_RESETS:
        resolve()


def start(seed: int, deal: int) -> None:
    """Deal a game with the loadouts in `BROUGHT`, and play it to the first decision."""
    deal_table(seed, deal)
    start_after_deal(1)
    open_books(EVERYONE)
    run_setup()
    first_turn()
    play_from(0)


def place(kind: int, zone: int, slot: int) -> int:
    """Add a card to a position that is being set up by hand."""
    return create(kind, zone, slot)


def start_at(turn: int, player: int, step: int, losers: int) -> None:
    """Play a position that was set up by hand, which the `losers` have left. Turn 0 is the set-up."""
    S[TURN] = turn
    S[ACTIVE] = player
    if HAS_TURN_ORDER:
        S[ROUND_AT] = player
    if HAS_EXITS:
        leave_game(losers, NOTHING)
    S[FRESH] = 0
    open_books(EVERYONE)
    if not turn:
        run_setup()
        first_turn()
    play_from(step)
