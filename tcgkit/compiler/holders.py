"""Loops over whatever holds a quantity: the game, each player or each card."""

from collections.abc import Iterator
from contextlib import contextmanager

from tcgkit.compiler.catalog import Holder
from tcgkit.compiler.snippets import Piece
from tcgkit.compiler.values import Block

_BOUNDS = {"game": "1", "player": "SEATS", "card": "FIRST_CARD, FIRST_CARD + S[CARDS_MADE]"}


@contextmanager
def each_holder(out: Block, holder: Holder, name: Piece = "v0") -> Iterator[None]:
    with out.loop("for {} in range({})", name, _BOUNDS[holder]):
        if holder == "player":
            out.write("{0} = 1 << {0}", name)
        yield
