"""The rulebook's open points, ranked by how much their other options change the game."""

from collections.abc import Sequence

import pandas as pd
from attrs import frozen

from tcgkit.arena.plans import Plan
from tcgkit.arena.settings import label, written
from tcgkit.experiments.comparing import Compared, compare_rulesets
from tcgkit.experiments.verdicts import CHANGED, NEGLIGIBLE, UNDECIDED
from tcgkit.ruleset import InputError, Ruleset, spelling
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.schedule import named_loadouts

_FIGURES = ["metric", "difference", "low", "high", "tolerance"]
_RANKED = ["ruling", "in_force", "option", "verdict", "impact", *_FIGURES, "about"]
_SMALLEST_UNIT = 1e-9


@frozen(eq=False)
class Ranked:
    """A row for each ruling at its most telling option, a row for each option, and those not played."""

    rulings: pd.DataFrame
    options: pd.DataFrame
    skipped: dict[str, str]
    compared: Compared


def rank_rulings(base: Ruleset, plan: Plan, only: Sequence[str] = ()) -> Ranked:
    """Try each other option of each ruling, one at a time."""
    if not base.rulings:
        raise mistake(f"{base.name} has no rulings; declare its open points under `rulings:`")
    named_loadouts(base, plan.decks)
    settings, skipped = {}, {}
    for name in [spelling.match("ruling", each, base.rulings) for each in only] or base.rulings:
        for option in base.rulings[name].options:
            if option != base.rulings[name].default:
                try:
                    named_loadouts(base.tweak({name: option}), plan.decks)
                    settings[label({name: option})] = (name, option)
                except InputError as error:
                    skipped[label({name: option})] = error.problems[0].cause
    if not settings:
        causes = "".join(f"; {name}: {cause}" for name, cause in skipped.items())
        raise mistake(f"no ruling has another option that these decks can play{causes}")
    variants = {key: base.tweak({name: option}) for key, (name, option) in settings.items()}
    compared = compare_rulesets(base, variants, plan, cards=False, one_family=True)
    rows = []
    for key, (name, option) in settings.items():
        ruling = base.rulings[name]
        described = {"ruling": name, "in_force": written(ruling.default), "option": written(option)}
        metrics = compared.metrics[compared.metrics["name"] == key]
        rows.append(_most_telling(metrics) | described | {"about": ruling.about})
    options = pd.DataFrame(rows)
    options["order"] = options["verdict"].map({CHANGED: 0, UNDECIDED: 1, NEGLIGIBLE: 2})
    options = options.sort_values(["order", "impact"], ascending=[True, False], ignore_index=True)[_RANKED]
    return Ranked(options.drop_duplicates("ruling", ignore_index=True), options, skipped, compared)


def _most_telling(metrics: pd.DataFrame) -> dict[str, object]:
    """Of the metrics with the gravest verdict, the one that moved by the most tolerances."""
    verdict = next(each for each in (CHANGED, UNDECIDED, NEGLIGIBLE) if each in set(metrics["verdict"]))
    rows = metrics[metrics["verdict"] == verdict]
    rows = rows.assign(impact=rows["difference"].abs() / rows["tolerance"].clip(lower=_SMALLEST_UNIT))
    return {str(key): value for key, value in rows.iloc[int(rows["impact"].argmax())].items()}
