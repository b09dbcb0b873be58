"""Marks as SVG that needs no style sheet, id or other file."""

import base64
import functools
import io
from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from tcgkit.display.cards.marks import (
    CORNER_RADIUS,
    HEIGHT,
    WIDTH,
    Box,
    Lettering,
    Mark,
    Outline,
    Picture,
    Writing,
)
from tcgkit.display.cards.typesetting import printable

_EDGE = Box(0.1, 0.1, WIDTH - 0.2, HEIGHT - 0.2, radius=CORNER_RADIUS, stroke="#8a9099", thickness=0.2)
_FONTS = "'DejaVu Sans',Verdana,system-ui,sans-serif"
_LETTERINGS: dict[Lettering, dict[str, str]] = {
    "plain": {},
    "bold": {"font-weight": "bold"},
    "italic": {"font-style": "italic"},
    "code": {"font-family": "'DejaVu Sans Mono',Menlo,Consolas,monospace"},
}


def svg(marks: Iterable[Mark], title: str, sharpness: float) -> Markup:
    """Pictures get `sharpness` pixels to a millimetre."""
    label = escape(" ".join(printable(title).split()))
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="face" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="{label}" font-family="{_FONTS}" text-rendering="geometricPrecision">'
        f"{''.join(_element(mark, sharpness) for mark in (*marks, _EDGE))}</svg>"
    )


def _element(mark: Mark, sharpness: float) -> str:
    match mark:
        case Box(x, y, width, height, fill, radius, stroke, thickness):
            edge = {"stroke": stroke, "stroke-width": thickness} if stroke else {}
            return _tag("rect", edge, x=x, y=y, width=width, height=height, rx=radius, fill=fill or "none")
        case Outline(points, fill, curved):
            first, *rest = (f"{x:.4g} {y:.4g}" for x, y in points)
            return _tag("path", {}, d=f"M{first}{'C' if curved else 'L'}{' '.join(rest)}Z", fill=fill)
        case Writing(x, y, text, size, width, fill, lettering, turned):
            # Whatever font the browser has, the line takes the room that was measured for it.
            look = {"font-size": size, "textLength": width, "lengthAdjust": "spacingAndGlyphs"}
            turn = {"transform": f"rotate(180 {x:.4g} {y:.4g})"} if turned else {}
            return _tag("text", {**look, **_LETTERINGS[lettering], **turn}, text, x=x, y=y, fill=fill)
        case Picture(x, y, width, height):
            source = {"href": _data_url(mark, sharpness), "preserveAspectRatio": "none"}
            return _tag("image", source, x=x, y=y, width=width, height=height)


def _tag(name: str, more: Mapping[str, object], text: str = "", **attributes: object) -> str:
    values = {key: f"{x:.4g}" if isinstance(x, float) else x for key, x in {**attributes, **more}.items()}
    written = " ".join(f'{key}="{value}"' for key, value in values.items())
    return f"<{name} {written}>{escape(text)}</{name}>" if text else f"<{name} {written}/>"


@functools.lru_cache(512)
def _data_url(picture: Picture, sharpness: float) -> str:
    stream = io.BytesIO()
    picture.pixels(sharpness).save(stream, "JPEG", quality=82)
    return f"data:image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}"
