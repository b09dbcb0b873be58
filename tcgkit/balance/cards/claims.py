"""What a report could say of cards, each in a plain sentence."""

import functools
from collections.abc import Iterator

from attrs import evolve

from tcgkit.balance import fixes, restrictions
from tcgkit.balance.briefs import CHECKING_BOT
from tcgkit.balance.cards import replacements, usage
from tcgkit.balance.cards.study import CardStudy, FieldCards
from tcgkit.balance.claims import Claim, joined
from tcgkit.balance.examples import typical, using
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import PROBLEM, Band, judge

_MOST_CARDS = 3
_DEAD_BELOW = 0.02  # a card that was never playable is called dead once it can't be so in this share of games


def card_claims(study: CardStudy) -> Iterator[Claim]:
    for priced in study.fields:
        yield from _replaced(study, priced)
    yield from _dead(study)
    yield from _shared(study)


def _replaced(study: CardStudy, priced: FieldCards) -> Iterator[Claim]:
    field, brief = priced.field, study.brief
    ranked = sorted(
        priced.replaced, key=lambda x: (x.worth.verdict != PROBLEM, -abs(x.worth.figure.estimate))
    )
    most = _MOST_CARDS if priced is study.fields[0] else 1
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
        worth = functools.partial(replacements.worth, swap=swap)
        yield Claim(
            "card",
            swap.card,
            sentence,
            each.worth,
            "points",
            field,
            said=f"{swap.card} is too {'strong' if value > 0 else 'weak'}.",
            cards=(swap.card,),
            example=typical(field, field.games["game"].isin(shown if len(shown) else rows["game"])),
            setting=fixes.for_card(brief.ruleset, swap.card, weaken=value > 0),
            again=functools.partial(worth, field.arena, games=brief.checking_games, bot=CHECKING_BOT),
            under=functools.partial(worth, games=brief.side_games, bot=brief.plan.bots[0]),
        )


def _dead(study: CardStudy) -> Iterator[Claim]:
    table, field = study.usage, study.fields[0].field
    for status, column in ((usage.NEVER_PLAYABLE, "playable"), (usage.NEVER_PLAYED, "played")):
        dead = table[table["status"] == status].sort_values("dealt", ascending=False, kind="stable")
        if dead.empty:
            continue
        card, row = str(dead["card"].iloc[0]), dead.iloc[0]
        figure = Estimate(0.0, 0.0, float(row[f"{column}_high"]), int(row["dealt"]))
        # Bots that are still learning may come to it.
        [judged] = judge([evolve(figure, settled=field.arena.has_settled)], Band(low=_DEAD_BELOW))
        fate = "was never playable" if column == "playable" else "was playable, but never played"
        verb = "can ever play" if column == "playable" else "ever plays"
        sentence = f"{card} {fate}."
        if len(dead) > 1:
            sentence += f" The same goes for {joined(list(dead['card'][1:]))}."
        held = field.cards[
            (field.cards["card"] == card) & (field.cards["opening"] + field.cards["drawn"] > 0)
        ]
        yield Claim(
            "dead card",
            card,
            sentence,
            judged,
            "share",
            field,
            said=f"Nobody {verb} {joined(list(dead['card']))}.",
            cards=(card,),
            more=len(dead) - 1,
            example=typical(field, field.games["game"].isin(held["game"])),
            setting=fixes.for_card(study.brief.ruleset, card, weaken=False),
        )


def _shared(study: CardStudy) -> Iterator[Claim]:
    """The shared card that a player can least do without."""
    field, brief = study.fields[0].field, study.brief
    if measured := [each for each in study.market if each.worth.figure.count]:
        most = max(measured, key=lambda each: each.worth.figure.estimate)
        yield Claim(
            "shared card",
            most.name,
            f"The shared card that matters most is “{most.name}”: {most.told}",
            most.worth,
            "points",
            field,
            said=f"Nobody can do without {most.name}.",
            cards=(most.name,),
            example=using(field, most.name),
            setting=fixes.for_card(brief.ruleset, most.name, weaken=True),
            again=functools.partial(
                restrictions.worth, field.arena, most, brief.checking_games, CHECKING_BOT
            ),
        )
