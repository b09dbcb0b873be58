"""Rows that sum up the cards around them. A card may be called Total, so the figures are checked too."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from attrs import frozen

from tcgkit.ruleset.cards import is_blank
from tcgkit.ruleset.model import Model
from tcgkit.ruleset.problems import Log
from tcgkit.ruleset.spelling import fold, shorten, word
from tcgkit.ruleset.written_cards import WrittenCard

_SUMS = (
    "total|totals|subtotal|subtotals|sub total|grand total|sum|σ|summe|gesamt|gesamtsumme|"
    "zwischensumme|somme|sous total|totale|totaal|suma|soma|razem|итого|всего|"
    "합계|소계|총계|총합|合計|小計|総計|合计|小计|总计"
)
_MEANS = "average|averages|avg|mean|durchschnitt|mittelwert|moyenne|promedio|média|средний|среднее|평균|平均"
_LABEL = re.compile(rf"\b(?:(?P<sum>{_SUMS})|{_MEANS})\b")
# These could well be a card's whole name, so their figures decide.
_WEAK = frozenset({"mean", "soma", "somme", "σ", "média"})
# These are names as often as not, so they count only under a total.
_FOLLOWERS = frozenset({"min", "max", "minimum", "maximum", "median", "count", "stdev"})
_FEWEST_UNLABELLED = 6  # figures that must add up before a row with any other name is doubted
_AS_CARD = "if it is a card, write it under `cards:`"
_AS_TOTAL = "if it is a total, list it in the sheet's `skip:`"

_Row = WrittenCard | None  # None is an empty row


@frozen
class _Label:
    is_mean: bool
    is_whole: bool  # it is `Total`, and not `Total units` or `Total Eclipse`


def split_totals(rows: list[_Row], ruleset: Model, log: Log) -> tuple[list[WrittenCard], list[WrittenCard]]:
    """The cards and the totals. Any row that could be the other gets a warning."""
    labels = [_label(row) if row else None for row in rows]
    ledger = _Ledger(rows, labels, ruleset)
    cards: list[WrittenCard] = []
    totals: list[WrittenCard] = []
    for index, (row, label) in enumerate(zip(rows, labels, strict=True)):
        if row:
            follows = bool(totals) and rows[index - 1] is totals[-1]
            is_total, doubt = ledger.judge(index, row, label, follows)
            (totals if is_total else cards).append(row)
            if doubt:
                log.warn(row.place, f"'{shorten(row.name)}' {doubt}")
    return cards, totals


def _label(row: WrittenCard) -> _Label | None:
    """From the row's name, or from any other cell if it has none or a number stands there."""
    named = any(map(str.isalpha, row.name))
    others = [row.given["type"].text if "type" in row.given else "", *row.notes.values()]
    for text in [row.name] if named else others:
        words = " ".join(re.findall(r"\w+", fold(text)))
        if found := _LABEL.search(words):
            return _Label(
                is_mean=not found["sum"], is_whole=named and found[0] == words and words not in _WEAK
            )
    return None


def _figure(text: str) -> tuple[float, float]:
    """A cell's number, and how far the rounding of its decimals may have moved it."""
    plain = fold(text).replace(",", ".")
    decimals = len(plain.partition(".")[2])
    return float(plain), max(1e-9, 0.5 * 10**-decimals * bool(decimals))


class _Ledger:
    """Running sums of a sheet's numbers, so that any block of rows is summed at once."""

    def __init__(self, rows: list[_Row], labels: list[_Label | None], ruleset: Model) -> None:
        self.kinds = {word(kind) for kind in ruleset.card_types}
        self.inherited = set(map(fold, ruleset.cards))
        numeric = [name for name, stat in ruleset.stats.items() if stat.type == "number"]
        self.figures = [dict(self.read(row, numeric)) if row else {} for row in rows]
        counted = [
            bool(row and self.is_summed_up(row, label)) for row, label in zip(rows, labels, strict=True)
        ]
        own = [figures if card else {} for figures, card in zip(self.figures, counted, strict=True)]
        self.sums = {key: [0.0, *accumulate(x[key][0] if key in x else 0 for x in own)] for key in numeric}
        self.counts = {key: [0, *accumulate(key in x for x in own)] for key in numeric}
        self.cards = [0, *accumulate(counted)]
        # Where blocks end, as numbers of cards above: at any row that isn't a card, and at totals alone.
        breaks = [index for index, card in enumerate(counted) if not card]
        self.edges = [
            sorted({0, self.cards[-1], *(self.cards[index] for index in each)})
            for each in (breaks, [index for index in breaks if rows[index]])
        ]

    @staticmethod
    def read(row: WrittenCard, numeric: list[str]) -> Iterator[tuple[str, tuple[float, float]]]:
        for key in row.given.keys() & numeric:
            with suppress(ValueError):
                yield key, _figure(row.given[key].text)

    def is_typed(self, row: WrittenCard) -> bool:
        return "type" in row.given and word(row.given["type"].text) in self.kinds

    def is_surely_card(self, row: WrittenCard) -> bool:
        """Whether it has rules, or is a card of the game that this sheet changes."""
        cells = [row.given[key] for key in ("effect", "text") if key in row.given]
        return fold(row.name) in self.inherited or any(
            not is_blank(x) and not x.text.isdigit() for x in cells
        )

    def is_summed_up(self, row: WrittenCard, label: _Label | None) -> bool:
        return bool(row.name) and (
            not label or self.is_surely_card(row) or (self.is_typed(row) and not label.is_whole)
        )

    def judge(self, index: int, row: WrittenCard, label: _Label | None, follows: bool) -> tuple[bool, str]:
        """Whether a row is a total, and what to say if that is in doubt."""
        if self.is_surely_card(row):
            return False, ""
        typed, figures = self.is_typed(row), len(self.figures[index])
        if not label and typed:
            return False, ""
        if not label and follows and fold(row.name).strip(":. ") in _FOLLOWERS:
            return True, ""
        summed = self.summed(index, is_mean=bool(label and label.is_mean))
        if not row.name:
            return bool(label) or summed > 1, ""
        if not label:
            doubted = summed > 2 and summed * figures >= _FEWEST_UNLABELLED and self.ends_block(index)
            return False, f"is read as a card, though it adds up the rows near it; {_AS_TOTAL}" * doubted
        if label.is_whole and (summed or not typed):
            stale = bool(figures) and not summed
            return True, f"is left out as a total, though it doesn't add up; {_AS_CARD}" * stale
        if summed > 1 and not typed:
            return True, f"is left out as a total of the rows near it; {_AS_CARD}"
        doubted = label.is_whole or summed > 1 or not typed
        return False, f"is read as a card; {_AS_TOTAL}, and if not, give it the effect `none`" * doubted

    def ends_block(self, index: int) -> bool:
        edges, below = self.edges[0], self.cards[index + 1]
        return edges[bisect_left(edges, below)] == below

    def summed(self, index: int, *, is_mean: bool) -> int:
        """How many cards a row's figures all sum up: a block above or below it, or the whole sheet."""
        above, below, last = self.cards[index], self.cards[index + 1], self.cards[-1]
        blocks = {(0, above), (below, last), (0, last)}
        for edges in self.edges:
            blocks.add((edges[max(0, bisect_left(edges, above) - 1)], above))
            blocks.add((below, edges[min(len(edges) - 1, bisect_right(edges, below))]))
        figures = self.figures[index]
        fitting = (
            end - start
            for start, end in blocks
            if all(self.fits(key, *figure, start, end, is_mean) for key, figure in figures.items())
        )
        return max(fitting, default=0) if any(value for value, _ in figures.values()) else 0

    def fits(self, key: str, value: float, slack: float, start: int, end: int, is_mean: bool) -> bool:
        top, bottom = bisect_left(self.cards, start), bisect_left(self.cards, end)
        total, count = (each[key][bottom] - each[key][top] for each in (self.sums, self.counts))
        return abs(value - (total / max(count, 1) if is_mean else total)) <= slack
