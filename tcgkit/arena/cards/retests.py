"""The retest: all the suspects and likely pairs at once, on fresh deals. Only this gives a verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.cards import ledger
from tcgkit.arena.cards.pairs import CardPair, extras
from tcgkit.arena.cards.pooling import pools_of
from tcgkit.arena.cards.pools import PACKS, TAKEN, Holding
from tcgkit.arena.cards.replicates import Replicated, by_replicate, estimates
from tcgkit.arena.cards.samples import BY_CHANCE_SHARE, Design, Sample, Sampler
from tcgkit.arena.cards.screens import MOST_GAMES, Screened, Screening
from tcgkit.stats.estimates import UNKNOWN, Estimate
from tcgkit.stats.slopes import on_one_thread
from tcgkit.stats.verdicts import UNDECIDED, Band, Judgement, judge

Subject = tuple[Holding, ...]
"""A card, or a pair."""

_MOST_FINALISTS = 3
_NEAR = 0.75  # of its margin, beyond its bar


@frozen
class Suspect:
    """`value` and `edge` are from the retest alone, since the screen favours the cards that were lucky."""

    screened: Screened
    value: Estimate
    edge: Judgement


@frozen(eq=False)
class Synergy:
    """`apart` is what a copy of each adds by itself, and `extra` what more they add together."""

    cards: tuple[Screened, Screened]
    apart: float
    extra: Judgement


def retest(
    sampler: Sampler, first: Screening, leads: Sequence[CardPair], tolerance: float
) -> tuple[list[Suspect], list[Synergy]]:
    """A few pairs that it leaves open get one more to themselves."""
    known, suspects = {x.holding: x for x in first.cards}, [each for each in first.cards if each.is_suspect]
    members = [(known[one], known[other]) for one, other in leads]
    with progress.stage("", 0.7):
        found, pairs = _round(sampler, first, "retest", suspects, members, tolerance)
    near = sorted(filter(_is_near, pairs), key=lambda each: -each.extra.figure.low)[:_MOST_FINALISTS]
    _, finals = _round(sampler, first, "final", [], [each.cards for each in near], tolerance)
    return found, [each for each in pairs if each not in near] + finals


def _is_near(pair: Synergy) -> bool:
    """Whether it is undecided, but likely. Only taken and opened cards come more often for being fewer."""
    judged, source = pair.extra, pair.cards[0].holding.source
    is_likely = judged.band.beyond(judged.figure.estimate) > _NEAR * judged.figure.margin
    return judged.verdict == UNDECIDED and is_likely and source in (TAKEN, PACKS)


def _round(
    sampler: Sampler,
    first: Screening,
    purpose: str,
    suspects: Sequence[Screened],
    members: Sequence[tuple[Screened, Screened]],
    tolerance: float,
) -> tuple[list[Suspect], list[Synergy]]:
    singles, pairs = [(each.holding,) for each in suspects], [(a.holding, b.holding) for a, b in members]
    subjects: list[Subject] = [*singles, *pairs]
    if not subjects:
        return [], []
    design, halfway = _design(purpose, subjects, first.games, first.sample), sampler.arena.halfway
    with progress.stage("", 0.7):
        now, lost = _read(sampler, design, subjects)
    gains, par = _figures(pairs, now, None, lost), float(np.nanmean(first.sample.scores))
    aparts = [_apart(x, y) for x, y in zip(members, gains, strict=True)]
    bands = [Band(high=_least_extra(x, y, par, tolerance)) for x, y in zip(members, aparts, strict=True)]
    before = None
    if halfway and (singles or any(gain.low > band.high for gain, band in zip(gains, bands, strict=True))):
        before, _ = _read(sampler, evolve(design, games=(design.games + 1) // 2, at=halfway), subjects)
    values, gains = _figures(singles, now, before, lost), _figures(pairs, now, before, lost)
    edges = [each.over_peers(value) for each, value in zip(suspects, values, strict=True)]
    verdicts = judge(edges, [Band.around(0, each.standing.bar) for each in suspects])
    return (
        [Suspect(*each) for each in zip(suspects, values, verdicts, strict=True)],
        [Synergy(*each) for each in zip(members, aparts, judge(gains, bands), strict=True)],
    )


def _design(purpose: str, subjects: Sequence[Subject], games: int, first: Sample | None = None) -> Design:
    """Games that tell most about these. If the `first` sample seldom offered them, chance gets more takes."""
    holdings = {each for subject in subjects for each in subject}
    focus, loadouts = frozenset(x.card for x in holdings), frozenset(x.loadout for x in holdings)
    design = Design(
        purpose, min(games, MOST_GAMES), focus=focus, only=frozenset() if "" in loadouts else loadouts
    )
    if first is None:
        return design
    tallies = first.tallies.sum(axis=0)
    offers = sum(tallies[ledger.ON_OFFER, kind] for kind, card in enumerate(first.cards) if card in focus)
    takes = tallies[ledger.WANTED, 1:].sum()
    return evolve(design, share=float(np.clip(BY_CHANCE_SHARE * takes / max(offers, 1), BY_CHANCE_SHARE, 1)))


@on_one_thread()
def measure(sampler: Sampler, subject: Subject, games: int, bot: Any = None) -> Estimate:
    """One card's value, or one pair's extra, by another bot or under other rules."""
    now, lost = _read(sampler, evolve(_design("again", [subject], games), bot=bot), [subject])
    return _figures([subject], now, None, lost)[0]


def _read(
    sampler: Sampler, design: Design, subjects: Sequence[Subject]
) -> tuple[dict[Subject, Replicated], dict[Holding, float]]:
    """Their sums, and for each card the share of its games that didn't finish."""
    found, lost = dict[Subject, Replicated](), dict[Holding, float]()
    pairs = [(x[0], x[1]) for x in subjects if len(x) > 1]
    for pool in pools_of(sampler.sample(design), sampler.arena.ruleset):
        columns = {pool.holding(column): int(column) for column in pool.measured}
        singles = [x for x in subjects if len(x) == 1 and x[0] in columns]
        figures = pool.by_game([columns[x] for [x] in singles]) if singles else ()
        for subject, each in (*zip(singles, figures, strict=True), *extras(pool, pairs).items()):
            found[subject] = by_replicate(each, pool.replicates)
        lost |= {holding: float(pool.lost[column]) for holding, column in columns.items()}
    return found, lost


def _figures(
    family: Sequence[Subject],
    now: Mapping[Subject, Replicated],
    before: Mapping[Subject, Replicated] | None,
    lost: Mapping[Holding, float],
) -> list[Estimate]:
    found = estimates({each: now[each] for each in family if each in now}, before)
    doubts = {subject: sum(lost[each] for each in subject) for subject in found}
    return [evolve(found[x], doubt=(doubts[x], doubts[x])) if x in found else UNKNOWN for x in family]


def _apart(cards: Sequence[Screened], extra: Estimate) -> float:
    """A card's value has the pair's extra in it, as often as a player has the other card."""
    gain = extra.estimate if extra.count else 0.0
    return sum(each.value.estimate - gain * each.copies for each in cards)


def _least_extra(cards: Sequence[Screened], apart: float, par: float, tolerance: float) -> float:
    """Much more is a quarter more. And where wins are rare, any two good cards multiply the odds."""
    one, other = (each.value.estimate for each in cards)
    curve = one * other * (1 - 2 * par) / max(par * (1 - par), tolerance)
    return max(tolerance, apart / 4) + max(curve, 0.0)
