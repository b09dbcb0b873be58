"""Lists that must outlast a change to the zones, kept on a heap that grows and shrinks with the calls.

A list is the address of its length, which its items follow.
"""

from tcgkit.compiler.runtime.cells import HEAP_SIZE, NO_ROOM_FOR_LISTS
from tcgkit.compiler.runtime.guards import fail
from tcgkit.compiler.runtime.layout import HEAP, HEAP_ROOM
from tcgkit.compiler.runtime.machine import S, inline


@inline
def append(items: int, value: int) -> None:
    """Add to the newest list."""
    size = S[HEAP_SIZE]
    if size >= HEAP_ROOM:
        fail(NO_ROOM_FOR_LISTS)
    S[HEAP + size] = value
    S[HEAP_SIZE] = size + 1
    S[items] += 1


@inline
def new_list() -> int:
    items = HEAP + S[HEAP_SIZE]
    append(items, -1)
    return items


def release(items: int) -> None:
    """Free a list and every newer one."""
    S[HEAP_SIZE] = items - HEAP
