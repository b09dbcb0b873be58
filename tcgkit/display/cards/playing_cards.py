"""Cards that are drawn as playing cards: an index in two corners, and pips or a large letter between."""

import re
from collections.abc import Iterator

from attrs import evolve

from tcgkit.display.cards.contents import GREY, Contents, written
from tcgkit.display.cards.layout import BLANK, SMALLEST_TEXT, Drawing
from tcgkit.display.cards.marks import (
    BLACK,
    HEIGHT,
    WHITE,
    WIDTH,
    Box,
    Mark,
    Picture,
    Writing,
    darkened,
    mixed,
)
from tcgkit.display.cards.ornaments import SUITS, crown, pip
from tcgkit.display.cards.typesetting import Phrase, fitted, line, passage, printable
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.faces import LONGEST_CORNER

RED = "#c1121f"
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "joker": "★"}
_RANKS |= {name: str(number) for number, name in enumerate(_NUMBERS, 2)}
_RANKS |= {index.lower(): index for index in _RANKS.values()} | {"t": "10"}
_SUITS = {x: sign for name, sign in SUITS.items() for x in (name, name[:-1], name[0], sign)}
_NAME = re.compile(rf"(?:red |black )?({'|'.join(_RANKS)})(?: of | ?)({'|'.join(_SUITS)})?")

# Of the pips on the left, which the right repeats, and of those in the middle: how far down each is.
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0, 1)),
    "3": ((), (0, 0.5, 1)),
    "4": ((0, 1), ()),
    "5": ((0, 1), (0.5,)),
    "6": ((0, 0.5, 1), ()),
    "7": ((0, 0.5, 1), (0.25,)),
    "8": ((0, 0.5, 1), (0.25, 0.75)),
    "9": ((0, 1 / 3, 2 / 3, 1), (0.5,)),
    "10": ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


def corners(ruleset: Ruleset) -> dict[str, str]:
    """The index of each playing card. Names give them only where every card without one is so named."""
    given = {name: printable(written(card, "corner")).strip() for name, card in ruleset.cards.items()}
    found = {name: text for name, text in given.items() if 0 < len(text) <= LONGEST_CORNER}
    matches = {name: _NAME.fullmatch(printable(name).casefold()) for name in given if name not in found}
    named = {name: _RANKS[x[1]] + _SUITS.get(x[2], "") for name, x in matches.items() if x}
    return found | named if len(named) == len(matches) else found


def suit_colour(corner: str) -> str:
    """Nothing for a card without a suit."""
    return {"♥": RED, "♦": RED, "♣": BLACK, "♠": BLACK}.get(corner[-1], "")


def playing_card(card: Contents, corner: str, colour: str, art: bytes | None, *, small: bool) -> Drawing:
    rank, suit = (corner[:-1], corner[-1]) if suit_colour(corner) else (corner, "")
    ink = darkened(colour)
    marks: list[Mark] = [BLANK]
    if small:
        marks.append(line(Phrase(rank, "bold", ink), Box(2, 4, 25, 20), 24))
        if suit:
            marks += [*pip(suit, 14.5, 36, 9, ink), *pip(suit, 40, 64, 18, ink)]
        else:
            marks += _court(card, rank, suit, Box(10, 30, 47, 52), ink, art)
        return Drawing(tuple(marks))
    index = line(Phrase(rank, "bold", ink), Box(2.8, 4, 9.4, 8), 8.5)
    marks += [index, _opposite(index)]
    if suit:
        marks += [*pip(suit, 7.5, 16.5, 3.2, ink), *pip(suit, WIDTH - 7.5, HEIGHT - 16.5, -3.2, ink)]
    numbers = [x for x in (card.cost, *card.numbers) if x and x.value and x.label != "rank"]
    said = ", ".join(f"{x.label} {x.value}" for x in numbers if str(x.value) != rank or x.change)
    paragraphs = [*card.rules, *[(Phrase(said, fill=GREY),)] * bool(said)]
    middle = Box(13.5, 9, WIDTH - 27, HEIGHT - 18)
    height = min(40, passage(paragraphs, middle.width, 2.6).height)
    foot = Box(middle.x, HEIGHT - 4.5 - height, middle.width, height + 0.01)
    text = fitted(paragraphs, foot, 2.6, SMALLEST_TEXT)
    middle = evolve(middle, height=min(middle.height, foot.y - 1 - middle.y))
    if suit and not art and rank in _PIPS:
        marks += _pips(rank, suit, middle, ink)
    elif suit and not art and rank in ("A", "1", ""):
        marks += pip(suit, WIDTH / 2, middle.y + middle.height / 2, 14, ink)
    else:
        marks += _court(card, rank, suit, middle, ink, art)
    return Drawing((*marks, *text.marks(foot, align=0.5)), text.is_cut)


def _opposite(index: Writing) -> Writing:
    return evolve(index, x=WIDTH - index.x, y=HEIGHT - index.y, turned=True)


def _pips(rank: str, suit: str, box: Box, ink: str) -> Iterator[Mark]:
    radius, (sides, middle) = min(5.8, box.height / 10), _PIPS[rank]
    places = [(x, y) for y in sides for x in (-11, 11)] + [(0, y) for y in middle]
    for x, down in places:
        y = box.y + radius + 2 + down * (box.height - 2 * radius - 4)
        yield from pip(suit, WIDTH / 2 + x, y, -radius if down > 0.5 else radius, ink)


def _court(card: Contents, rank: str, suit: str, box: Box, ink: str, art: bytes | None) -> Iterator[Mark]:
    if art:
        yield Picture(box.x, box.y, box.width, box.height, art)
        return
    yield evolve(box, fill=mixed(ink, WHITE, 0.92), radius=2, stroke=ink, thickness=0.4)
    x, unit = box.x + box.width / 2, box.height / 10
    if rank in ("K", "Q", "J"):
        yield crown(x, box.y + 1.9 * unit, unit * (1.0 + 0.3 * "JQK".index(rank)), "#d9a21b")
    yield line(
        Phrase(rank, "bold", ink), Box(box.x + 3, box.y + 3.2 * unit, box.width - 6, 3 * unit), 3.6 * unit
    )
    if suit:
        yield from pip(suit, x, box.y + 8.2 * unit, unit, ink)
    elif card.name != rank:
        yield line(
            Phrase(card.name, fill=ink), Box(box.x + 2, box.y + 7.4 * unit, box.width - 4, 2 * unit), unit
        )
