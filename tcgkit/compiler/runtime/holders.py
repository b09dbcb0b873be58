"""Whose a zone or a card is, and which card it is."""

from tcgkit.compiler.runtime.cells import BOTH, FIRST, FIRST_CARD, NOTHING
from tcgkit.compiler.runtime.layout import FACE, HAS_COPIES, KIND, ORIGIN, ZONE, ZONE_HOLDER
from tcgkit.compiler.runtime.machine import S, inline


@inline
def holder(zone: int) -> int:
    return ZONE_HOLDER[zone]


def owner(thing: int) -> int:
    return ZONE_HOLDER[S[ORIGIN + thing]] if thing >= FIRST_CARD else thing


@inline
def controller(thing: int) -> int:
    return holder(S[ZONE + thing]) or owner(thing)


def face(card: int) -> int:
    """The kind that a card is to the rules: the one that it is a copy of, or else its own."""
    return S[FACE + card] or S[KIND + card] if HAS_COPIES else S[KIND + card]


def opponent(player: int) -> int:
    return BOTH - player if player else NOTHING


def as_player(thing: int) -> int:
    return thing if thing < FIRST_CARD else NOTHING


def zone_of(player: int, first_zone: int) -> int:
    return first_zone + player - FIRST if player else 0
