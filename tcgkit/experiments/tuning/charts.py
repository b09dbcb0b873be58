"""The charts of a tuning: its trials by their size, or each figure before and after the patch."""

import math
from collections.abc import Sequence

from matplotlib.figure import Figure

from tcgkit.display import style
from tcgkit.experiments.charts import ROW, metric_axis
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import Target
from tcgkit.experiments.tuning.records import Attempt
from tcgkit.experiments.wording import amount


def by_size(trials: Sequence[Attempt], targets: Sequence[Target], answer: Attempt | None) -> Figure:
    """Each trial by the size of its change, with the target's band, and the answer's on fresh seeds."""
    chart, grid = style.figure(0.9 + 2 * len(targets), rows=len(targets), sharex=True, squeeze=False)
    for axes, target in zip(grid[:, 0], targets, strict=True):
        band, values = target.band, [target.of(each.levels).estimate for each in trials]
        axes.axhspan(band.low, band.high, color=style.GREEN, alpha=0.18, linewidth=0, label="target")
        axes.plot([each.size for each in trials], values, "o", color=style.GREY, markersize=4, label="trials")
        if answer:
            figure = target.of(answer.levels)
            axes.vlines(answer.size, figure.low, figure.high, color=style.RED, linewidth=2)
            axes.plot(answer.size, figure.estimate, "D", color=style.RED, label="on fresh seeds")
        metric_axis(axes, target.name)
    style.legend(grid[0, 0])
    grid[-1, 0].set_xlabel("Size of the change (1 is a key's whole span)")
    return chart


def before_and_after(targets: Sequence[Target], before: Levels, after: Levels | None) -> Figure:
    """A row for each figure, scaled so that all their bands lie together."""
    chart, axes = style.figure(1.2 + 1.3 * ROW * len(targets), width=6.2)
    axes.axvspan(-1, 1, color=style.GREEN, alpha=0.18, linewidth=0, label="fine")
    sides = [(before, style.GREY, "o", "before"), *([(after, style.BLUE, "D", "after")] if after else [])]
    for row, target in enumerate(targets):
        for place, (found, colour, marker, name) in enumerate(sides):
            figure, y = target.of(found), row + 0.3 * (place - (len(sides) - 1) / 2)
            low, centre, high = (_scaled(target, x) for x in (figure.low, figure.estimate, figure.high))
            axes.plot([low, high], [y, y], color=colour, linewidth=2)
            axes.plot(centre, y, marker, color=colour, markersize=5, label=None if row else name)
        text = " → ".join(amount(target.of(side[0]).estimate, target.is_rate) for side in sides)
        axes.text(1.02, row, text, transform=axes.get_yaxis_transform(), va="center", fontsize=9)
    axes.set_yticks(range(len(targets)), style.labels((each.name for each in targets), 28), fontsize=9)
    axes.set_xticks([-1, 1], ["least", "most"], fontsize=9)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(targets) - 0.4, -0.6)
    chart.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=9)
    return chart


def _scaled(target: Target, value: float) -> float:
    """The band runs from -1 to 1. An open one starts at zero, or ends at twice its start."""
    low = target.band.low if math.isfinite(target.band.low) else 0.0
    high = target.band.high if math.isfinite(target.band.high) else 2 * low
    return (2 * value - low - high) / (high - low or 1.0)
