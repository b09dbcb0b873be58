"""Everything that a study could put on top of its report, and the claims on how games play out."""

import functools
from collections.abc import Iterator

from attrs import evolve

from tcgkit.arena.arenas import Arena
from tcgkit.arena.standards import Reading
from tcgkit.balance import fixes, pace, restrictions
from tcgkit.balance.briefs import CHECKING_BOT
from tcgkit.balance.cards.claims import card_claims
from tcgkit.balance.claims import Claim, joined
from tcgkit.balance.detail import source_of
from tcgkit.balance.examples import typical, using
from tcgkit.balance.fairness import claim_on, loadout_claims, seat_claims
from tcgkit.balance.limits import limit_endings
from tcgkit.balance.study import Study
from tcgkit.display import pages
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.metrics import ENDING, FINISHED
from tcgkit.stats.seats import is_duel
from tcgkit.stats.sums import mean
from tcgkit.stats.verdicts import PROBLEM, UNDECIDED, Band, judge


def candidates(study: Study) -> Iterator[Claim]:
    yield from seat_claims(study)
    yield from loadout_claims(study)
    yield from card_claims(study.cards)
    for claims in (_mechanic, _choice, _stalls, _limit, _length):
        yield from claims(study)
    # In a game that is nearly always won or lost, these say no more than that.
    if not any(each.judgement.verdict == PROBLEM for each in study.main.readings("difficulty")):
        for claims in (_comebacks, _skill, _luck):
            yield from claims(study)


def _mechanic(study: Study) -> Iterator[Claim]:
    """The mechanic that a player can best do without."""
    arena, brief = study.main.arena, study.brief
    measured = [
        x for x in study.restrictions if x.worth.figure.count and x.name not in study.ruleset.keywords
    ]
    # To a random player every mechanic is noise, so what it loses without one says nothing.
    if not measured or study.bots[0] == "random":
        return
    least = min([x for x in measured if x.tried] or measured, key=lambda each: each.worth.figure.estimate)
    others = [f"“{x.name}”" for x in measured if x is not least and x.worth.verdict == PROBLEM]
    sentence = f"The mechanic that matters least is “{least.name}”: {least.told}"

    def under(other: Arena) -> Estimate:
        work = restrictions.ban_work(1)
        return restrictions.restrict(other, [least.name], brief.side_games, least.worth.band, work, 1)[
            0
        ].worth.figure

    yield Claim(
        "mechanic",
        least.name,
        sentence + (f" The same goes for {joined(others)}." if others else ""),
        least.worth,
        "points",
        study.main,
        example=using(study.main, least.name) if least.worth.figure.estimate < least.worth.band.low else None,
        again=functools.partial(restrictions.worth, arena, least, brief.checking_games, CHECKING_BOT),
        under=under,
        seek=functools.partial(fixes.for_mechanic, arena, least.name),
        said=f"A player loses next to nothing by ignoring {joined([f'“{least.name}”', *others])}.",
        more=len(others),
        open_because="Only a mechanic that a bot was pushed to use can be a problem."
        * (not least.tried and least.worth.figure.high < least.worth.band.low),
    )


def _choice(study: Study) -> Iterator[Claim]:
    """A habit of the bots is no fault of the game, so it is a problem only if a ban on it costs."""
    prices = {each.name: each.worth.figure for each in (*study.restrictions, *study.forgone)}
    band = Band(high=study.tolerances["choice"])
    found = []
    for each, judged in zip(study.favourites, judge([x.best for x in study.favourites], band), strict=True):
        price = prices.get(each.ban)
        if each.best.estimate > band.high and (not price or price.low > 0):
            found.append((each, judged if price else evolve(judged, verdict=UNDECIDED), price))
    if not found:
        return
    each, judged, price = max(found, key=lambda x: (x[1].verdict == PROBLEM, bool(x[2]), x[0].best.estimate))
    what = f"“{each.question}”" if each.option == "yes" else f"“{each.option}” in “{each.question}”"
    sentence = f"A bot thinks {what} the best option {each.best.estimate:.1%} of the time that it matters."
    sentence += (
        f" One that is forbidden it loses {100 * price.estimate:.1f} points."
        if price
        else " Whether another option would do as well is untested."
    )
    others = list(dict.fromkeys(f"“{x.question}”" for x, _, _ in found if x.question != each.question))
    yield Claim(
        "choice",
        each.question,
        sentence + (f" There is as little to choose in {joined(others)}." if others else ""),
        judged,
        "share",
        study.main,
        example=using(study.main, each.ban) if each.ban else None,
        said=f"One choice makes itself: {what} is nearly always right.",
        open_because="" if price else "It may be only a habit of the bots, so it has no verdict.",
        more=len(others),
    )


def _stalls(study: Study) -> Iterator[Claim]:
    field, outcomes = study.main, study.main.games["outcome"]
    for topic, text, aloud, chosen in (
        ("unfinished", "of games are capped or fail", "never reach an ending", ~outcomes.isin(FINISHED)),
        ("draws", "of finished games are drawn", "are drawn", outcomes == "draw"),
    ):
        for reading in field.readings(topic):  # A game with one side has none for draws.
            if (share := reading.judgement.figure.estimate) > 0:
                causes = list(field.games["ending"][chosen].astype(str).value_counts().index)
                sentence = f"{share:.1%} {text}" + (f", most often by “{causes[0]}”." if causes else ".")
                said = f"{_many(share)} games {aloud}: {share:.0%} of them."
                yield claim_on(
                    study, field, reading, topic, sentence, said=said, example=typical(field, chosen)
                )


def _limit(study: Study) -> Iterator[Claim]:
    field, games = study.main, study.main.games
    chosen = games["ending"].isin(limit_endings(study.ruleset))
    figure, band = mean(chosen, games["deal"], rate=True), Band(high=study.tolerances["limit"])
    if figure.high <= band.high or not chosen.any():
        return
    names = list(games["ending"][chosen].astype(str).value_counts().index)
    drift = field.measured.drifts.get(key := (ENDING, names[0]))
    [judged] = judge([drift.allow(figure).within(0, 1) if drift else figure], band)
    which = joined([f"“{name}”" for name in names])
    claim = claim_on(
        study,
        field,
        Reading("limit", key, judged),
        names[0],
        f"{figure.estimate:.1%} of games end on a limit, by {which}, and not by what a player did.",
        said=f"{_many(figure.estimate)} games just run out: {figure.estimate:.0%} end by {which}.",
        example=typical(field, chosen),
    )
    # All that measures a figure again takes one ending at a time.
    yield claim if len(names) == 1 else evolve(claim, again=None, under=None, seek=None)


def _many(share: float) -> str:
    return "Most" if share > 0.5 else "Too many"


def _length(study: Study) -> Iterator[Claim]:
    field = study.main
    for reading in (x for x in field.readings("length") if x.judgement.figure.count):
        turns = reading.judgement.figure.estimate
        said = f"Games are too {'long' if turns > reading.judgement.band.high else 'short'}."
        example = typical(field, field.games["outcome"].isin(FINISHED))
        yield claim_on(
            study, field, reading, "turns", f"A game lasts {turns:.1f} turns.", said=said, example=example
        )


def _comebacks(study: Study) -> Iterator[Claim]:
    if (figure := study.drama_figures.get("comebacks")) and figure.count:
        [judged] = judge([figure], Band(low=study.tolerances["comebacks"]))
        sentence = f"{figure.estimate:.1%} of wins are comebacks from a chance of {pace.BEHIND:.0%} or less"
        sentence += " against the leader." if len(study.ruleset.sides) > 2 else "."
        game = study.drama.nsmallest(1, "lowest")["game"].iloc[0]
        said = "Whoever falls far behind hardly ever comes back."
        example = source_of(study.main.runs, int(game))
        yield Claim("drama", "comebacks", sentence, judged, "share", study.main, example, said=said)


def _skill(study: Study) -> Iterator[Claim]:
    if study.rungs and (rung := study.rungs[0]).score.count:
        edge = rung.gain.figure
        [judged] = judge([edge], Band(low=study.tolerances["skill"]))
        points = f"{100 * edge.estimate:.1f} points"
        sentence = f"Against random play, a trained bot scores {rung.score.estimate:.1%}"
        sentence += "" if is_duel(study.ruleset) else f", where a fair share is {rung.gain.level:.1%}"
        sentence += f": skill is worth {points}."
        if study.ruleset.cooperative:
            sentence = f"Training changes the bots' win rate by {pages.points(edge.estimate)} points."
        said = "Playing well is hardly better than playing at random."
        yield Claim("skill", "skill", sentence, judged, "points", study.main, said=said)


def _luck(study: Study) -> Iterator[Claim]:
    share, repeats = study.luck.share, study.luck.repeats
    if share.count:
        [judged] = judge([share], Band(high=study.tolerances["luck"]))
        sentence = f"The deal decides {share.estimate:.1%} of a result."
        sentence += f" Played again, {repeats.estimate:.0%} of deals end the same way."
        said = f"The deal decides too much: {share.estimate:.0%} of a result."
        yield Claim("luck", "the deal", sentence, judged, "share", study.main, said=said)
