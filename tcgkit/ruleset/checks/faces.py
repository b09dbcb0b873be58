"""What is wrong with how cards are to look. It stops no game, so loading doesn't ask."""

from collections.abc import Iterable, Iterator

from PIL import ImageColor

from tcgkit.ruleset.art import opened_art
from tcgkit.ruleset.faces import LONGEST_CORNER, names_picture, parse_colour
from tcgkit.ruleset.problems import InputError, Place, Problem, unknown
from tcgkit.ruleset.ruleset import Ruleset
from tcgkit.ruleset.sheets.rows import cell_fault
from tcgkit.ruleset.spelling import shorten


def face_problems(ruleset: Ruleset, names: Iterable[str] | None = None) -> list[Problem]:
    """For these cards, or for all. A stored ruleset has no folder, so its art is not looked for."""
    found = []
    for field, whose, text, place in _written(ruleset, ruleset.cards if names is None else names):
        if text and (cause := cell_fault(text) or _fault(ruleset, field, text)):
            found.append(Problem(place, f"{field} of {whose}: {cause}"))
    return found


def _written(ruleset: Ruleset, names: Iterable[str]) -> Iterator[tuple[str, str, str, Place]]:
    yield "back", "the cards", ruleset.back, Place(ruleset.place.file)
    for name, kind in ruleset.card_types.items():
        yield "colour", f"the type '{name}'", kind.colour, kind.place
        yield "back", f"the type '{name}'", kind.back, kind.place
    for name in names:
        for field, cell in ruleset.cards[name].face.items():
            yield field, f"'{shorten(name)}'", cell.text, cell.place


def _fault(ruleset: Ruleset, field: str, text: str) -> str:
    if field == "art" or (field == "back" and names_picture(text)):
        try:
            if ruleset.folders:
                with opened_art(ruleset, text) as picture:
                    picture.draft("RGB", (1, 1))
                    picture.load()
        except InputError as error:
            return error.problems[0].cause
    elif field in ("colour", "back") and not parse_colour(text):
        cause = unknown("colour", shorten(text), ImageColor.colormap)
        return cause if cause.endswith("?") else f"'{shorten(text)}' is no colour, such as teal or #1f6f8b"
    elif field == "corner" and len(text) > LONGEST_CORNER:
        return f"'{shorten(text)}' is longer than {LONGEST_CORNER} characters, such as 10♥"
    return ""
