"""The look of every chart: its size, colours and fonts, and labels that stay text."""

import base64
import contextlib
import functools
import io
import os
import re
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import matplotlib
from matplotlib import font_manager, rcsetup
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.text import Text

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY, FAINT = "#1c2430", "#6b7480", "#e4e8ec"
PALETTE = (BLUE, RED, GREEN, ORANGE, PURPLE, SKY, GREY)
DIVERGING = LinearSegmentedColormap.from_list("low to high", ["#ee9457", "#f7f7f7", "#5aa9d6"])
"""Light enough at both ends for dark text."""
VERDICT_COLOURS = {"a problem": RED, "fine": BLUE, "undecided": GREY}

WIDTH = 5.4
"""Inches. At this width, ten-point text is still legible when the chart is shrunk to fit a phone."""

_SCREEN_DPI, _SHARPNESS = 100, 1.5
_NO_GLYPH = "Glyph .* missing from|Matplotlib currently does not support"
CJK_FONTS = (
    *("Noto Sans CJK KR", "Noto Sans CJK JP", "Noto Sans KR", "Noto Sans JP", "Source Han Sans"),
    *("Apple SD Gothic Neo", "Hiragino Sans", "Malgun Gothic", "Yu Gothic", "Meiryo", "NanumGothic"),
    *("IPAGothic", "WenQuanYi Zen Hei", "Arial Unicode MS"),
)
_BROWSER_FONTS = "'DejaVu Sans', Verdana, system-ui, sans-serif"
_SETTINGS: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": rcsetup.cycler(color=PALETTE),
    "grid.color": FAINT,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "tcgkit",
}


class Chart(Figure):
    """A matplotlib figure that shows itself in a notebook as an image."""

    def draw(self, renderer: RendererBase) -> None:
        for text in self.findobj(Text):
            text.set_fontfamily(list(_installed_fonts()))
        super().draw(renderer)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        return bundle(self)


def figure(
    height: float = 3.0, *, width: float = WIDTH, rows: int = 1, columns: int = 1, **shared: Any
) -> tuple[Chart, Any]:
    """Like `pyplot.subplots`, with sizes in inches, and without touching matplotlib's global state."""
    with matplotlib.rc_context(_SETTINGS):
        chart = Chart(figsize=(width, height), layout="constrained")
        return chart, chart.subplots(rows, columns, **shared)


def label(text: object, width: int = 26) -> str:
    """A user's text for a chart: on one line, at most `width` letters wide, never read as mathematics."""
    words = unicodedata.normalize("NFC", str(text)).split()
    shown = "".join(letter if letter.isprintable() else " " for letter in " ".join(words))
    if _width(shown) > width:
        # Long names often differ only at the end, so the cut is made before it.
        head, tail = shown[:width], shown[-(width // 6) :] if width >= 6 else ""
        if note := re.search(rf" \(.{{1,{width // 3}}}\)$", shown):  # such as a card's deck
            tail = note[0]
        while head and _width(head + tail) >= width:
            head = head[:-1]
        shown = f"{head}…{tail}"
    return shown.replace("$", r"\$")


def labels(texts: Iterable[object], width: int = 26) -> list[str]:
    """A `label` for each text. Those that would be cut alike are cut where they agree instead."""
    names = [str(each) for each in texts]
    shown, alike = {}, defaultdict(list)
    for name in dict.fromkeys(names):
        alike[label(name, width)].append(name)
    for cut, group in alike.items():
        if len(group) == 1:
            shown[group[0]] = cut
            continue
        agreed = os.path.commonprefix(group)  # noqa: RUF071 (letters are meant)
        start = agreed.rfind(" ", max(0, len(agreed) - width // 4)) + 1 or max(0, len(agreed) - 2)
        for name in group:
            shown[name] = label(f"{name[: width // 4]}…{name[start:]}" if start > width // 4 else name, width)
    # Names that agree in several stretches are numbered.
    counts, seen = Counter(shown.values()), Counter[str]()
    for name, cut in shown.items():
        seen[cut] += 1
        shown[name] = cut if counts[cut] == 1 else f"{cut} #{seen[cut]}"
    return [shown[name] for name in names]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def legend(axes: Axes, columns: int = 3) -> None:
    """A legend above the axes, where it hides no data."""
    axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False, fontsize=9, borderpad=0
    )


def svg(chart: Figure) -> str:
    """An `<svg>` element whose text is left to the browser. The same chart gives the same bytes."""
    stream = io.StringIO()
    with matplotlib.rc_context(_SETTINGS), _no_glyph_warnings():
        chart.savefig(stream, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    text = stream.getvalue()
    return re.sub(r"\s*(<[^>]*>)(?:\n\s*)?", _compact_tag, text[text.index("<svg") :])


def bundle(chart: Figure) -> tuple[dict[str, str], dict[str, Any]]:
    """A chart as a notebook's output, and its metadata: a PNG, which every viewer shows.

    If no font here has some of its letters, it also comes as SVG, for the browser's fonts to draw.
    """
    stream = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        chart.savefig(stream, format="png", dpi=_SHARPNESS * _SCREEN_DPI, metadata={"Software": None})
    data = {"image/png": base64.b64encode(stream.getvalue()).decode(), "text/plain": "<Chart>"}
    if any(re.match(_NO_GLYPH, str(each.message)) for each in caught):
        data["image/svg+xml"] = svg(chart)
    return data, {"image/png": {"width": round(chart.get_figwidth() * _SCREEN_DPI)}}


def _compact_tag(match: re.Match[str]) -> str:
    # Several charts share a page, so the ids of groups would clash; and hundredths of a point are plenty.
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(match[1].split()))
    tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    return re.sub(r"'DejaVu Sans'(, '[^']*')*", _BROWSER_FONTS, tag)


@contextlib.contextmanager
def _no_glyph_warnings() -> Iterator[None]:
    # A glyph that is missing here is only measured, never drawn.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", _NO_GLYPH)
        yield


@functools.cache
def _installed_fonts() -> tuple[str, ...]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ("DejaVu Sans", *[name for name in CJK_FONTS if name in installed][:2])
