"""A player's book, read from the state: the groups of hidden cards, and the clues to what each holds."""

from array import array
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from tcgkit.compiler.runtime import cells, clue_cells
from tcgkit.engine.memory import Memory


class ClueSort(IntEnum):
    """See `clue_cells` for what a clue's `what` and `detail` are."""

    KNOWN = clue_cells.KNOWN_CARD
    PACK = clue_cells.PACK_CARD
    MADE = clue_cells.MADE_CARD
    TAKEN = clue_cells.TAKEN_CARD
    EDITED = clue_cells.EDITED_CARD
    SEEN = clue_cells.SEEN_CARD


class Clue(NamedTuple):
    group: int
    sort: int
    what: int
    detail: int
    copies: int


class Book:
    def __init__(self, memory: Memory, seat: int) -> None:
        self._memory, self._cells, self._layout, self._viewer = memory, memory.cells, memory.layout, 1 << seat
        self._start = memory.layout.books + seat * memory.layout.book_width

    def group_of(self, card: int) -> int:
        """0 for a card that the player follows."""
        return self._cells[self._start + clue_cells.GROUP_OF + card]

    def cards_in(self, zone: int, look: Callable[[int], str] = lambda _: "") -> list[int]:
        """A zone's cards in the order that the player can tell. Those that float go by group and `look`."""
        cards = list(self._memory.cards_in(zone))
        stirred = [card for card in cards if self._cells[self._layout.stirred + card] & self._viewer]
        floating = [card for card in stirred if self._cells[self._layout.floating + card] & self._viewer]
        floating.sort(key=lambda card: (not self.group_of(card), self.group_of(card), look(card)))
        moved = dict(
            zip(stirred, [*(card for card in stirred if card not in floating), *floating], strict=True)
        )
        return [moved.get(card, card) for card in cards]

    def clues(self) -> list[Clue]:
        """In the order of their groups."""
        first, width = self._start + self._layout.book_clues, self._layout.clue_width
        starts = range(first, first + self._cells[self._start + clue_cells.CLUE_COUNT] * width, width)
        return [Clue(*self._cells[start : start + clue_cells.CLUE_KEPT]) for start in starts]

    def in_mask(self, mask: int, kind: int) -> bool:
        word, bit = divmod(kind, clue_cells.MASK_BITS)
        start = self._start + self._layout.book_masks + (mask - 1) * self._layout.mask_width
        return not mask or bool(self._cells[start + word] >> bit & 1)


def pack_kinds(tables: "array[int]", draw: int) -> list[int]:
    """The kinds that one of a pack's cards may be."""
    first = draw + cells.DRAW_WIDTH
    return list(tables[first : first + 2 * tables[draw + cells.DRAW_CHOICES] : 2])
