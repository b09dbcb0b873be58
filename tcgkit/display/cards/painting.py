"""Marks on a matplotlib figure, which can be a page of a PDF or a picture."""

import functools
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from tcgkit.display.cards.marks import Box, Mark, Outline, Picture, Writing

INCH = 25.4
_POINTS = 72 / INCH
_PRINTED_SHARPNESS = 300 / INCH
_ARC = 0.4477  # how far from a corner the control points of a quarter circle are

Placed = tuple[float, float, Sequence[Mark]]
"""Marks, after how far right and down they go."""


def own_settings() -> AbstractContextManager[None]:
    """No user's matplotlib settings crop a page, and letters are as wide as they were measured."""
    return matplotlib.style.context(["default", {"text.hinting": "no_hinting"}])


class Painter:
    """Makes figures with some fallback fonts. A picture that recurs is one array, which a PDF holds once."""

    def __init__(self, fonts: Sequence[str]) -> None:
        self.fonts = fonts
        self.pixels = functools.lru_cache(256)(_pixels)

    def figure(self, width: float, height: float, parts: Iterable[Placed]) -> Figure:
        figure = Figure(figsize=(width / INCH, height / INCH), facecolor="white")
        figure.add_artist(_Canvas(self, height, list(parts)))
        return figure


def _pixels(picture: Picture, sharpness: float) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(picture.pixels(sharpness).convert("RGBA"))[::-1])


class _Canvas(Artist):
    """Draws straight on the renderer: an artist for each mark would take ten times as long."""

    def __init__(self, painter: Painter, height: float, parts: list[Placed]) -> None:
        super().__init__()
        self.painter, self.height, self.parts = painter, height, parts

    def draw(self, renderer: RendererBase) -> None:
        scale = float(renderer.points_to_pixels(_POINTS))  # type: ignore[arg-type]
        for x, y, marks in self.parts:
            place = Affine2D().scale(1, -1).translate(x, self.height - y).scale(scale).frozen()
            for mark in marks:
                if isinstance(mark, Writing):
                    self.write(renderer, mark, *place.transform((mark.x, mark.y)))
                elif isinstance(mark, Picture):
                    self.paste(renderer, mark, scale, *place.transform((mark.x, mark.y + mark.height)))
                else:
                    pen = renderer.new_gc()
                    pen.set_snap(False)
                    pen.set_linewidth(0)
                    if isinstance(mark, Box) and mark.stroke:
                        pen.set_foreground(mark.stroke)
                        pen.set_linewidth(mark.thickness * _POINTS)
                    renderer.draw_path(pen, _path(mark), place, to_rgba(mark.fill) if mark.fill else None)
                    pen.restore()

    def write(self, renderer: RendererBase, mark: Writing, x: float, y: float) -> None:
        font = FontProperties(
            family=["DejaVu Sans Mono" if mark.lettering == "code" else "DejaVu Sans", *self.painter.fonts],
            style="oblique" if mark.lettering == "italic" else "normal",
            weight="bold" if mark.lettering == "bold" else "normal",
            size=mark.size * _POINTS,
        )
        pen = renderer.new_gc()
        pen.set_foreground(mark.fill)
        y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
        renderer.draw_text(pen, x, y, mark.text, font, 180 if mark.turned else 0)
        pen.restore()

    def paste(self, renderer: RendererBase, mark: Picture, scale: float, x: float, y: float) -> None:
        pen = renderer.new_gc()
        if renderer.option_scale_image():
            size = Affine2D().scale(mark.width * scale, mark.height * scale)
            renderer.draw_image(pen, x, y, self.painter.pixels(mark, _PRINTED_SHARPNESS), size)
        else:
            renderer.draw_image(pen, round(x), round(y), self.painter.pixels(mark, scale))
        pen.restore()


def _path(mark: Box | Outline) -> Path:
    if isinstance(mark, Outline):
        step = Path.CURVE4 if mark.curved else Path.LINETO
        return Path([*mark.points, (0, 0)], [Path.MOVETO, *[step] * (len(mark.points) - 1), Path.CLOSEPOLY])
    left, top, right, bottom = mark.x, mark.y, mark.x + mark.width, mark.y + mark.height
    points = []
    # Each corner, with the directions back along the side that comes to it and on along the next.
    turns = (
        (left, top, 0, 1, 1, 0),
        (right, top, -1, 0, 0, 1),
        (right, bottom, 0, -1, -1, 0),
        (left, bottom, 1, 0, 0, -1),
    )
    for x, y, back_x, back_y, on_x, on_y in turns:
        points += [(x + back_x * mark.radius * k, y + back_y * mark.radius * k) for k in (1, _ARC)]
        points += [(x + on_x * mark.radius * k, y + on_y * mark.radius * k) for k in (_ARC, 1)]
    codes = [Path.LINETO, *[Path.CURVE4] * 3] * 4
    return Path([*points, (0, 0)], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])
