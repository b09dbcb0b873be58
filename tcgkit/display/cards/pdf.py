"""Cards as a PDF to print on both sides and cut."""

import io
from collections.abc import Iterator, Sequence

from attrs import frozen
from matplotlib.backends.backend_pdf import PdfPages

from tcgkit.display.cards.faces import Faces
from tcgkit.display.cards.marks import BLACK, HEIGHT, WIDTH, Box, Mark, Picture
from tcgkit.display.cards.painting import Placed, own_settings
from tcgkit.display.cards.piles import drawn
from tcgkit.ruleset.spelling import match
from tcgkit.version import __version__

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "legal": (215.9, 355.6), "a3": (297, 420)}
_MARGIN = 7  # the least, which printers and cut marks need
_BLEED = 2
_MARK_GAP, _MARK_LENGTH, _MARK_WIDTH = 0.5, 6, 0.15


@frozen
class _Grid:
    """Cards edge to edge in the middle of a page, so that one cut serves two and both sides line up."""

    width: float
    height: float

    @property
    def columns(self) -> int:
        return int((self.width - 2 * _MARGIN) // WIDTH)

    @property
    def rows(self) -> int:
        return int((self.height - 2 * _MARGIN) // HEIGHT)

    def corner(self, row: int, column: int) -> tuple[float, float]:
        left, top = (self.width - self.columns * WIDTH) / 2, (self.height - self.rows * HEIGHT) / 2
        return left + column * WIDTH, top + row * HEIGHT

    def place(self, index: int, *, behind: bool = False) -> tuple[float, float]:
        """A sheet turns about its long edge, so the backs of a row run from right to left."""
        row, column = divmod(index, self.columns)
        return self.corner(row, self.columns - 1 - column if behind else column)

    def cut_marks(self) -> Iterator[Mark]:
        (left, top), (right, bottom) = self.corner(0, 0), self.corner(self.rows, self.columns)
        before = _MARK_GAP + _MARK_LENGTH
        for column in range(self.columns + 1):
            x = left + column * WIDTH - _MARK_WIDTH / 2
            yield from (
                Box(x, y, _MARK_WIDTH, _MARK_LENGTH, BLACK) for y in (top - before, bottom + _MARK_GAP)
            )
        for row in range(self.rows + 1):
            y = top + row * HEIGHT - _MARK_WIDTH / 2
            yield from (
                Box(x, y, _MARK_LENGTH, _MARK_WIDTH, BLACK) for x in (left - before, right + _MARK_GAP)
            )


def cards_pdf(faces: Faces, names: Sequence[str], paper: str = "a4", *, backs: bool = True) -> bytes:
    """A page of fronts, then one of their backs, and so on. The same cards give the same bytes."""
    grid = _Grid(*PAPERS[match("paper", paper, PAPERS)])
    fronts, behind, painter = drawn(faces, names)
    title = f"{faces.ruleset.title or faces.ruleset.name}: cards"
    stream, each_page = io.BytesIO(), grid.rows * grid.columns
    metadata = {"Creator": f"tcgkit {__version__}", "Title": title, "CreationDate": None}
    with own_settings(), PdfPages(stream, metadata=metadata) as pdf:
        for start in range(0, len(names), each_page):
            page = list(enumerate(names[start : start + each_page]))
            parts: list[Placed] = [(*grid.place(index), fronts[name].marks) for index, name in page]
            pdf.savefig(painter.figure(grid.width, grid.height, [*parts, (0, 0, list(grid.cut_marks()))]))
            if backs:
                parts = [(*grid.place(i, behind=True), behind[faces.back_of(x)].marks) for i, x in page]
                bleeds: list[Placed] = [(x, y, [_spread(marks[0], _BLEED)]) for x, y, marks in parts]
                parts = [(x, y, [_spread(marks[0], 0), *marks[1:]]) for x, y, marks in parts]
                pdf.savefig(painter.figure(grid.width, grid.height, [*bleeds, *parts]))
    return stream.getvalue()


def _spread(ground: Mark, bleed: float) -> Mark:
    """The ground of a back, with square corners and past its edges, since no printer lines two sides up."""
    assert isinstance(ground, Box | Picture)
    size = -bleed, -bleed, WIDTH + 2 * bleed, HEIGHT + 2 * bleed
    return Box(*size, ground.fill) if isinstance(ground, Box) else Picture(*size, ground.jpeg)
