"""The sums from which a run's summary is made. They add up alike however the games were split."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from attrs import Factory, frozen
from numpy.typing import NDArray

from tcgkit.bots.native.compiling import native
from tcgkit.bots.native.machine import address_of, doubles, ints
from tcgkit.compiler.catalog import Catalog
from tcgkit.compiler.runtime.cells import FINISHED, WHOLE_SHARE
from tcgkit.engine import Game
from tcgkit.engine.layout import Status
from tcgkit.engine.outcomes import ending_text
from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.runner import driver
from tcgkit.runner.driver import BY_SEAT, SHARES, STATUS
from tcgkit.runner.schedule import A_SEAT, DEAL, DECKS
from tcgkit.stats.seats import is_duel
from tcgkit.stats.sums import Sums

PRODUCTS = 6
"""How many sums over the deals one figure has: those that `Sums.of_products` takes."""


@frozen
class Tally:
    """`products` are for the score and payoff of each seat and of A. Scores are in parts of WHOLE_SHARE."""

    games: int = 0
    turns: int = 0
    decisions: int = 0
    checksum: int = 0
    outcomes: dict[str, int] = Factory(dict)
    products: dict[str, list[int]] = Factory(dict)
    endings: dict[str, int] = Factory(dict)
    examples: dict[str, int] = Factory(dict)  # the first game with each ending

    def sums(self, name: str) -> Sums:
        deals, games, games_squared, total, cross, squares = self.products.get(name, [0] * PRODUCTS)
        unit = WHOLE_SHARE if name.endswith("_score") else 1
        return Sums.of_products(deals, games, games_squared, total / unit, cross / unit, squares / unit**2)


def ending_codes(catalog: Catalog, results: NDArray[np.int32]) -> tuple[list[str], NDArray[np.int32]]:
    """The endings' names, then the causes of any caps and errors; and each game's place among them."""
    names = {name: code for code, name in enumerate(catalog.endings)}
    codes = results[:, driver.ENDING] - 1
    if (unfinished := results[:, STATUS] != Status.FINISHED).any():
        causes = results[unfinished, STATUS : driver.LAST_KIND + 1]
        distinct, which = np.unique(causes, axis=0, return_inverse=True)
        found = [names.setdefault(ending_text(catalog, *cause), len(names)) for cause in distinct.tolist()]
        codes[unfinished] = np.array(found)[which.ravel()]
    return list(names), codes


def tally(game: Game, start: int, seating: NDArray[np.int32], played: driver.Recording) -> Tally:
    """The sums over some games. They begin with a whole round."""
    results = played.results
    names, codes = ending_codes(game.catalog, results)
    uses = np.bincount(codes).tolist()
    return Tally(
        len(results),
        int(results[:, driver.TURNS].sum(dtype=np.int64)),
        int(results[:, driver.DECISIONS].sum(dtype=np.int64)),
        played.checksum % 2**64,
        _outcomes(game.ruleset, results),
        _products(game.ruleset, seating, results),
        {names[code]: count for code, count in enumerate(uses) if count},
        {names[code]: start + int((codes == code).argmax()) for code, count in enumerate(uses) if count},
    )


def _outcomes(ruleset: Ruleset, results: NDArray[np.int32]) -> dict[str, int]:
    statuses = np.bincount(results[:, STATUS], minlength=max(Status) + 1).tolist()
    _, *winners = np.bincount(results[:, driver.WINNERS], minlength=3).tolist()
    found = (
        {"first_wins": winners[0], "second_wins": winners[1]} if is_duel(ruleset) else {"wins": sum(winners)}
    )
    found["losses" if ruleset.cooperative else "draws"] = statuses[Status.FINISHED] - sum(winners)
    found |= {"capped": statuses[Status.CAPPED], "errors": statuses[Status.FAILED]}
    return {name: count for name, count in found.items() if count}


def _products(
    ruleset: Ruleset, seating: NDArray[np.int32], results: NDArray[np.int32]
) -> dict[str, list[int]]:
    count, width = ruleset.player_count, results.shape[1]
    columns = {f"{x}_score": BY_SEAT + SHARES * count + seat for seat, x in enumerate(SEAT_NAMES[:count])}
    if ruleset.payoff:
        columns |= {f"{x}_payoff": width - count + seat for seat, x in enumerate(SEAT_NAMES[:count])}
    columns |= {f"a_{x}": -columns[f"first_{x}"] for x in ("score", "payoff") if f"first_{x}" in columns}
    found, scratch = np.zeros((len(columns), PRODUCTS)), np.zeros(2 * count)
    for sums, column in zip(found, columns.values(), strict=True):
        memory = address_of(seating), address_of(results), address_of(scratch), address_of(sums)
        _sum_deals(*memory, len(results), count, width, column)
    return {name: list(map(int, sums)) for name, sums in zip(columns, found, strict=True)}


@native
def _sum_deals(
    seating: int, results: int, scratch: int, found: int, games: int, seats: int, width: int, column: int
) -> None:
    """Sum one column of the results over the finished games of each deal. Minus a first seat's is A's."""
    counts, totals = doubles(scratch), doubles(scratch + 8 * seats)
    deals = finished = finished_squared = whole = cross = squares = 0.0
    for start in range(0, games, seats):
        first_deal = ints(seating)[(DECKS + 2 * seats) * start + DEAL]
        for game in range(start, min(start + seats, games)):
            plan, row = ints(seating + 4 * (DECKS + 2 * seats) * game), ints(results + 4 * width * game)
            if row[STATUS] == FINISHED:
                deal = plan[DEAL] - first_deal
                counts[deal] += 1
                totals[deal] += row[column if column > 0 else plan[A_SEAT] - column]
        for deal in range(seats):
            count, got = counts[deal], totals[deal]
            counts[deal] = totals[deal] = 0
            deals, finished, finished_squared = (
                deals + (count > 0),
                finished + count,
                finished_squared + count**2,
            )
            whole, cross, squares = whole + got, cross + got * count, squares + got**2
    for place, each in enumerate((deals, finished, finished_squared, whole, cross, squares)):
        doubles(found)[place] = each


def total(tallies: Iterable[Tally]) -> Tally:
    """The sum of tallies that are in the order of their games."""
    games = turns = decisions = checksum = 0
    outcomes, endings = Counter[str](), Counter[str]()
    products: dict[str, list[int]] = {}
    examples: dict[str, int] = {}
    for each in tallies:
        games, turns, decisions = games + each.games, turns + each.turns, decisions + each.decisions
        checksum = (checksum + each.checksum) % 2**64
        outcomes.update(each.outcomes)
        for name, more in each.products.items():
            products[name] = [a + b for a, b in zip(products.get(name, [0] * PRODUCTS), more, strict=True)]
        endings.update(each.endings)
        examples = each.examples | examples
    return Tally(games, turns, decisions, checksum, dict(outcomes), products, dict(endings), examples)


def from_data(data: dict[str, Any]) -> Tally:
    """A stored tally. Format 1 has no payoffs, and counts `deals` by their outcomes, as in `draws/capped`."""
    if "deals" not in data:
        return Tally(**data)
    shares = {"first_wins": WHOLE_SHARE, "draws": WHOLE_SHARE // 2, "second_wins": 0}
    parts = [Tally(**{name: value for name, value in data.items() if name != "deals"})]
    for key, repeats in data["deals"].items():
        # A has the first seat in the game before the stroke, and the second in the one after it.
        outcomes = key.split("/")
        firsts = [(a_seat, shares[x]) for a_seat, x in enumerate(outcomes) if x in shares]
        totals = {
            "first_score": sum(share for _, share in firsts),
            "second_score": sum(WHOLE_SHARE - share for _, share in firsts),
            "a_score": sum(WHOLE_SHARE - share if a_seat else share for a_seat, share in firsts),
        }
        games = len(firsts)
        products = {
            name: [repeats * x for x in (games > 0, games, games**2, got, got * games, got**2)]
            for name, got in totals.items()
        }
        parts.append(
            Tally(outcomes={x: repeats * outcomes.count(x) for x in outcomes if x}, products=products)
        )
    return total(parts)
