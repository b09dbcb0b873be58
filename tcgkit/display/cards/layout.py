"""Where the parts of a card go: a name and a cost, a picture, a kind, text, and numbers along the foot."""

import math
from collections.abc import Iterator, Sequence

from attrs import frozen

from tcgkit.display.cards import ornaments
from tcgkit.display.cards.contents import GREY, Contents, Number
from tcgkit.display.cards.marks import (
    BLACK,
    CORNER_RADIUS,
    HEIGHT,
    WHITE,
    WIDTH,
    Box,
    Mark,
    Picture,
    darkened,
    disc,
    ink_on,
    mixed,
)
from tcgkit.display.cards.typesetting import Paragraph, Phrase, fitted, heading, line, passage

BLANK = Box(0, 0, WIDTH, HEIGHT, WHITE, CORNER_RADIUS)
SMALLEST_TEXT = 1.3
_TEXT, _EASY_TEXT = 2.9, 2.3
_TALLEST_ART, _SHORTEST_ART = 36, 14
_RAISED, _LOWERED = "#0b6b2f", "#b3261e"


@frozen
class Drawing:
    """A side of a card. It `is_cut` if some of its text found no room."""

    marks: tuple[Mark, ...]
    is_cut: bool = False


def full_card(card: Contents, colour: str, art: bytes | None, footer: str) -> Drawing:
    """The picture gives way to long text, and then the text shrinks. A margin of white forgives the cut."""
    ink, left, width = ink_on(colour), 3.8, WIDTH - 7.6
    marks: list[Mark] = [BLANK, Box(2, 2, WIDTH - 4, HEIGHT - 4, colour, 2)]
    marks += _title(card, Box(left, 3, width, 8.6), colour, 4.1)
    rows = _rows(card.numbers, 5)
    foot = min(9.0 * len(rows), 27)
    top, bottom, kind_height = 12.4, HEIGHT - 5.4 - foot, 5.2
    room = bottom - top - kind_height
    paragraphs: list[Paragraph] = [
        *card.rules,
        *[(Phrase(card.flavour, "italic", GREY),)] * bool(card.flavour),
    ]
    needs = [passage(paragraphs, width - 3.6, size).height + 3 for size in (_TEXT, _EASY_TEXT)]
    art_height = min(_TALLEST_ART, max(room - needs[0], min(24, room - needs[1]), _SHORTEST_ART))
    if not paragraphs:
        art_height = room
    elif needs[1] > 1.5 * (room - art_height) and not card.pattern:
        paragraphs, art_height = list(card.rules) or paragraphs, _SHORTEST_ART if art else 0
    if art_height:
        marks += _window(card, Box(left, top, width, art_height), colour, art)
    kind = Box(left + 0.4, top + art_height + 0.3, width - 0.8, kind_height - 0.6)
    kind_text = " · ".join(card.kind)
    named = fitted([(Phrase(kind_text[:1].upper() + kind_text[1:], "bold", ink),)], kind, 2.5, 1.1)
    marks += named.marks(kind, sink=0.5)
    is_cut = named.is_cut
    if paragraphs:
        panel = Box(
            left, top + art_height + kind_height, width, room - art_height, mixed(colour, WHITE, 0.95), 1
        )
        inside = Box(panel.x + 1.8, panel.y + 1.5, width - 3.6, panel.height - 3)
        text = fitted(paragraphs, inside, _TEXT, SMALLEST_TEXT)
        marks += [panel, *text.marks(inside)]
        is_cut |= text.is_cut
    marks += _numbers(rows, Box(left, bottom, width, foot), colour, widest=17)
    marks.append(line(Phrase(footer, fill=ink), Box(left + 0.4, HEIGHT - 5.2, width - 0.8, 3), 1.6, align=0))
    return Drawing(tuple(marks), is_cut)


def small_card(card: Contents, colour: str, art: bytes | None) -> Drawing:
    """The same parts for a card the size of a thumb, without its text."""
    left, width, top = 2.5, WIDTH - 5, 24.0
    marks: list[Mark] = [Box(0, 0, WIDTH, HEIGHT, colour, CORNER_RADIUS)]
    title = Box(left, 1.5, width, top - 2.5)
    marks += heading(Phrase(card.name, "bold", ink_on(colour)), title, 8.6, 4).marks(title, sink=0.5)
    rows = _rows(card.numbers, 4)
    foot = min(21.0 * len(rows), 36)
    bottom = HEIGHT - 2.5 - foot
    marks += _window(card, Box(left, top, width, bottom - top), colour, art)
    if card.cost:
        marks += _cost(card.cost, left + 8.5, top + 8.5, 8, colour)
    if card.keywords or not rows:
        strip = Box(left, bottom - 9, width, 9, mixed(colour, BLACK, 0.7))
        words = Phrase(", ".join(card.keywords) or card.kind[0], "bold", WHITE)
        marks += [strip, line(words, Box(left + 1, strip.y, width - 2, strip.height), 6.5)]
    marks += _numbers(rows, Box(left, bottom, width, foot), colour, widest=29)
    return Drawing(tuple(marks))


def _title(card: Contents, box: Box, colour: str, size: float) -> Iterator[Mark]:
    """The cost is on the left, which is what shows of a card in a fan."""
    radius = box.height / 2 - 0.3
    indent = 2 * radius + 1.4 if card.cost else 0.4
    if card.cost:
        yield from _cost(card.cost, box.x + radius, box.y + box.height / 2, radius, colour)
    box = Box(box.x + indent, box.y, box.width - indent, box.height)
    yield from heading(Phrase(card.name, "bold", ink_on(colour)), box, size).marks(box, sink=0.5)


def _cost(cost: Number, x: float, y: float, radius: float, colour: str) -> Iterator[Mark]:
    fill, ink = _inks(cost)
    yield disc(x, y, radius, fill, mixed(colour, BLACK, 0.5), radius / 10)
    inside = Box(x - radius * 0.8, y - radius, radius * 1.6, radius * 2)
    yield line(Phrase(str(cost.value), "bold", ink), inside, radius * 1.35)


def _window(card: Contents, box: Box, colour: str, art: bytes | None) -> Iterator[Mark]:
    if not art:
        yield from (
            ornaments.pattern(card.pattern, box, colour)
            if card.pattern
            else ornaments.emblem(card.name, box, colour)
        )
        return
    yield Picture(box.x, box.y, box.width, box.height, art)
    if card.pattern:
        side = min(box.height, box.width / 3)
        corner = Box(box.x + box.width - side, box.y + box.height - side, side, side)
        yield from ornaments.pattern(card.pattern, corner, colour)


def _rows(numbers: Sequence[Number], most: int) -> list[Sequence[Number]]:
    if not numbers:
        return []
    each = math.ceil(len(numbers) / math.ceil(len(numbers) / most))
    return [numbers[start : start + each] for start in range(0, len(numbers), each)]


def _numbers(rows: list[Sequence[Number]], box: Box, colour: str, widest: float) -> Iterator[Mark]:
    for place, row in enumerate(rows):
        pitch, across = box.height / len(rows), min(widest, (box.width + 1) / len(row))
        x, y, height = (
            box.x + (box.width + 1 - across * len(row)) / 2,
            box.y + pitch * (place + 0.1),
            pitch * 0.9,
        )
        for number in row:
            fill, ink = _inks(number)
            yield Box(x, y, across - 1, height, fill, height / 8)
            value = Box(x + 0.5, y + height * 0.04, across - 2, height * 0.64)
            yield line(Phrase(str(number.value).replace("-", "−"), "bold", ink), value, height * 0.62)
            label = Phrase(number.label, fill=ink if number.change else darkened(colour))
            yield line(label, Box(x + 0.4, y + height * 0.66, across - 1.8, height * 0.28), height * 0.26)
            x += across


def _inks(number: Number) -> tuple[str, str]:
    """A number that play has changed is light on dark, so that it shows without colour too."""
    return (_RAISED if number.change > 0 else _LOWERED, WHITE) if number.change else (WHITE, BLACK)
