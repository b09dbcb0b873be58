"""The load on a player: actions, options, interruptions and values to keep track of, and their causes."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
from attrs import evolve

from tcgkit.compiler import program_of
from tcgkit.engine import State, View
from tcgkit.ruleset import Ruleset
from tcgkit.runner import Run
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.sums import Sums, mean

MEASURES = {
    "actions": "whole actions a turn",
    "choices": "further choices a turn",
    "passes": "passes a turn",
    "options": "options an action",
    "interruptions": "interruptions a turn",
    "values": "values to keep track of",
    "abilities": "cards in play with an effect",
}
_PER_TURN = ("actions", "choices", "passes", "interruptions")
_CARD_EFFECTS = "card effects"


def cause_table(ruleset: Ruleset, load: pd.DataFrame, turns: float) -> pd.DataFrame:
    """By the rule that asks: decisions of each sort a turn, all players' together, and options an action."""
    steps = {step.step: step for step in (*ruleset.setup, *ruleset.turn)}
    role, within, question, prompt = (load[x].astype(str) for x in ("role", "within", "question", "prompt"))
    is_pass = (load["passes"] > 0) & (role != "may")
    is_offer = role.isin(["step", "response"]) & ~is_pass
    # A choice that a step asks outright, as a bid is, stands alone. Others finish what an action began.
    is_action = is_offer | (~is_pass & within.isin(list(steps)))
    at_once = within.isin(_simultaneous(ruleset))
    asker = within.where(~within.isin(["", *ruleset.cards]), _CARD_EFFECTS)
    taken = load["decisions"] * ~is_pass
    table = pd.DataFrame(
        {
            "rule": prompt.where(is_offer, question.where(role.isin(["step", "response"]), asker)),
            "actions": taken * is_action,
            "choices": taken * ~is_action,
            "passes": load["decisions"] * is_pass,
            "interruptions": load["off_turn"] * ~at_once,
            "options": load["options"] * is_action,
        }
    )
    table = table.groupby("rule").sum()
    table["options"] /= table["actions"].where(table["actions"] > 0)
    table[list(_PER_TURN)] /= turns or math.nan
    busy = table[list(_PER_TURN)].sum(axis=1)
    return table.loc[busy[busy > 0].sort_values(ascending=False, kind="stable").index].reset_index()


def decision_load(ruleset: Ruleset, runs: Sequence[Run], turns: Sequence[float]) -> dict[str, Estimate]:
    """The totals of `cause_table`. Runs keep only sums of these, so intervals need several replicates."""
    tables = [cause_table(ruleset, run.load, count) for run, count in zip(runs, turns, strict=True)]
    sums = {
        name: Sums.of_totals([x[name].sum() for x in tables] * np.array(turns), turns) for name in _PER_TURN
    }
    actions = np.array([x["actions"].sum() for x in tables]) * turns
    options = np.array([(x["options"] * x["actions"]).sum() for x in tables]) * turns
    sums["options"] = Sums.of_totals(options, actions)
    figures = {name: each.estimate().within(0, math.inf) for name, each in sums.items()}
    return {name: evolve(x, count=sum(map(len, runs)) if x.count else 0) for name, x in figures.items()}


def tracked(
    ruleset: Ruleset, games: Iterable[Iterable[State]], every: int = 1
) -> tuple[dict[str, Estimate], pd.DataFrame]:
    """What a player has to hold in mind at the start of a turn, in all and by name, from some replayed games.

    A value counts while it differs from what is printed on its card, or from what it was when the game began.
    Only one turn in `every` is looked at.
    """
    by_name: Counter[tuple[str, str]] = Counter()
    rows = []
    for number, states in enumerate(games):
        began: dict[tuple[str, ...], object] = {}
        turn = -1
        for state in states:
            if state.turn != turn and not state.over:
                is_first, turn = turn < 0, state.turn
                is_counted = turn > 0 and not (turn + number) % every
                if is_first or is_counted:
                    changed = list(_changed(ruleset, view := state.view(), began))
                if is_counted:
                    by_name.update(changed)
                    rows.append((number, len(changed), _active_cards(ruleset, view)))
    game, values, abilities = np.array(rows).reshape(-1, 3).T
    totals = {}
    for name, counts in (("values", values), ("abilities", abilities)):
        totals[name] = evolve(mean(counts, game).within(0, math.inf), count=len(set(game)))
    named = [(name, holder, count / len(rows)) for (holder, name), count in by_name.most_common()]
    return totals, pd.DataFrame(named, columns=["value", "kept_on", "at_a_time"])


def load_table(figures: dict[str, Estimate]) -> pd.DataFrame:
    return pd.DataFrame(
        {"measure": text} | figures[name].columns("mean") | {"games": figures[name].count}
        for name, text in MEASURES.items()
    )


def _simultaneous(ruleset: Ruleset) -> list[str]:
    """The steps and verbs in which all players choose as a matter of course, so that none interrupts."""
    steps = (*ruleset.setup, *ruleset.turn)
    blocks = [rule.name for rule, facts in program_of(ruleset).rules.items() if facts.simultaneous]
    return blocks + [step.step for step in steps if step.each]


def _changed(ruleset: Ruleset, view: View, began: dict[tuple[str, ...], object]) -> Iterator[tuple[str, str]]:
    for place, side in enumerate((*view.players, view.shared)):
        holder = "the game" if side is view.shared else "players"
        for name, value in side.values.items():
            if began.setdefault((holder, str(place), name), value) != value:
                yield holder, name
        for card in (card for cards in side.zones.values() for card in cards if card.name):
            printed = ruleset.cards[str(card.name)].stats
            for name, value in card.values.items():
                if variable := ruleset.card_state.get(name):
                    blank = not variable.start or variable.start.text.casefold() in ("0", "false", "none")
                    differs = (
                        bool(value) if blank else began.setdefault((str(card.name), name), value) != value
                    )
                else:
                    differs = (
                        name in ruleset.stats and isinstance(value, int) and value != printed.get(name, 0)
                    )
                if differs:
                    yield "cards", name


def _active_cards(ruleset: Ruleset, view: View) -> int:
    sides = (*view.players, view.shared)
    seen = [
        (ruleset.cards[x.name], x.zone)
        for side in sides
        for cards in side.zones.values()
        for x in cards
        if x.name
    ]
    return sum(bool(card.effect) and zone in ruleset.card_types[card.type].active_in for card, zone in seen)
