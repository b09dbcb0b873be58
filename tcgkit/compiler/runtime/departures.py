"""What is left of a card that has been removed."""

from tcgkit.compiler.runtime.cells import FREE_CARD, GONE
from tcgkit.compiler.runtime.layout import ABOVE
from tcgkit.compiler.runtime.machine import S, inline, rare


@inline
def settle() -> None:
    """No effect is under way or waiting, so none can refer to a removed card."""
    if S[GONE]:
        recycle()


@rare
def recycle() -> None:
    """Free the numbers of the removed cards for new ones."""
    while S[GONE]:
        card = S[GONE]
        S[GONE] = S[ABOVE + card]
        S[ABOVE + card] = S[FREE_CARD]
        S[FREE_CARD] = card
