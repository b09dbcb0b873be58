"""What the page's section on cards shows of one table of values."""

import pandas as pd
from attrs import frozen

from tcgkit.arena.cards import prices
from tcgkit.display.cards import Faces

_MOST_PROBLEMS, _MOST_FACES, _FACES_AT_AN_END = 8, 10, 2
_STATUSES = {
    prices.TOO_STRONG: "A suspect that stood out again on fresh deals, above its peers.",
    prices.TOO_WEAK: "A suspect that stood out again on fresh deals, below its peers.",
    prices.UNDECIDED: "A suspect that fresh deals neither confirmed nor cleared. More --games may tell.",
    prices.CLEARED: "A suspect that lay with its peers on fresh deals.",
    prices.IN_LINE: "It lies with its peers, and so does its whole interval.",
    prices.NO_SIGN: "No suspect, but its interval is too wide to be sure that it is in line. Raise --games.",
    prices.NO_PEERS: "Too few cards of its pool cost about as much.",
    prices.TOO_RARE: "Chance gave it too seldom for a value.",
    prices.NOT_JUDGED: "Everyone starts with it, or it is dealt and has no cost. It may be meant to differ.",
}
_NAMED = (prices.TOO_STRONG, prices.TOO_WEAK, prices.UNDECIDED, prices.CLEARED)
_LISTED = "card", "pool", "cost", "value", "edge", "status", "pick_rate", "play_rate"


def pooled_names(values: pd.DataFrame) -> "pd.Series[str]":
    """A card that is in several pools is judged in each, so its name comes with the pool's."""
    names = values["card"]
    return names.where(~names.duplicated(keep=False), names + " (" + values["pool"] + ")")


@frozen(eq=False)
class CardSection:
    values: pd.DataFrame

    def statuses(self) -> list[tuple[str, int, list[str], str]]:
        """Each status in use: how many have it, their names if they were suspects, and its meaning."""
        names = {x: pooled_names(self.values)[self.values["status"] == x] for x in _STATUSES}
        return [(x, len(y), list(y) if x in _NAMED else [], _STATUSES[x]) for x, y in names.items() if len(y)]

    def shown(self) -> pd.DataFrame:
        """The cards that are shown whole: those that stand out most, and the best and the worst."""
        values = self.values.dropna(subset="value")
        problems = values[values["status"].isin([prices.TOO_STRONG, prices.TOO_WEAK])]
        ends = values.head(_FACES_AT_AN_END), values.tail(_FACES_AT_AN_END)
        wanted = pd.concat(
            [problems.sort_values("edge", key=abs, ascending=False).head(_MOST_PROBLEMS), *ends]
        )
        return wanted.drop_duplicates("card").head(_MOST_FACES).sort_index()

    def listing(self, faces: Faces) -> pd.DataFrame:
        """Every card, with its text."""
        names = [x + end for x in _LISTED for end in ("", "_low", "_high") if x + end in self.values]
        table = self.values[names].assign(text=self.values["card"].map(faces.text))
        return table.drop(columns=["pool"] * (table["pool"].nunique() == 1)).dropna(axis=1, how="all")
