"""What is drawn where a designer has given no picture: an emblem for each name, suits, and a back."""

import math
import zlib
from collections.abc import Iterator

from tcgkit.display.cards.marks import (
    BLACK,
    CORNER_RADIUS,
    HEIGHT,
    WHITE,
    WIDTH,
    Box,
    Mark,
    Outline,
    Point,
    disc,
    ink_on,
    mixed,
)
from tcgkit.display.cards.typesetting import Phrase, heading, line, printable

SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}

# In a square from -1 to 1.
_HALF_HEART = ((-0.25, 0.55), (-0.92, 0.1), (-0.92, -0.42), (-0.92, -1.05), (-0.16, -1.12))
_HEART = ((0, 1), *_HALF_HEART, (0, -0.5), *((-x, y) for x, y in reversed(_HALF_HEART)), (0, 1))
_SPADE = tuple((x * 0.95, -0.8 * y - 0.2) for x, y in _HEART)
_DIAMOND = ((0, -1), (0.76, 0), (0, 1), (-0.76, 0))
_STEM = ((-0.07, 0), (0.07, 0), (0.12, 0.65), (0.36, 1), (-0.36, 1), (-0.12, 0.65))
_LEAVES = ((0, -0.55, 0.44), (-0.5, 0.17, 0.44), (0.5, 0.17, 0.44), (0, 0, 0.25))
_CROWN = ((-0.8, 0.5), (-1, -0.4), (-0.42, 0), (0, -0.65), (0.42, 0), (1, -0.4), (0.8, 0.5))


def _placed(points: tuple[Point, ...], x: float, y: float, scale: float) -> tuple[Point, ...]:
    return tuple((x + scale * a, y + scale * b) for a, b in points)


def pip(suit: str, x: float, y: float, radius: float, fill: str) -> Iterator[Mark]:
    """A suit as a shape, since phones turn its letter into an emoji. A negative radius turns it over."""
    if suit == "♦":
        yield Outline(_placed(_DIAMOND, x, y, radius), fill)
    elif suit == "♣":
        yield from (disc(x + radius * a, y + radius * b, abs(radius) * r, fill) for a, b, r in _LEAVES)
    else:
        yield Outline(_placed(_HEART if suit == "♥" else _SPADE, x, y, radius), fill, curved=True)
    if suit in "♣♠":
        yield Outline(_placed(_STEM, x, y, radius), fill)


def crown(x: float, y: float, radius: float, fill: str) -> Outline:
    return Outline(_placed(_CROWN, x, y, radius), fill)


def _star(x: float, y: float, outer: float, inner: float, rays: int, fill: str, turn: int = 0) -> Outline:
    angles = ((math.pi * (step + turn) / rays, (outer, inner)[step % 2]) for step in range(2 * rays))
    return Outline(tuple((x + r * math.sin(a), y - r * math.cos(a)) for a, r in angles), fill)


def emblem(name: str, box: Box, colour: str) -> Iterator[Mark]:
    """Hills and a star with the name's initials. Their shapes come from the name, to tell cards apart."""
    dice = zlib.crc32(name.encode())
    yield Box(box.x, box.y, box.width, box.height, mixed(colour, WHITE, 0.84))
    bottom = box.y + box.height
    for layer, paleness in enumerate((0.72, 0.58)):
        heights = [0.42 - 0.26 * layer + (dice >> 3 * step + 5 * layer & 7) / 26 for step in range(7)]
        ridge = ((box.x + box.width * step / 6, bottom - box.height * h) for step, h in enumerate(heights))
        yield Outline(((box.x, bottom), *ridge, (box.x + box.width, bottom)), mixed(colour, WHITE, paleness))
    x, y, radius = box.x + box.width / 2, box.y + box.height / 2, 0.44 * min(box.width, box.height)
    rays, inner = 4 + dice % 7, radius * (0.54 + dice // 7 % 3 * 0.06)
    yield _star(x, y, radius * 0.92, inner, rays, mixed(colour, WHITE, 0.3), turn=1)
    yield _star(x, y, radius, inner, rays, mixed(colour, BLACK, 0.25))
    yield disc(x, y, radius * 0.5, WHITE)
    initials = "".join(word[0] for word in printable(name).split() if word[0].isupper())[:2] or name[0]
    inside = Box(x - radius * 0.38, y - radius, radius * 0.76, 2 * radius)
    yield line(Phrase(initials, "bold", mixed(colour, BLACK, 0.45)), inside, radius * 0.55)


def pattern(rows: tuple[str, ...], box: Box, colour: str) -> Iterator[Mark]:
    """A shape on a grid, as large as fits."""
    yield Box(box.x, box.y, box.width, box.height, mixed(colour, WHITE, 0.84))
    columns = max(map(len, rows))
    side = 0.9 * min(box.width / columns, box.height / len(rows))
    left, top = box.x + (box.width - side * columns) / 2, box.y + (box.height - side * len(rows)) / 2
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            fill = WHITE if cell == "." else mixed(colour, BLACK, 0.25)
            yield Box(
                left + side * (c + 0.05), top + side * (r + 0.05), side * 0.9, side * 0.9, fill, side / 9
            )


def plain_back(title: str, colour: str) -> Iterator[Mark]:
    """A lattice around the game's title, with a margin that forgives a printer's drift."""
    pale, ink = mixed(colour, ink_on(colour), 0.16), ink_on(colour)
    yield Box(0, 0, WIDTH, HEIGHT, colour, CORNER_RADIUS)
    for row in range(7):
        y = HEIGHT / 2 + (row - 3) * 10.6
        upper = [(8 + step * 4.7, y - 5.3 * (step % 2)) for step in range(11)]
        yield Outline((*upper, *((x, 2 * y - top) for x, top in reversed(upper))), pale)
    yield Box(5, 5, WIDTH - 10, HEIGHT - 10, radius=2, stroke=mixed(colour, ink, 0.7), thickness=0.6)
    yield Box(5, 33.4, WIDTH - 10, 21.2, colour, 0, mixed(colour, ink, 0.7), 0.6)
    inside = Box(8, 35, WIDTH - 16, 18)
    yield from heading(Phrase(title, "bold", ink), inside, 6).marks(inside, 0.5, 0.5)
