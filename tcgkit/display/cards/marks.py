"""What a card is drawn with. Lengths are millimetres from its top left corner."""

import io
from typing import Literal

from attrs import frozen
from PIL import Image, ImageColor, ImageOps

WIDTH, HEIGHT, CORNER_RADIUS = 63, 88, 3
WHITE, BLACK = "#ffffff", "#17191c"

Lettering = Literal["plain", "bold", "italic", "code"]
Point = tuple[float, float]


@frozen
class Box:
    """A rectangle, or with a large enough `radius` a disc."""

    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    radius: float = 0
    stroke: str = ""
    thickness: float = 0.3


@frozen
class Outline:
    """A filled polygon. If it is `curved`, each three points after the first are a Bézier curve."""

    points: tuple[Point, ...]
    fill: str
    curved: bool = False


@frozen
class Writing:
    """Text that starts at `x` on the baseline `y`. One that is `turned` is upside down, about that point."""

    x: float
    y: float
    text: str
    size: float
    width: float
    fill: str = BLACK
    lettering: Lettering = "plain"
    turned: bool = False


@frozen
class Picture:
    """A JPEG, cropped to fill its place."""

    x: float
    y: float
    width: float
    height: float
    jpeg: bytes

    def pixels(self, per_millimetre: float) -> Image.Image:
        size = round(self.width * per_millimetre), round(self.height * per_millimetre)
        # Faces are more often above the middle of a picture than below it.
        return ImageOps.fit(Image.open(io.BytesIO(self.jpeg)), size, centering=(0.5, 0.35))


Mark = Box | Outline | Writing | Picture


def disc(x: float, y: float, radius: float, fill: str, stroke: str = "", thickness: float = 0.3) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, radius, stroke, thickness)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ink_on(colour: str) -> str:
    """Whichever of black and white reads better on a colour, by WCAG's luminance."""
    channels = zip((0.2126, 0.7152, 0.0722), ImageColor.getrgb(colour), strict=True)
    return BLACK if sum(weight * (value / 255) ** 2.2 for weight, value in channels) > 0.22 else WHITE


def darkened(colour: str) -> str:
    """The colour, made dark enough to write with on white."""
    while ink_on(colour) == BLACK:
        colour = mixed(colour, BLACK, 0.15)
    return colour
