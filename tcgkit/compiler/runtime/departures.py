"""What is left of a card that has left play or the game, for the effects that are still under way."""

from tcgkit.compiler.runtime.cells import CLOCK, FREE_CARD, GONE
from tcgkit.compiler.runtime.generated import is_held, note_last_state, note_last_stats
from tcgkit.compiler.runtime.holders import face, zone_index
from tcgkit.compiler.runtime.layout import (
    ABOVE,
    HAS_LAST_VALUES,
    HAS_TOKENS,
    HAS_WATCHERS,
    KIND_PLAY,
    LEFT,
    MOMENT_BEGAN,
    MOMENT_NUMBER,
    MOVED,
    SETTLED,
    ZONE,
)
from tcgkit.compiler.runtime.listeners import listens_in
from tcgkit.compiler.runtime.machine import S, T, inline, rare
from tcgkit.compiler.runtime.moments import in_moment, linger


@inline
def in_play(card: int) -> int:
    return (T[KIND_PLAY + face(card)] >> zone_index(S[ZONE + card])) & 1


@inline
def has_left(card: int) -> int:
    """Whether a card is out of play, and was in it when all was last settled or since."""
    return S[LEFT + card] > S[SETTLED] and is_out_of_play(card)


@rare
def is_out_of_play(card: int) -> int:
    return not in_play(card)


def foresee(card: int) -> None:
    """Stats depend on other cards, so in a moment they are noted before any of its items can leave."""
    if in_play(card) and S[LEFT + card] != -S[MOMENT_NUMBER]:
        note_last_stats(card)
        S[LEFT + card] = -S[MOMENT_NUMBER]


@inline
def part(card: int) -> None:
    """A card is about to leave its zone."""
    if HAS_LAST_VALUES and in_play(card):
        note_last_values(card)
    if (
        HAS_WATCHERS
        and in_moment()
        and listens_in(card, S[ZONE + card])
        and S[MOVED + card] <= S[MOMENT_BEGAN]
    ):
        linger(card)


def note_last_values(card: int) -> None:
    if not in_moment() or S[LEFT + card] != -S[MOMENT_NUMBER]:
        note_last_stats(card)
    note_last_state(card)
    S[LEFT + card] = S[CLOCK] + 1


@inline
def settle() -> None:
    """No effect is under way or waiting, so none can refer to a card that is gone."""
    if HAS_LAST_VALUES:
        S[SETTLED] = S[CLOCK]
    if HAS_TOKENS and S[GONE]:
        recycle()


def recycle() -> None:
    """Free the numbers of removed cards for new ones, but for those that some state still holds."""
    link = GONE
    while S[link]:
        card = S[link]
        if is_held(card):
            link = ABOVE + card
        else:
            S[link] = S[ABOVE + card]
            S[ABOVE + card] = S[FREE_CARD]
            S[FREE_CARD] = card
