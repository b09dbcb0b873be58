"""Cards for Tabletop Simulator: sheets of pictures, and a saved object that deals them into decks."""

import hashlib
import io
import json
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from tcgkit.display.cards.faces import Faces
from tcgkit.display.cards.layout import Drawing
from tcgkit.display.cards.marks import HEIGHT, WIDTH, Box
from tcgkit.display.cards.painting import INCH, Painter, Placed, own_settings
from tcgkit.display.cards.piles import Pile, check_count, drawn
from tcgkit.outputs import check_folder, replace_files
from tcgkit.ruleset.problems import mistake
from tcgkit.ruleset.spelling import shorten, slug

Json = dict[str, Any]

# The game takes up to 10 by 7 cards within 4,096 pixels. With fewer, their text is sharper.
_COLUMNS, _ROWS, _FEWEST, _SHARPNESS = 7, 5, 2, 9
_NOTE = "Made by tcgkit."
_PICTURE = re.compile(r"(?:faces|back)-[0-9a-f]{10}\.png")
_BBCODE = re.compile(r"\[(?=(?:/?(?:[bcius]|su[bp]|url[^]]*)|-|[0-9a-f]{2}|[0-9a-f]{6,8})\])", re.IGNORECASE)
_PILES_A_ROW = 6


def write_tabletop(faces: Faces, piles: Sequence[Pile], folder: Path, url: str | None = None) -> Path:
    """Write the pictures and the saved object, and give its path. `url` is where the pictures will be."""
    if url is not None and not re.fullmatch(r"https?://\S+", url):
        raise mistake(f"'{shorten(url)}' is not a web address, such as https://example.com/my-game/")
    check_folder(folder)
    check_count(sum(cards.total() for _, cards in piles))
    fronts, backs, painter = drawn(faces, (name for _, cards in piles for name in cards))
    files: dict[str, str | bytes] = {}
    # The game wants a path as it is, without a URL's escapes.
    home = url.rstrip("/") if url else f"file:///{folder.resolve().as_posix().removeprefix('/')}"

    def address(kind: str, drawings: Sequence[Drawing], columns: int, rows: int) -> str:
        picture = _sheet(painter, drawings, columns, rows)
        # The game keeps what it has once fetched from an address, so a changed picture needs a new one.
        name = f"{kind}-{hashlib.sha256(picture).hexdigest()[:10]}.png"
        files[name] = picture
        return f"{home}/{name}"

    sheets: dict[str, Json] = {}
    ids: dict[str, int] = {}
    for look, back in backs.items():
        back_url, alike = address("back", [back], 1, 1), [x for x in fronts if faces.back_of(x) == look]
        for start in range(0, len(alike), _COLUMNS * _ROWS):
            names, number = alike[start : start + _COLUMNS * _ROWS], len(sheets) + 1
            rows = max(_FEWEST, math.ceil(len(names) / _COLUMNS))
            columns = max(_FEWEST, math.ceil(len(names) / rows))
            ids |= {name: 100 * number + slot for slot, name in enumerate(names)}
            sheets[str(number)] = {
                "FaceURL": address("faces", [fronts[name] for name in names], columns, rows),
                "BackURL": back_url,
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
            }
    rules = faces.ruleset
    objects = list(_objects(faces, piles, ids, sheets))
    saved = {"SaveName": _literal(rules.title or rules.name), "Note": _NOTE, "ObjectStates": objects}
    file = "{}.json".format(re.sub(r"[^\w-]+", "-", slug(rules.name.replace("/", " "))).strip("-") or "cards")
    files[file] = json.dumps(saved, indent=2, ensure_ascii=False)
    replace_files(folder, files, lambda: _earlier(folder, file, files))
    return folder / file


def _sheet(painter: Painter, drawings: Sequence[Drawing], columns: int, rows: int) -> bytes:
    parts: list[Placed] = []
    for slot, drawing in enumerate(drawings):
        ground, *rest = drawing.marks
        square = evolve(ground, radius=0) if isinstance(ground, Box) else ground  # The game rounds corners.
        parts.append((slot % columns * WIDTH, slot // columns * HEIGHT, [square, *rest]))
    stream = io.BytesIO()
    with own_settings():
        # A hair more, so that rounding down loses no row of pixels.
        figure = painter.figure(columns * WIDTH + 1e-6, rows * HEIGHT + 1e-6, parts)
        figure.savefig(stream, format="png", dpi=_SHARPNESS * INCH, metadata={"Software": None})
    return stream.getvalue()


def _objects(
    faces: Faces, piles: Sequence[Pile], ids: dict[str, int], sheets: dict[str, Json]
) -> Iterator[Json]:
    """A deck for each pile, face down. The game has no deck of one card, so that is a card."""
    for place, (label, counts) in enumerate(piles):
        row, column = divmod(place, _PILES_A_ROW)
        transform = {"posX": 3 * column, "posY": 1, "posZ": -4 * row, "rotX": 0, "rotY": 180, "rotZ": 180}
        transform |= {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
        used = {name: {(key := str(ids[name] // 100)): sheets[key]} for name in counts}
        cards = [
            {
                "Name": "Card",
                "Nickname": _literal(name),
                "Description": _literal(faces.text(name)),
                "CardID": ids[name],
                "Transform": transform,
                "CustomDeck": used[name],
                "HideWhenFaceDown": True,
                "Hands": True,
            }
            for name in counts.elements()
        ]
        deck = {
            "Name": "DeckCustom",
            "Nickname": _literal(label),
            "Transform": transform,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {key: sheet for each in used.values() for key, sheet in each.items()},
            "ContainedObjects": cards,
        }
        yield deck if len(cards) > 1 else cards[0]


def _literal(text: str) -> str:
    """Text in which the game finds no BBCode."""
    return _BBCODE.sub("［", text)


def _earlier(folder: Path, file: str, files: dict[str, str | bytes]) -> set[str]:
    """What may be replaced: this game's earlier export, but for the pictures that another there shares."""
    texts = {x.name: x.read_text("utf-8", "replace") for x in folder.glob("*.json") if x.is_file()}
    earlier = texts.pop(file, "")
    own = {file, *_PICTURE.findall(earlier)} if f'"Note": "{_NOTE}"' in earlier else set()
    shared = {name for text in texts.values() for name in _PICTURE.findall(text)}
    return {x for x in (own - shared) | (files.keys() - {file}) if (folder / x).is_file()}
