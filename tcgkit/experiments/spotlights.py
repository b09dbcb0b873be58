"""What leads a comparison: the figures of the cards that a tweak changes, and of the actions it touches."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.cards.changes import PICK_RATE, PLAY_RATE, VALUE, CardChange, card_changes
from tcgkit.arena.measurements import Measurements
from tcgkit.arena.tolerances import RATE_CHANGE, negligible, tolerances
from tcgkit.display.pages import Noted, listed
from tcgkit.experiments.changes import FIGURES, Changes, difference_row
from tcgkit.experiments.results import Section
from tcgkit.experiments.subjects import changed_cards, touched_actions
from tcgkit.experiments.wording import Row, amount, shift, shift_text, verdict_text
from tcgkit.stats.metrics import CARD, USES
from tcgkit.stats.verdicts import CHANGED, NEGLIGIBLE, Band, judge

CARD_COLUMNS = ["name", "card", "measure", "tweaked", *FIGURES]
ACTION_COLUMNS = ["name", "action", "role", "touched", *FIGURES]
_CARD_SHARE = 0.5  # of a side's games
_VALUE_CHANGE = 1 / 3  # of the tolerance of a card
_MOST_CARDS, _MOST_OTHERS = 6, 3
_VERBS = {PICK_RATE: "taken", PLAY_RATE: "played"}


@frozen(eq=False)
class Spotlight:
    """Of one variant. `named` has the cards that it changes, and `absent` those of them that nobody had."""

    named: list[str]
    absent: list[str]
    cards: pd.DataFrame
    actions: pd.DataFrame

    @staticmethod
    def of(played: Changes, name: str) -> "Spotlight":
        base, variant = played.sides(name)
        named, found, cards = changed_cards(base.ruleset, variant.ruleset), played.measured[name], []
        if had := [card for card in named if found.has(CARD, card)]:
            with progress.stage(f"Pricing {listed(had, 2)}", 1.0):
                games = round(_CARD_SHARE * played.plan.games)
                changes = [x for x in card_changes(base, variant, had, games) if x.measure != PLAY_RATE]
            cards = list(_card_rows(played, [*changes, *_play_rates(played.found(name))], had))
        tables = (
            pd.DataFrame([{"name": name, **row} for row in rows], columns=columns)
            for rows, columns in ((cards, CARD_COLUMNS), (_action_rows(played, name), ACTION_COLUMNS))
        )
        return Spotlight(named, [card for card in named if card not in had], *tables)

    def sections(self, full: bool) -> list[Section]:
        return [*self._card_sections(full), *self._action_sections()]

    def _card_sections(self, full: bool) -> Iterator[Section]:
        had = [card for card in self.named if card not in self.absent]
        shown, others = had if full else had[:_MOST_CARDS], self.cards[~self.cards["tweaked"].astype(bool)]
        own = self.cards[self.cards["card"].isin(shown)]
        lines = [_card_line(card, own[own["card"] == card]) for card in had[:_MOST_CARDS]]
        lines += [f"It changes {len(had) - _MOST_CARDS} more cards."] if len(had) > _MOST_CARDS else []
        if self.absent:
            lines.append(f"Nobody had {listed(self.absent)} in these games, so they can't show that change.")
        rates = own[(own["measure"] != VALUE) & (own["verdict"] == CHANGED)]
        way = -1 if rates["difference"].sum() > 0 else 1
        heirs = others[others["measure"].isin(rates["measure"]) & (way * others["difference"] > 0)]
        heirs = heirs.assign(sure=heirs["verdict"] == CHANGED, size=heirs["difference"].abs())
        heirs = (
            heirs.sort_values(["sure", "size"], ascending=False).drop_duplicates("card").head(_MOST_OTHERS)
        )
        if told := [f"{row['card']} is {_rate_text(row)}" for _, row in heirs[heirs["sure"]].iterrows()]:
            lines.append(f"{'In its place' if way > 0 else 'Making way for it'}: {'; '.join(told)}.")
        elif len(heirs):
            lines.append(
                f"No one card is shown to have {'taken its place' if way > 0 else 'made way'}. "
                f"Those that moved most are {listed(list(heirs['card']))}."
            )
        rows = pd.concat([own.sort_values("card", kind="stable"), heirs])
        cells = [[row["card"], row["measure"], *_cells(row, rate=True)] for _, row in rows.iterrows()]
        if lines:
            columns = ["card", "measure", "difference", "verdict", "base", "variant"]
            yield Section(lines=lines, table=pd.DataFrame(cells, columns=columns))

    def _action_sections(self) -> Iterator[Section]:
        rows = self.actions.assign(size=self.actions["difference"].abs() / self.actions["tolerance"])
        rows = rows.sort_values("size", ascending=False, kind="stable")
        own = rows[rows["touched"].astype(bool)]
        if own.empty:
            return
        others = rows.drop(own.index)
        others = others[others["verdict"] == CHANGED].head(_MOST_OTHERS)
        moved = own[own["verdict"] == CHANGED].head(_MOST_OTHERS)
        line = f"It touches {listed(list(own['action']))}. "
        if len(moved):
            line += f"In a game, {_uses_text(moved)}."
        else:
            line += f"How often {'that is' if len(own) == 1 else 'those are'} used "
            line += "hardly changes." if set(own["verdict"]) == {NEGLIGIBLE} else "isn't shown to change."
        line += f" Besides, {_uses_text(others)}." if len(others) else ""
        cells = [[row["action"], *_cells(row, rate=False)] for _, row in pd.concat([own, others]).iterrows()]
        columns = ["uses a game", "difference", "verdict", "base", "variant"]
        yield Section(lines=[line], table=pd.DataFrame(cells, columns=columns))


def _play_rates(found: Measurements) -> Iterator[CardChange]:
    """From the comparison's own games, which are more, and which know of a card that is no longer offered."""
    for key in (key for key in found.sums if key[0] == CARD):
        before, after = (found.total(*key).side(baseline=each).estimate(rate=True) for each in (True, False))
        if before.estimate + after.estimate > 0:
            yield CardChange(key[1], PLAY_RATE, before, after, found.estimate(*key))


def _card_rows(played: Changes, changes: Sequence[CardChange], named: list[str]) -> Iterator[dict[str, Any]]:
    """The tweaked cards are judged apart from the many others, which would blunt their verdicts."""
    value = _VALUE_CHANGE * tolerances(played.base.ruleset)["card"]
    for is_tweaked in (True, False):
        family = [each for each in changes if (each.card in named) == is_tweaked]
        bands = [Band.around(0, value if each.measure == VALUE else RATE_CHANGE) for each in family]
        verdicts = judge([each.change for each in family], bands, changes=True) if family else []
        for each, judged in zip(family, verdicts, strict=True):
            row = difference_row(judged, each.before.estimate, each.after.estimate, played.plan.games)
            yield {"card": each.card, "measure": each.measure, "tweaked": is_tweaked, **row}


def _action_rows(played: Changes, name: str) -> Iterator[dict[str, Any]]:
    base, variant = (each.ruleset for each in played.sides(name))
    found, touched = played.found(name), {(USES, x.role, x.name) for x in touched_actions(base, variant)}
    keys = [key for key in found.sums if key[0] == USES and (key[1] != "verb" or key in touched)]
    # The unit of these figures is a batch of games, which holds the many deals that a verdict asks for.
    deals = found.estimate("unfinished_rate").deals
    for is_touched in (True, False):
        family = [key for key in keys if (key in touched) == is_touched]
        means = [[found.total(*key).side(baseline=x).moments().mean for x in (True, False)] for key in family]
        bands = [Band.around(0, negligible({}, (USES,), before)) for before, _ in means]
        figures = [evolve(found.estimate(*key), deals=deals) for key in family]
        for key, sides, judged in zip(
            family, means, judge(figures, bands, changes=True) if family else [], strict=True
        ):
            row = difference_row(judged, sides[0], sides[1], played.plan.games)
            yield {"action": key[2], "role": key[1], "touched": is_touched, **row}


def _card_line(card: str, rows: pd.DataFrame) -> str:
    if rows.empty:
        return f"{card} is in these games, but nobody plays or takes it, and chance can't stand in for it."
    parts = [
        f"a copy is worth {shift(row['variant'], True)} points instead of {shift(row['base'], True)}"
        if row["measure"] == VALUE
        else f"it is {_rate_text(row)}"
        for _, row in rows.iterrows()
    ]
    verdicts = set(rows["verdict"])
    verdict = "changed" if CHANGED in verdicts else "isn't shown to have changed"
    return f"{card} {'hardly changed' if verdicts == {NEGLIGIBLE} else verdict}: {'; '.join(parts)}."


def _rate_text(row: Row) -> str:
    return f"{_VERBS[row['measure']]} {row['variant']:.0%} of the time instead of {row['base']:.0%}"


def _uses_text(rows: pd.DataFrame) -> str:
    return "; ".join(
        f"{row['action']} is used {row['variant']:,.2f} times instead of {row['base']:,.2f}"
        for _, row in rows.iterrows()
    )


def _cells(row: Row, *, rate: bool) -> list[Noted]:
    written = shift if row.get("measure") == VALUE else amount
    sides = (Noted(written(row[side], rate)) for side in ("base", "variant"))
    return [shift_text(row, rate=rate), verdict_text(row), *sides]
