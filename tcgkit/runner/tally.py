"""The sums from which a run's summary is made. They add up alike however the games were split."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from tcgkit.compiler.catalog import Catalog
from tcgkit.engine.layout import Status
from tcgkit.engine.outcomes import ending_text
from tcgkit.runner import driver
from tcgkit.stats.drift import Drift
from tcgkit.stats.sums import Key, Sums

OUTCOMES = ("draws", "first_wins", "second_wins", "capped", "errors")
_CAPPED, _ERROR = OUTCOMES.index("capped"), OUTCOMES.index("errors")
_HALF_POINTS = {"draws": 1, "first_wins": 2, "second_wins": 0}  # of the first seat


@frozen
class Tally:
    """`deals` counts deals by their outcomes with A first and with B first, as `draws/capped` or `/draws`."""

    games: int = 0
    turns: int = 0
    decisions: int = 0
    checksum: int = 0
    deals: dict[str, int] = Factory(dict)
    endings: dict[str, int] = Factory(dict)
    examples: dict[str, int] = Factory(dict)  # the first game with each ending


def outcome_codes(results: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each game, its place in OUTCOMES."""
    status = results[:, driver.STATUS]
    return np.where(status == Status.FINISHED, results[:, driver.WINNER], status + (_CAPPED - Status.CAPPED))


def ending_codes(catalog: Catalog, results: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
    """The endings' names, then the causes of any caps and errors; and each game's place among them."""
    names = {name: code for code, name in enumerate(catalog.endings)}
    codes = results[:, driver.ENDING] - 1
    if (unfinished := results[:, driver.STATUS] != Status.FINISHED).any():
        causes = results[unfinished, driver.STATUS : driver.LAST_KIND + 1]
        distinct, which = np.unique(causes, axis=0, return_inverse=True)
        found = [names.setdefault(ending_text(catalog, *cause), len(names)) for cause in distinct.tolist()]
        codes[unfinished] = np.array(found)[which.ravel()]
    return list(names), codes


def tally(catalog: Catalog, start: int, seating: NDArray[np.int32], played: driver.Recording) -> Tally:
    """The sums over some games. They begin with a whole pair."""
    results = played.results
    names, codes = ending_codes(catalog, results)
    uses = np.bincount(codes).tolist()
    return Tally(
        len(results),
        int(results[:, driver.TURNS].sum(dtype=np.int64)),
        int(results[:, driver.DECISIONS].sum(dtype=np.int64)),
        played.checksum % 2**64,
        _deals(outcome_codes(results), seating[:, driver.DEAL]),
        {names[code]: count for code, count in enumerate(uses) if count},
        {names[code]: start + int((codes == code).argmax()) for code, count in enumerate(uses) if count},
    )


def _deals(outcomes: NDArray[np.int32], deals: NDArray[np.int32]) -> dict[str, int]:
    found, kinds, paired = Counter[str](), len(OUTCOMES), len(outcomes) // 2 * 2
    shared = deals[0:paired:2] == deals[1:paired:2]
    pairs = (outcomes[0:paired:2] * kinds + outcomes[1:paired:2]) * 2 + shared
    for code, count in enumerate(np.bincount(pairs).tolist()):
        one, other = (OUTCOMES[each] for each in divmod(code // 2, kinds))
        for key in [f"{one}/{other}"] if code % 2 else [f"{one}/", f"/{other}"]:
            found[key] += count
    if paired < len(outcomes):
        found[f"{OUTCOMES[outcomes[-1]]}/"] += 1
    return dict(+found)


def total(tallies: Iterable[Tally]) -> Tally:
    """The sum of tallies that are in the order of their games."""
    games = turns = decisions = checksum = 0
    deals, endings = Counter[str](), Counter[str]()
    examples: dict[str, int] = {}
    for each in tallies:
        games, turns, decisions = games + each.games, turns + each.turns, decisions + each.decisions
        checksum = (checksum + each.checksum) % 2**64
        deals.update(each.deals)
        endings.update(each.endings)
        examples = each.examples | examples
    return Tally(games, turns, decisions, checksum, dict(deals), dict(endings), examples)


def summary(sums: Tally, play_seconds: float, drifts: Mapping[Key, Drift] | None = None) -> dict[str, Any]:
    counts = Counter[str]()
    for key, count in sums.deals.items():
        for outcome in key.split("/"):
            counts[outcome] += count
    return {
        "games": sums.games,
        **{name: counts[name] for name in ("first_wins", "second_wins", "draws", "capped", "errors")},
        "first_score": _score(sums.deals, "first_score", drifts),
        "a_score": _score(sums.deals, "a_score", drifts),
        "mean_turns": sums.turns / sums.games,
        "mean_decisions": sums.decisions / sums.games,
        "endings": dict(sorted(sums.endings.items(), key=lambda pair: (-pair[1], pair[0]))),
        "digest": hashlib.sha256(f"{sums.games} {sums.checksum}".encode()).hexdigest()[:16],
        "play_seconds": play_seconds,
    }


def _score(deals: dict[str, int], name: str, drifts: Mapping[Key, Drift] | None) -> dict[str, float | None]:
    """The score over finished games, with the deal as the unit of its interval."""
    halves = [
        [
            2 - _HALF_POINTS[outcome] if name == "a_score" and a_seat else _HALF_POINTS[outcome]
            for a_seat, outcome in enumerate(key.split("/"))
            if outcome in _HALF_POINTS
        ]
        for key in sorted(deals)
    ]
    repeats = [deals[key] for key in sorted(deals)]
    score = Sums.of_totals([sum(x) / 2 for x in halves], list(map(len, halves)), repeats).estimate(rate=True)
    if not score.count:
        return {"estimate": None, "low": None, "high": None}
    if not drifts or (name,) not in drifts:
        return {"estimate": score.estimate, "low": score.low, "high": score.high}
    score = drifts[name,].allow(score).within(0, 1)
    return {key: getattr(score, key) for key in ("estimate", "low", "high", "drift", "settled")}
