"""Everything that a study could put on top of its report, each in a plain sentence."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.arenas import Pair
from tcgkit.arena.series import Series, whole_rounds
from tcgkit.balance import fixes, matchups, pace, replacements, restrictions, seats, usage
from tcgkit.balance.detail import source_of
from tcgkit.balance.examples import Example, typical, using, won_by
from tcgkit.balance.study import CHECKING_BOT, Field, Study
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import DECK, MATCHUP, first_scores
from tcgkit.stats.sums import Key
from tcgkit.stats.verdicts import EVEN, PROBLEM, Band, Judgement, judge

Unit = Literal["share", "points", "turns"]

_MOST_CARDS = 3
_DEAD_BELOW = 0.02  # a card that was never playable is called dead once it can't be so in this share of games


@frozen
class Candidate:
    """`again` measures the same figure with `search`, and `setting` is a fix to try."""

    topic: str
    subject: str
    sentence: str
    judgement: Judgement
    unit: Unit
    field: Field
    example: Example | None = None
    setting: str | None = None
    again: Callable[[], Estimate] | None = None


def candidates(study: Study) -> Iterator[Candidate]:
    for field in study.fields:
        if not field.rows:
            yield from _seat(study, field)
        yield from _loadouts(study, field)
        yield from _cards(study, field)
    yield from _dead_cards(study)
    yield from _restricted(study)
    yield from _endings(study)
    yield from _drama_and_skill(study)


def _seat(study: Study, field: Field) -> Iterator[Candidate]:
    [judged] = seats.scores(field.measured, [("first_score",)], study.tolerances["first_score"])
    if judged.figure.count:
        ahead = judged.figure.estimate >= EVEN
        sentence = _placed(field, f"the first player scores {judged.figure.estimate:.1%}.")
        example = typical(field, field.games["winner"] == (0 if ahead else 1))
        fix, again = fixes.for_seat(study.ruleset, ahead), _replayed(study, field, ("first_score",))
        yield Candidate("seat", "first player", sentence, judged, "share", field, example, fix, again)


def _loadouts(study: Study, field: Field) -> Iterator[Candidate]:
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
        yield Candidate("loadout", name, sentence, scored[name], "share", field, example, fix, again)
    pairs = matchups.pair_scores(field.measured, field.judged, study.tolerances["matchup"])
    if len(pairs) > 1:
        (one, other), judged = max(pairs.items(), key=lambda pair: pair[1].figure.estimate)
        sentence = _placed(
            field, f"the most lopsided matchup is {one} against {other}, at {judged.figure.estimate:.1%}."
        )
        example = typical(field, won_by(field.games, one) & won_by(field.games, other, won=False))
        again = _replayed(study, field, (MATCHUP, one, other), _meetings(field, one, other))
        fix = _loadout_fix(study, field, one, weaken=True)
        yield Candidate(
            "matchup", f"{one} against {other}", sentence, judged, "share", field, example, fix, again
        )


def _cards(study: Study, field: Field) -> Iterator[Candidate]:
    ranked = sorted(field.replaced, key=lambda x: (x.worth.verdict != PROBLEM, -abs(x.worth.figure.estimate)))
    most = _MOST_CARDS if field is study.main else 1
    told: set[str] = set()
    for each in ranked:
        swap, value = each.swap, each.worth.figure.estimate
        if swap.card in told or len(told) == most or not each.worth.figure.count:
            continue
        told.add(swap.card)
        effect = f"adds {100 * value:.1f} points to" if value > 0 else f"takes {-100 * value:.1f} points from"
        sentence = f"In {swap.loadout}, each copy of {swap.card} {effect} the score, against an average card."
        rows = field.cards[(field.cards["card"] == swap.card) & (field.cards["copies"] > 0)]
        rows = rows[rows["played"] == rows["played"].max()].merge(field.games[["game", "winner"]], on="game")
        shown = rows["game"][(rows["seat"] == rows["winner"]) == (value > 0)]
        example = typical(field, field.games["game"].isin(shown if len(shown) else rows["game"]))
        fix = fixes.for_card(study.ruleset, swap.card, weaken=value > 0)
        again = functools.partial(replacements.worth, field.arena, swap, study.checking_games, CHECKING_BOT)
        yield Candidate("card", swap.card, sentence, each.worth, "points", field, example, fix, again)


def _dead_cards(study: Study) -> Iterator[Candidate]:
    table, field = study.card_usage, study.main
    for status, column in ((usage.NEVER_PLAYABLE, "playable"), (usage.NEVER_PLAYED, "played")):
        dead = table[table["status"] == status].sort_values("dealt", ascending=False, kind="stable")
        if dead.empty:
            continue
        card, row = str(dead["card"].iloc[0]), dead.iloc[0]
        figure = Estimate(0.0, 0.0, float(row[f"{column}_high"]), int(row["dealt"]))
        figure = evolve(
            figure, settled=field.arena.has_settled
        )  # Bots that are still learning may come to it.
        [judged] = judge([figure], Band(low=_DEAD_BELOW))
        sentence = (
            f"{card} was never playable."
            if column == "playable"
            else f"{card} was playable, but never played."
        )
        if len(dead) > 1:
            sentence += f" The same goes for {_listed(list(dead['card'][1:]))}."
        held = field.cards[
            (field.cards["card"] == card) & (field.cards["opening"] + field.cards["drawn"] > 0)
        ]
        example = typical(field, field.games["game"].isin(held["game"]))
        fix = fixes.for_card(study.ruleset, card, weaken=False)
        yield Candidate("dead card", card, sentence, judged, "share", field, example, fix)


def _restricted(study: Study) -> Iterator[Candidate]:
    """The mechanic that a player can best do without, and the shared card that they can least."""
    ruleset, field = study.ruleset, study.main

    def claim(topic: str, each: restrictions.Restriction, opening: str, fix: str | None) -> Candidate:
        again = functools.partial(restrictions.worth, field.arena, each, study.checking_games, CHECKING_BOT)
        figure, points = each.worth.figure, 100 * each.worth.figure.estimate
        change = f"loses {points:.1f} points" if points >= 0 else f"gains {-points:.1f} points"
        if figure.low <= 0 <= figure.high:
            change = "scores no worse, as far as these games can tell"
        without = "has learned to do without it" if each.checkpoint else "is forbidden it"
        sentence = f"{opening} is “{each.name}”: a bot that {without} {change}."
        if each.tried and each.checkpoint:
            sentence += " It was first pushed to use it."
        elif not each.tried and figure.low < each.worth.band.low:
            sentence += " It may never have learned to use it."
        return Candidate(
            topic, each.name, sentence, each.worth, "points", field, using(field, each.name), fix, again
        )

    measured = [x for x in study.restrictions if x.worth.figure.count and x.name not in ruleset.keywords]
    # To a random player every mechanic is noise, so what it loses without one says nothing.
    if measured and study.bots[0] != "random":
        least = min([x for x in measured if x.tried] or measured, key=lambda each: each.worth.figure.estimate)
        yield claim(
            "mechanic", least, "The mechanic that matters least", fixes.for_mechanic(ruleset, least.name)
        )
    if measured := [each for each in study.market if each.worth.figure.count]:
        most = max(measured, key=lambda each: each.worth.figure.estimate)
        fix = fixes.for_card(ruleset, most.name, weaken=True)
        yield claim("shared card", most, "The shared card that matters most", fix)


def _endings(study: Study) -> Iterator[Candidate]:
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
            yield Candidate(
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
        yield Candidate("length", "turns", sentence, judged, "turns", field, example, fix, again)


def _drama_and_skill(study: Study) -> Iterator[Candidate]:
    field, fix = study.main, fixes.for_ending(study.ruleset, study.ruleset.endings, longer=True)
    if figure := pace.drama(study.drama).get("comebacks"):
        [judged] = judge([figure], Band(low=study.tolerances["comebacks"]))
        sentence = f"{figure.estimate:.1%} of wins are comebacks from a chance of {pace.BEHIND:.0%} or less."
        example = source_of(field.runs, study.drama["game"].iloc[int(study.drama["lowest"].argmin())])
        yield Candidate("drama", "comebacks", sentence, judged, "share", field, example, fix)
    if study.rungs and (rung := study.rungs[0]).score.count:
        edge = rung.score.shifted(-EVEN)
        [judged] = judge([edge], Band(low=study.tolerances["skill"]))
        sentence = f"Against random play, a trained bot scores {rung.score.estimate:.1%}: "
        sentence += f"skill is worth {100 * edge.estimate:.1f} points."
        yield Candidate("skill", "skill", sentence, judged, "points", field, None, fix)


def _replayed(study: Study, field: Field, key: Key, pairs: Sequence[Pair] = ()) -> Callable[[], Estimate]:
    def again() -> Estimate:
        if not pairs:
            return study.by_search(field).estimate(*key)
        games, sides = whole_rounds(study.checking_games, len(pairs)), field.arena.sides([CHECKING_BOT])
        return Series(field.arena, "search", games, sides, pairs).measure().estimate(*key)

    return again


def _meetings(field: Field, *names: str) -> list[Pair]:
    return [(a, b) for a, b in field.arena.pairs if a != b and set(names) <= {a.name, b.name}]


def _loadout_fix(study: Study, field: Field, name: str, *, weaken: bool) -> str | None:
    """Change the card that does most for a strong loadout, or least for a weak one."""
    cards = [x.cards[0] for each in field.arena.loadouts if each.name == name for x in each.draws]
    if len(field.screen):
        own = field.screen[field.screen["loadout"] == name].dropna(subset="value")
        cards = (
            list(own["card"].loc[(own["value"] * own["copies"]).sort_values(ascending=not weaken).index])
            or cards
        )
    return next(filter(None, (fixes.for_card(study.ruleset, card, weaken=weaken) for card in cards)), None)


def _placed(field: Field, sentence: str) -> str:
    placed = f"{field.arena.name}: {sentence}" if field.arena.name else sentence
    return placed[0].upper() + placed[1:]


def _listed(names: list[str], most: int = 3) -> str:
    shown = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]
