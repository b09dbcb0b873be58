"""How often each card is taken when it is on offer, and played by a player who has it."""

from collections.abc import Iterator

import numpy as np
from attrs import evolve

from tcgkit.arena.cards import ledger
from tcgkit.arena.cards.samples import Sample
from tcgkit.ruleset import Ruleset
from tcgkit.stats.estimates import Estimate, critical, proportion
from tcgkit.stats.slopes import Ints
from tcgkit.stats.sums import Floats

PICK_RATE, PLAY_RATE = "pick rate", "play rate"


def counts(sample: Sample, ruleset: Ruleset) -> dict[tuple[str, str], tuple[Ints, Ints]]:
    """By card and rate, each batch's successes and trials. A pick is the bot's wish, whatever chance did."""
    return dict(_counts(sample, ruleset))


def by_batch(successes: Ints, trials: Ints) -> Floats:
    """A figure for each batch. Their mean and its error are the rate's."""
    share = successes.sum() / trials.sum()
    return np.asarray(share + (successes - share * trials) / trials.mean())


def rate(successes: Ints, trials: Ints) -> Estimate:
    """A game's trials go together, so the interval is for as many independent ones as they are worth."""
    figures, whole = by_batch(successes, trials), int(trials.sum())
    share, worth = float(successes.sum() / whole), float(whole)
    if len(figures) > 1 and (variance := figures.var(ddof=1) / len(figures)) > 1e-18:
        worth = min(
            worth, share * (1 - share) / variance * (critical(np.inf) / critical(len(figures) - 1)) ** 2
        )
    return evolve(proportion(share, worth), count=whole)


def _counts(sample: Sample, ruleset: Ruleset) -> Iterator[tuple[tuple[str, str], tuple[Ints, Ints]]]:
    tallies, totals = sample.tallies, sample.tallies.sum(axis=0)
    types = {kind: ruleset.cards[card].type for kind, card in enumerate(sample.cards) if card}
    # Where no card of a type is ever played, as with money, such cards work without it.
    played = {each for kind, each in types.items() if totals[ledger.PLAYED, kind]}
    for kind, each in types.items():
        if totals[ledger.ON_OFFER, kind]:
            yield (
                (sample.cards[kind], PICK_RATE),
                (tallies[:, ledger.WANTED, kind], tallies[:, ledger.ON_OFFER, kind]),
            )
        if totals[ledger.HAD, kind] and each in played:
            yield (
                (sample.cards[kind], PLAY_RATE),
                (tallies[:, ledger.PLAYED, kind], tallies[:, ledger.HAD, kind]),
            )
