"""Random streams. Each draw is a hash of the seed, the deal, the stream and its position."""

from tcgkit.compiler.runtime.cells import (
    CHANCE_STREAM,
    DEAL,
    DRAW_CHOICES,
    DRAW_WIDTH,
    LARGEST,
    SEED,
    STREAMS,
)
from tcgkit.compiler.runtime.holders import seat_of
from tcgkit.compiler.runtime.layout import SEATS, STREAM_COUNT
from tcgkit.compiler.runtime.machine import S, far, fill, inline


def scramble(value: int) -> int:
    """A 31-bit mix whose products stay inside 63 bits."""
    value &= LARGEST
    value = ((value ^ (value >> 15)) * 0x2C1B3C6D) & LARGEST
    value = ((value ^ (value >> 12)) * 0x297A2D39) & LARGEST
    return value ^ (value >> 15)


def seed_streams(seed: int, deal: int) -> None:
    S[SEED] = scramble(scramble(seed) + (seed >> 31))
    S[DEAL] = scramble(deal + 0x3C6EF372)
    fill(STREAMS, STREAM_COUNT, 0)


@inline
def stream_of(player: int) -> int:
    """The stream for the piles of a player, or of nobody."""
    return player if SEATS <= 2 or player < CHANCE_STREAM else seat_of(player) + 2


def roll(stream: int) -> int:
    position = S[STREAMS + stream] + 1
    S[STREAMS + stream] = position
    return scramble(scramble(S[SEED] + (position * STREAM_COUNT + stream) * 0x1E3779B9) ^ S[DEAL])


def below(stream: int, limit: int) -> int:
    return (roll(stream) * limit) >> 31


def draw_kind(draw: int, stream: int) -> int:
    """One of a draw's kinds, by its odds. A draw may lie beyond the fence of the tables."""
    choice = draw + DRAW_WIDTH
    choices = far(draw + DRAW_CHOICES)
    if choices > 1:
        lot = below(stream, far(choice + 2 * choices - 1))
        while far(choice + 1) <= lot:
            choice += 2
    return far(choice)
