"""What a report could say of seats, difficulty, loadouts and matchups. Like claims are made one."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from attrs import evolve

from tcgkit.arena.arenas import Pair
from tcgkit.arena.standards import Reading
from tcgkit.balance import fixes
from tcgkit.balance.claims import Claim, Unit, capital, joined, urgency
from tcgkit.balance.examples import typical, won_by
from tcgkit.balance.fields import Field
from tcgkit.balance.seats import seat_of
from tcgkit.balance.study import Study
from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.stats.seats import fair_share, is_duel, seat_scores
from tcgkit.stats.verdicts import PROBLEM

_FEW_DRAWS = 0.005


def claim_on(
    study: Study,
    field: Field,
    reading: Reading,
    subject: str,
    sentence: str,
    pairs: Sequence[Pair] = (),
    **more: Any,
) -> Claim:
    """A claim on one of a field's own figures. It is measured again in the games of `pairs`, or in all."""
    parts: dict[str, Any] = {
        "again": functools.partial(study.by_search, field, reading.key, pairs),
        "under": functools.partial(study.measured_in, key=reading.key, pairs=pairs),
        "seek": functools.partial(fixes.for_reading, field.arena, reading, pairs),
    }
    placed = f"{field.arena.name}: {sentence}" if field.arena.name else sentence
    unit: Unit = "turns" if reading.topic == "length" else "share"
    return Claim(reading.topic, subject, capital(placed), reading.judgement, unit, field, **parts | more)


def seat_claims(study: Study) -> Iterator[Claim]:
    """The main field's, which stands for the other formats unless they are off where it isn't."""
    make = _difficulty if study.ruleset.cooperative else _seat
    lead, *others = (make(study, field) for field in study.fields if not field.rows)
    for other in filter(None, others):
        if not other.is_off:
            continue
        is_alike = lead and (lead.subject, _side(lead)) == (other.subject, _side(other))
        if lead and is_alike and (lead.judgement.verdict == PROBLEM or other.judgement.verdict != PROBLEM):
            figure = f"In {other.field.arena.name} it is {other.judgement.figure.estimate:.1%}."
            lead = evolve(lead, sentence=f"{lead.sentence} {figure}", more=lead.more + 1)
        else:
            yield evolve(other, said=f"In {other.field.arena.name}, {other.said[0].lower()}{other.said[1:]}")
    yield from filter(None, [lead])


def loadout_claims(study: Study) -> Iterator[Claim]:
    """One for each field. A grid of picks and a matchup get one only for what that doesn't explain."""
    uneven, astray = set[str](), set[str]()
    for field in study.fields:
        readings = [x for x in field.readings("loadout") if x.key[1] not in field.undealt]
        readings = [x for x in readings if not field.rows or x.key[1].partition("+")[0] not in astray]
        if readings:
            claim = _loadout(study, field, readings)
            if claim.is_off or not field.rows:
                yield claim
        uneven |= {x.key[1] for x in readings if x.judgement.verdict == PROBLEM}
        astray |= {x.key[1] for x in readings if x.is_off}
        matchups = field.readings("matchup")
        unexplained = [x for x in matchups if not uneven & set(x.key[1:])]
        if (
            len(matchups) > 1
            and unexplained
            and (unexplained == matchups or any(x.is_off for x in unexplained))
        ):
            yield _matchup(study, field, unexplained, is_whole=unexplained == matchups)


def player_name(ruleset: Ruleset, seat: str) -> str:
    """What the side of a seat is called."""
    has_mates = len(ruleset.sides) < ruleset.player_count
    return f"{seat} player's team" if has_mates else f"{seat} player"


def _seat(study: Study, field: Field) -> Claim | None:
    ruleset, readings = study.ruleset, [x for x in field.readings("seat") if x.judgement.figure.count]
    if not readings:
        return None
    # Two sides mirror each other.
    worst = readings[0] if len(ruleset.sides) == 2 else _worst(readings)
    seat, score, fair = seat_of(worst), worst.judgement.figure.estimate, fair_share(ruleset)
    name, is_ahead = player_name(ruleset, seat), score >= fair
    sentence, wins = f"the {name} scores {score:.1%}", f"the {name} {_does(field, score)}"
    if len(ruleset.sides) > 2:
        others = joined([f"{x.judgement.figure.estimate:.1%}" for x in readings if x is not worst], 5)
        sentence += f", where a fair share is {fair:.1%}. The other seats score {others}"
        wins += f", where {fair:.0%} would be fair"
    said = f"Going {seat} is too {'good' if is_ahead else 'hard'}: {wins}."
    cleared = "It hardly matters who goes first." if is_duel(ruleset) else "No seat has a real edge."
    scores = pd.Series(seat_scores(field.games)[:, SEAT_NAMES.index(seat)], field.games.index)
    more = _more(readings, worst) if len(ruleset.sides) > 2 else 0
    example = typical(field, scores == float(is_ahead))
    return claim_on(
        study, field, worst, name, f"{sentence}.", said=said, cleared=cleared, example=example, more=more
    )


def _difficulty(study: Study, field: Field) -> Claim | None:
    [reading] = field.readings("difficulty")
    band, rate = reading.judgement.band, reading.judgement.figure.estimate
    if not reading.judgement.figure.count:
        return None
    who = "the player wins" if study.ruleset.player_count == 1 else "the players win"
    is_easy, aim = rate > band.high, f"{100 * band.low:.0f} to {band.high:.0%}"
    return claim_on(
        study,
        field,
        reading,
        "win rate",
        f"{who} {rate:.1%} of games, where the aim is {aim}.",
        said=f"The game is too {'easy' if is_easy else 'hard'}: {who} {rate:.0%} of the time.",
        cleared=f"The game is as hard as it is meant to be: {who} {rate:.0%} of the time.",
        example=typical(field, field.games["outcome"] == ("win" if is_easy else "loss")),
    )


def _loadout(study: Study, field: Field, readings: list[Reading]) -> Claim:
    scores = {x.key[1]: x.judgement.figure.estimate for x in readings}
    ranked, par = sorted(scores, key=lambda name: scores[name]), field.measured.par
    is_pair = len(ranked) == 2 and not field.rows and is_duel(study.ruleset)
    worst = max(readings, key=lambda x: scores[x.key[1]]) if is_pair else _worst(readings)
    name, is_strong = worst.key[1], scores[worst.key[1]] >= par
    other, more = ranked[0 if is_strong else -1], 0 if is_pair else _more(readings, worst)
    sentence = f"the loadout {name} scores {scores[name]:.1%}"
    if is_pair:
        sentence += f" against {other}."
    else:
        sentence += " against the field" if is_duel(study.ruleset) else f", where the average is {par:.1%}"
        if other != name and not field.rows:
            sentence += f". The {'weakest' if is_strong else 'strongest'} of {len(ranked)}, {other}, scores"
            sentence += f" {scores[other]:.1%}"
        sentence += "." + _also(readings, worst)
    noun = field.arena.name.partition(" by ")[0] if " by " in field.arena.name else "deck"
    said = f"{_aloud(field, name)} is too {'strong' if is_strong else 'weak'}"
    said += f": it {_does(field, scores[name])}"
    if other != name and not is_pair and not field.rows:
        said += f", where {_aloud(field, other)} {_verb(field)} {scores[other]:.0%}"
    return claim_on(
        study,
        field,
        worst,
        name,
        sentence,
        _meetings(field, name),
        said=capital(f"{said}."),
        cleared=f"No {noun} is far ahead or behind.",
        example=typical(field, won_by(field.games, name, won=is_strong)),
        more=more,
        **_by_its_cards(study, field, name, weaken=is_strong),
    )


def _matchup(study: Study, field: Field, readings: list[Reading], *, is_whole: bool) -> Claim:
    worst = max(readings, key=lambda x: (x.judgement.verdict == PROBLEM, x.judgement.figure.estimate))
    (_, one, other), score, more = worst.key, worst.judgement.figure.estimate, _more(readings, worst)
    beats = f"against {_aloud(field, other)}, {_aloud(field, one)} {_does(field, score)}"
    sentence = f"the most lopsided matchup{'' if is_whole else ' of the rest'} is {one} against {other}"
    sentence += f", at {score:.1%}.{_also(readings, worst)}"
    return claim_on(
        study,
        field,
        worst,
        f"{one} against {other}",
        sentence,
        _meetings(field, one, other),
        said=f"One matchup is all but decided: {beats}.",
        example=typical(field, won_by(field.games, one) & won_by(field.games, other, won=False)),
        more=more,
        **_by_its_cards(study, field, one, weaken=True),
    )


def _by_its_cards(study: Study, field: Field, name: str, *, weaken: bool) -> dict[str, Any]:
    """A deck's fix is to the card that does most for it, or least. Picks are shown as cards."""
    if priced := study.cards.by_value(field, name):
        settings = (fixes.for_card(study.ruleset, x, weaken=weaken) for x in priced[:: 1 if weaken else -1])
        return {"setting": next(filter(None, settings), None), "seek": None}
    return {"cards": _picks(field, name)}


def _picks(field: Field, name: str) -> tuple[str, ...]:
    """The cards of a loadout, if it is one of picks."""
    [own] = [each for each in field.arena.loadouts if each.name == name]
    format = field.arena.ruleset.formats.get(own.format)
    return tuple(draw.cards[0] for draw in own.draws) if format and format.pick else ()


def _aloud(field: Field, name: str) -> str:
    return " with ".join(_picks(field, name)) or f"the {name} deck"


def _worst(readings: Sequence[Reading]) -> Reading:
    """So it is fine only if all are."""
    return min(readings, key=lambda each: urgency(each.judgement))


def _more(readings: Sequence[Reading], worst: Reading) -> int:
    return sum(each.judgement.verdict == PROBLEM for each in readings if each is not worst)


def _also(readings: Sequence[Reading], worst: Reading) -> str:
    """A sentence that names the other problems, if there are any."""
    others = [x for x in readings if x is not worst and x.judgement.verdict == PROBLEM]
    names = [" against ".join(x.key[1:]) for x in sorted(others, key=lambda x: urgency(x.judgement))]
    return f" Also out of line: {joined(names)}." if names else ""


def _verb(field: Field) -> str:
    """A score is a share of wins only where next to no game is drawn."""
    return "scores" if field.measured.count("draw") > _FEW_DRAWS * field.measured.games else "wins"


def _does(field: Field, score: float) -> str:
    return f"{(verb := _verb(field))} {score:.0%}" + " of the time" * (verb == "wins")


def _side(claim: Claim) -> int:
    return claim.judgement.band.side(claim.judgement.figure.estimate)


def _meetings(field: Field, *names: str) -> list[Pair]:
    """The line-ups that have these loadouts and, unless all play together, more than one."""
    least = 1 if field.arena.ruleset.cooperative else 2
    return [x for x in field.arena.pairs if len(met := {y.name for y in x}) >= least and met >= set(names)]
