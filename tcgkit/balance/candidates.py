"""Everything that a study could put on top of its report, each in a plain sentence."""

import functools
from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from tcgkit.arena.arenas import Pair
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.balance import fixes, matchups, pace, restrictions, seats
from tcgkit.balance.briefs import CHECKING_BOT
from tcgkit.balance.cards.claims import card_claims
from tcgkit.balance.claims import Claim
from tcgkit.balance.detail import source_of
from tcgkit.balance.examples import typical, using, won_by
from tcgkit.balance.fields import Field
from tcgkit.balance.study import Study
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import DECK, MATCHUP, first_scores
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import EVEN, Band, judge


def candidates(study: Study) -> Iterator[Claim]:
    for field in study.fields:
        if not field.rows:
            yield from _seat(study, field)
        yield from _loadouts(study, field)
    yield from card_claims(study.cards)
    yield from _restricted(study)
    yield from _endings(study)
    yield from _drama_and_skill(study)


def _seat(study: Study, field: Field) -> Iterator[Claim]:
    [judged] = seats.scores(field.measured, [("first_score",)], study.tolerances["first_score"])
    if judged.figure.count:
        ahead = judged.figure.estimate >= EVEN
        sentence = _placed(field, f"the first player scores {judged.figure.estimate:.1%}.")
        example = typical(field, field.games["winner"] == (0 if ahead else 1))
        fix, again = fixes.for_seat(study.ruleset, ahead), _replayed(study, field, ("first_score",))
        yield Claim("seat", "first player", sentence, judged, "share", field, example, fix, again)


def _loadouts(study: Study, field: Field) -> Iterator[Claim]:
    scored = matchups.field_scores(field.measured, field.judged, study.tolerances["deck"])
    ranked = sorted(scored, key=lambda name: scored[name].figure.estimate)
    # Two loadouts mirror each other's score, and a grid of picks is too many to take two places.
    ends = ranked[-1:] if len(ranked) < 3 else [ranked[-1], ranked[0]]
    if field.rows:
        ends = sorted(ends, key=lambda name: -abs(scored[name].figure.estimate - EVEN))[:1]
    for name in ends:
        strong, figure = name == ranked[-1], scored[name].figure
        against = ranked[0] if len(ranked) == 2 and not field.rows else "the field"
        rank = f"the {'strongest' if strong else 'weakest'} of {len(ranked)}"
        sentence = _placed(field, f"the loadout {name} scores {figure.estimate:.1%} against {against}")
        sentence += f", {rank}." if against == "the field" else "."
        example = typical(field, won_by(field.games, name, won=strong))
        again = _replayed(study, field, (DECK, name), _meetings(field, name) if field.rows else ())
        fix = _loadout_fix(study, field, name, weaken=strong)
        yield Claim("loadout", name, sentence, scored[name], "share", field, example, fix, again)
    pairs = matchups.pair_scores(field.measured, field.judged, study.tolerances["matchup"])
    if len(pairs) > 1:
        (one, other), judged = max(pairs.items(), key=lambda pair: pair[1].figure.estimate)
        sentence = _placed(
            field, f"the most lopsided matchup is {one} against {other}, at {judged.figure.estimate:.1%}."
        )
        example = typical(field, won_by(field.games, one) & won_by(field.games, other, won=False))
        again = _replayed(study, field, (MATCHUP, one, other), _meetings(field, one, other))
        fix = _loadout_fix(study, field, one, weaken=True)
        yield Claim(
            "matchup", f"{one} against {other}", sentence, judged, "share", field, example, fix, again
        )


def _restricted(study: Study) -> Iterator[Claim]:
    """The mechanic that a player can best do without."""
    ruleset, field = study.ruleset, study.main
    measured = [x for x in study.restrictions if x.worth.figure.count and x.name not in ruleset.keywords]
    # To a random player every mechanic is noise, so what it loses without one says nothing.
    if measured and study.bots[0] != "random":
        least = min([x for x in measured if x.tried] or measured, key=lambda each: each.worth.figure.estimate)
        again = functools.partial(
            restrictions.worth, field.arena, least, study.brief.checking_games, CHECKING_BOT
        )
        sentence, fix = (
            f"The mechanic that matters least is “{least.name}”: {least.told}",
            fixes.for_mechanic(ruleset, least.name),
        )
        yield Claim(
            "mechanic",
            least.name,
            sentence,
            least.worth,
            "points",
            field,
            using(field, least.name),
            fix,
            again,
        )


def _endings(study: Study) -> Iterator[Claim]:
    field, limits, ruleset = study.main, study.tolerances, study.ruleset
    score = first_scores(field.games)
    for key, metric, text, chosen in (
        ("unfinished", "unfinished_rate", "of games are capped or fail", pd.isna(score)),
        ("draws", "draw_rate", "of finished games are drawn", score == EVEN),
    ):
        figure = field.measured.estimate(metric)
        if figure.estimate > 0:
            [judged] = judge([figure], Band(high=limits[key]))
            causes = list(field.games["ending"][chosen].astype(str).value_counts().index)
            sentence = f"{figure.estimate:.1%} {text}" + (
                f", most often by “{causes[0]}”." if causes else "."
            )
            fix = fixes.for_ending(ruleset, [x for x in ruleset.endings if x not in causes], longer=False)
            example = typical(field, pd.Series(chosen, field.games.index))
            yield Claim(
                key, key, sentence, judged, "share", field, example, fix, _replayed(study, field, (metric,))
            )
    length = field.measured.estimate("mean_turns")
    if length.count and {"min_turns", "max_turns"} & set(limits):
        band = Band(limits.get("min_turns", Band().low), limits.get("max_turns", Band().high))
        [judged] = judge([length], band)
        fix = fixes.for_ending(ruleset, ruleset.endings, longer=length.estimate < band.low)
        sentence, example = (
            f"A game lasts {length.estimate:.1f} turns.",
            typical(field, field.games["winner"] >= 0),
        )
        again = _replayed(study, field, ("mean_turns",))
        yield Claim("length", "turns", sentence, judged, "turns", field, example, fix, again)


def _drama_and_skill(study: Study) -> Iterator[Claim]:
    field, fix = study.main, fixes.for_ending(study.ruleset, study.ruleset.endings, longer=True)
    if figure := pace.drama(study.drama).get("comebacks"):
        [judged] = judge([figure], Band(low=study.tolerances["comebacks"]))
        sentence = f"{figure.estimate:.1%} of wins are comebacks from a chance of {pace.BEHIND:.0%} or less."
        example = source_of(field.runs, study.drama["game"].iloc[int(study.drama["lowest"].argmin())])
        yield Claim("drama", "comebacks", sentence, judged, "share", field, example, fix)
    if study.rungs and (rung := study.rungs[0]).score.count:
        edge = rung.score.shifted(-EVEN)
        [judged] = judge([edge], Band(low=study.tolerances["skill"]))
        sentence = f"Against random play, a trained bot scores {rung.score.estimate:.1%}: "
        sentence += f"skill is worth {100 * edge.estimate:.1f} points."
        yield Claim("skill", "skill", sentence, judged, "points", field, None, fix)


def _replayed(study: Study, field: Field, key: Key, pairs: Sequence[Pair] = ()) -> Callable[[], Estimate]:
    def again() -> Estimate:
        if not pairs:
            return study.by_search(field).estimate(*key)
        games, sides = whole_rounds(study.brief.checking_games, len(pairs)), field.arena.sides([CHECKING_BOT])
        return Series(field.arena, "search", games, sides, pairs).measure().estimate(*key)

    return again


def _meetings(field: Field, *names: str) -> list[Pair]:
    return [(a, b) for a, b in field.arena.pairs if a != b and set(names) <= {a.name, b.name}]


def _loadout_fix(study: Study, field: Field, name: str, *, weaken: bool) -> str | None:
    """Change the card that does most for a strong loadout, or least for a weak one."""
    cards = [x.cards[0] for each in field.arena.loadouts if each.name == name for x in each.draws]
    cards = study.cards.by_value(field, name)[:: 1 if weaken else -1] or cards
    return next(filter(None, (fixes.for_card(study.ruleset, card, weaken=weaken) for card in cards)), None)


def _placed(field: Field, sentence: str) -> str:
    placed = f"{field.arena.name}: {sentence}" if field.arena.name else sentence
    return placed[0].upper() + placed[1:]
