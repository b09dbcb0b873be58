"""What came of people's games, beside the same figures for the bots."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import pandas as pd
from attrs import frozen

from tcgkit.arena.measurements import Measurements
from tcgkit.balance.people.editions import Edition, people_in
from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.runner.saved_games import PASSING, PERSON, SavedGame
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.metrics import DECK, ENDING, SEAT_SCORES, seat_metrics
from tcgkit.stats.sums import Key, mean

ALONE, MIXED = "people only", "people with bots"
_LONGEST_PAUSE = 300  # seconds. A longer wait for a move is a break, and counts as this.


@frozen
class _Measure:
    """`key` is that of the bots' figure, if they have one."""

    name: str
    key: Key = ()
    is_share: bool = True


@frozen
class Beside:
    """One figure of some people's games, and the bots' under the same rules."""

    rules: str
    players: str
    figure: str
    is_share: bool
    people: Estimate
    bots: Estimate


def figures(edition: Edition, bots: Measurements | None) -> Iterator[Beside]:
    """Games with a bot in them are kept apart, since a gap in skill would pass for an edge of a seat."""
    for players in (MIXED, ALONE):
        values: dict[_Measure, list[tuple[float, int]]] = defaultdict(list)
        for saved in edition.games:
            if (len(people_in(saved)) == edition.ruleset.player_count) == (players == ALONE):
                for measure, value in _measured(edition.ruleset, saved):
                    values[measure].append((value, saved.opening.seed))
        for measure, found in values.items():
            numbers, seeds = zip(*found, strict=True)
            people = mean(numbers, pd.factorize(pd.Series(seeds))[0], rate=measure.is_share)
            theirs = bots.estimate(*measure.key) if bots and measure.key else UNKNOWN
            people = people.within(0, 1 if measure.is_share else people.high)
            yield Beside(edition.name, players, measure.name, measure.is_share, people, theirs)


def _measured(ruleset: Ruleset, saved: SavedGame) -> Iterator[tuple[_Measure, float]]:
    result, seats, people = saved.result, saved.opening.seats, people_in(saved)
    if not result or len(result.scores) != len(seats):
        return
    rivals = [seat for side in ruleset.sides if not {*side} & {*people} for seat in side]
    if rivals:
        names = " and ".join(sorted({seats[seat].bot or "a stand-in" for seat in rivals}))
        yield _Measure(f"people's score against {names}"), fmean(result.scores[seat] for seat in people)
    if ruleset.cooperative:
        yield _Measure("games won", ("win_rate",)), result.scores[0]
    else:
        yield _Measure("draws", ("draw_rate",)), result.outcome == "draw"
    if len(people) == len(seats):
        for metric in seat_metrics(ruleset):
            seat = SEAT_SCORES.index(metric)
            yield _Measure(f"{SEAT_NAMES[seat]} seat's score", (metric,)), result.scores[seat]
        decks = [each.deck for each in seats]
        for deck in dict.fromkeys(decks) if len({*decks}) > 1 else ():
            scores = (score for score, each in zip(result.scores, decks, strict=True) if each == deck)
            yield _Measure(f"score of {deck}", (DECK, deck)), fmean(scores)
    for ending in ruleset.endings if len(ruleset.endings) > 1 else ():
        yield _Measure(f"ends by {ending.replace('_', ' ')}", (ENDING, ending)), result.ending == ending
    yield _Measure("turns", ("mean_turns",), False), result.turns
    yield _Measure("decisions", ("mean_decisions",), False), result.decisions
    yield _Measure("minutes", (), False), sum(min(x.seconds, _LONGEST_PAUSE) for x in saved.moves) / 60


def caveats(edition: Edition) -> str:
    """How many games there are, and how many of them were not played straight."""
    counts = {
        "unfinished": sum(not (x.result and x.result.scores) for x in edition.games),
        "with hints": sum(any(move.hinted for move in x.moves) for x in edition.games),
        "with moves taken back": sum(bool(x.take_backs) for x in edition.games),
        "with a stretch handed to a bot": sum(map(_was_handed_over, edition.games)),
    }
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)


def _was_handed_over(saved: SavedGame) -> bool:
    return any(x.by not in (PERSON, PASSING) and not saved.opening.seats[x.seat].bot for x in saved.moves)


def figure_table(found: list[Beside]) -> pd.DataFrame:
    return pd.DataFrame(
        {"rules": x.rules, "players": x.players, "figure": x.figure, "games": x.people.count}
        | x.people.columns("people")
        | x.bots.columns("bots")
        for x in found
    )
