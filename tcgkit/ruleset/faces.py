"""The columns of a sheet that say how a card looks. None of them changes a game."""

import re

from PIL import ImageColor

from tcgkit.ruleset.spelling import fold

# Each field, with the other titles that its column may have.
FACE_FIELDS = {
    "art": "artwork image picture illustration 그림 이미지 일러스트 画像 イラスト 图片 bild imagen",
    "colour": "color 색 색상 色 颜色 farbe couleur",
    "reminder": "remindertext",
    "flavour": "flavor flavourtext flavortext 플레이버 フレーバー",
    "back": "cardback 뒷면 裏面 rückseite",
    "corner": "",
}
LONGEST_CORNER = 4

_TITLES = {title: field for field, others in FACE_FIELDS.items() for title in (field, *others.split())}
_PICTURE = re.compile(r".+\.(png|jpe?g|webp|gif|bmp|tiff?|svg|psd|heic|avif)", re.IGNORECASE)


def face_field(title: str) -> str | None:
    """The field that a column of this title gives."""
    return _TITLES.get(re.sub(r"[\W_]+", "", fold(title)))


def parse_colour(text: str) -> str | None:
    """A CSS colour's name or code as `#rrggbb`. It may lack the `#`, which starts a comment in YAML."""
    spelt = re.sub(r"[ _-]+", "", fold(text))
    try:
        channels = ImageColor.getrgb(f"#{spelt}" if re.fullmatch("[0-9a-f]{6}", spelt) else spelt)[:3]
    except ValueError:
        return None
    return "#" + bytes(min(each, 255) for each in channels).hex()


def names_picture(text: str) -> bool:
    return bool(_PICTURE.fullmatch(text.strip()))


def could_be(field: str, text: str) -> bool:
    """Whether a cell is of the field's kind. A column with none, as of an artist's briefs, is a note."""
    match field:
        case "art":
            return names_picture(text)
        case "colour":
            return bool(parse_colour(text))
        case "back":
            return names_picture(text) or bool(parse_colour(text))
        case "corner":
            return len(text) <= LONGEST_CORNER
    return True
