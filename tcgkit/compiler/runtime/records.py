"""What a game leaves behind for reports and replays."""

from tcgkit.compiler.runtime.cells import (
    ENTRY_KIND,
    ENTRY_PLAYER,
    ENTRY_TYPE,
    ENTRY_VALUES,
    ENTRY_VIEWERS,
    ENTRY_WIDTH,
    LOG_ROOM,
    LOG_SIZE,
    LOGGING,
)
from tcgkit.compiler.runtime.guards import is_rehearsing
from tcgkit.compiler.runtime.holders import controller, face
from tcgkit.compiler.runtime.layout import CAN_LOG, COUNTERS, EVERYONE, FIRST_CARD, KNOWN, LOG, LOOSE
from tcgkit.compiler.runtime.machine import R, S, inline, rare


def is_logging() -> int:
    return CAN_LOG and R[LOGGING]


@rare
def log(entry_type: int, subject: int, a: int, b: int, c: int) -> None:
    """Add an entry about a card, a player or nothing. Entries past the log's room are counted but dropped."""
    size = R[LOG_SIZE]
    R[LOG_SIZE] = size + 1
    if size < LOG_ROOM:
        entry = LOG + size * ENTRY_WIDTH
        R[entry + ENTRY_TYPE] = entry_type
        R[entry + ENTRY_VIEWERS] = (
            S[KNOWN + subject] & ~S[LOOSE + subject] if subject >= FIRST_CARD else EVERYONE
        )
        R[entry + ENTRY_KIND] = face(subject)
        R[entry + ENTRY_PLAYER] = controller(subject)
        R[entry + ENTRY_VALUES] = subject
        R[entry + ENTRY_VALUES + 1] = a
        R[entry + ENTRY_VALUES + 2] = b
        R[entry + ENTRY_VALUES + 3] = c


@inline
def note(entry_type: int, subject: int, a: int, b: int, c: int) -> None:
    if is_logging():
        log(entry_type, subject, a, b, c)


@inline
def count_use(counter: int) -> None:
    R[COUNTERS + counter] += not is_rehearsing()  # A search never clears these, and they may wrap.
