"""A ruleset's cards, ready to be drawn."""

import io
import zlib
from collections.abc import Iterable, Mapping

from markupsafe import Markup
from PIL import Image, ImageOps

from tcgkit.display.cards import layout, ornaments, playing_cards
from tcgkit.display.cards.contents import Contents, contents, written
from tcgkit.display.cards.layout import Drawing
from tcgkit.display.cards.marks import BLACK, HEIGHT, WHITE, WIDTH, Picture
from tcgkit.display.cards.svg import svg
from tcgkit.engine.wording import Plain
from tcgkit.ruleset import InputError, Ruleset
from tcgkit.ruleset.art import opened_art
from tcgkit.ruleset.checks.faces import face_problems
from tcgkit.ruleset.faces import names_picture, parse_colour
from tcgkit.ruleset.problems import Problem
from tcgkit.ruleset.spelling import shorten

_TYPE_COLOURS = ("#1f5f8b", "#9c3d1c", "#2d6a4f", "#6a3d8f", "#8a6410", "#a12a5e", "#0f6f78", "#4a5568")
_BACK_COLOURS = ("#22335c", "#6b1d2a", "#1d4a3c", "#3d2b5c")
_LONGEST_SIDE = 1400  # pixels, which is enough for 300 to the inch


class Faces:
    """Draws any card of a ruleset. What is wrong with one's look is left out, and listed by `problems`.

    A card whose effect differs from that in `base` has it spelt out, since its text may be stale.
    """

    def __init__(self, ruleset: Ruleset, base: Ruleset | None = None) -> None:
        self.ruleset, self._base = ruleset, base
        self._corners = playing_cards.corners(ruleset)
        self._pictures: dict[str, bytes | None] = {}

    def svg(self, name: str, values: Mapping[str, Plain] | None = None, *, small: bool = False) -> Markup:
        """A card as an `<svg>`, with its `values` in play. A `small` one has large numbers and no text."""
        said = f"{name}: {self.contents(name, values).text}"
        return svg(self.front(name, values, small=small).marks, said, 4 if small else 10)

    def back_svg(self) -> Markup:
        """The game's common back, which tells nothing of a card."""
        return svg(self.back().marks, "a hidden card", 5)

    def text(self, name: str) -> str:
        """All that a card says under its name, on one line."""
        return self.contents(name).text

    def contents(self, name: str, values: Mapping[str, Plain] | None = None) -> Contents:
        return contents(self.ruleset, name, values, self._base)

    def corner(self, name: str) -> str:
        """The index of a playing card, such as `10♥`, and nothing for any other."""
        return self._corners.get(name, "")

    def colour(self, name: str) -> str:
        """A card's own colour, that of its suit or of its type, or one for its type's place."""
        card, kinds = self.ruleset.cards[name], self.ruleset.card_types
        choices = (
            written(card, "colour"),
            *(value for x in ("colour", "color") if isinstance(value := card.stats.get(x), str)),
            playing_cards.suit_colour(self._corners[name]) if name in self._corners else "",
            kinds[card.type].colour,
            BLACK if name in self._corners else "",
        )
        by_place = _TYPE_COLOURS[list(kinds).index(card.type) % len(_TYPE_COLOURS)]
        return next(filter(None, map(parse_colour, choices)), by_place)

    def front(self, name: str, values: Mapping[str, Plain] | None = None, *, small: bool = False) -> Drawing:
        card, colour = self.contents(name, values), self.colour(name)
        art = self._picture(written(self.ruleset.cards[name], "art"))
        if name in self._corners:
            return playing_cards.playing_card(card, self._corners[name], colour, art, small=small)
        if small:
            return layout.small_card(card, colour, art)
        return layout.full_card(card, colour, art, self.ruleset.name)

    def back_of(self, name: str) -> str:
        """The colour or picture on a printed card's back."""
        card = self.ruleset.cards[name]
        return written(card, "back") or self.ruleset.card_types[card.type].back or self.ruleset.back

    def back(self, look: str = "") -> Drawing:
        look = look or self.ruleset.back
        if names_picture(look) and (art := self._picture(look)):
            return Drawing((Picture(0, 0, WIDTH, HEIGHT, art),))
        # Variants keep their game's back, so that reprinted cards can be mixed with the rest.
        game = self.ruleset.name.partition("/")[0]
        colour = parse_colour(look) or _BACK_COLOURS[zlib.crc32(game.encode()) % len(_BACK_COLOURS)]
        return Drawing(tuple(ornaments.plain_back((self._base or self.ruleset).title or game, colour)))

    def problems(self, names: Iterable[str] | None = None) -> list[Problem]:
        """What keeps these cards, or any, from looking as they are written."""
        names = list(self.ruleset.cards if names is None else names)
        found = face_problems(self.ruleset, names)
        for name in names:
            if self.front(name).is_cut:
                cause = f"the text of '{shorten(name)}' is too long for a card even in the smallest print"
                found.append(Problem(self.ruleset.cards[name].place, cause))
        return found

    def _picture(self, name: str) -> bytes | None:
        """Encoded afresh, so that nothing of the file but its pixels reaches a page."""
        if name and name not in self._pictures:
            try:
                with opened_art(self.ruleset, name) as picture:
                    picture.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
                    upright = ImageOps.exif_transpose(picture).convert("RGBA")
            except InputError:
                self._pictures[name] = None
            else:
                upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
                flat, stream = Image.new("RGB", upright.size, WHITE), io.BytesIO()
                flat.paste(upright, mask=upright)
                flat.save(stream, "JPEG", quality=93, subsampling=0)
                self._pictures[name] = stream.getvalue()
        return self._pictures.get(name)
