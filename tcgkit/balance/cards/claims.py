"""What a report could say of cards, each in a plain sentence. Like findings are one, which counts them."""

import functools
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from tcgkit.arena.arenas import Arena
from tcgkit.arena.cards.pools import DECK, PACKS, TAKEN
from tcgkit.arena.cards.retests import Suspect, measure
from tcgkit.arena.cards.samples import Sampler
from tcgkit.arena.cards.screens import Screened
from tcgkit.balance import fixes
from tcgkit.balance.briefs import CHECKING_BOT
from tcgkit.balance.cards import usage
from tcgkit.balance.cards.examples import showing
from tcgkit.balance.cards.study import CardStudy, FieldCards
from tcgkit.balance.claims import Claim, joined
from tcgkit.balance.examples import typical
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import PROBLEM, Band, Judgement, judge

_DEAD_BELOW = 0.02  # a card that was never playable is called dead once it can't be so in this share of games
_MOST_SHOWN = 3


def card_claims(study: CardStudy) -> Iterator[Claim]:
    yield from _standing_out(study, strong=True)
    yield from _standing_out(study, strong=False)
    yield from _pairs(study)
    yield from _dead(study)


def _standing_out(study: CardStudy, *, strong: bool) -> Iterator[Claim]:
    # That a dead card is weak too needs no finding of its own.
    dead = set(study.usage["card"][study.usage["status"].isin([usage.NEVER_PLAYABLE, usage.NEVER_PLAYED])])
    found = [(x, y) for x in study.fields for y in x.prices.suspects if not _owes_it_to_a_pair(y, x)]
    like: dict[str, tuple[FieldCards, Suspect]] = {}
    for priced, each in sorted(found, key=lambda pair: _urgency(pair[1].edge)):
        card, side = each.screened.holding.card, each.edge.band.side(each.edge.figure.estimate)
        if side == (1 if strong else -1) and (strong or card not in dead):
            like.setdefault(card, (priced, each))
    if not like:
        return
    card, (priced, first) = next(iter(like.items()))
    names = [name for name, (_, each) in like.items() if each.edge.verdict == first.edge.verdict]
    screened, word = first.screened, "strong" if strong else "weak"
    sentence = (
        f"{_where(screened)}, a copy of {card} is worth {abs(100 * first.edge.figure.estimate):.1f} points"
    )
    sentence += f" {'more' if strong else 'less'} than its peers."
    if first.edge.verdict == PROBLEM and names[1:]:
        sentence += f" {_counted(names[1:], 'card')} too {word}: {joined(names[1:])}."
    if open_cases := [name for name in like if name != card and like[name][1].edge.verdict != PROBLEM]:
        sentence += f" {_counted(open_cases, 'suspect')} undecided: {joined(open_cases)}."
    again, under = _remeasured(study, priced, [screened], screened.over_peers)
    yield Claim(
        "card",
        card,
        sentence,
        first.edge,
        "points",
        priced.field,
        said=f"{joined(names)} {'are' if names[1:] else 'is'} too {word}.",
        cards=tuple(names[:_MOST_SHOWN]),
        more=len(like) - 1,
        example=showing(priced.field, [card], won=strong),
        setting=fixes.for_card(study.brief.ruleset, card, weaken=strong),
        again=again,
        under=under,
    )


def _pairs(study: CardStudy) -> Iterator[Claim]:
    """A pair that isn't confirmed is most likely chance, among so many, and makes no finding."""
    found = [(x, y) for x in study.fields for y in x.prices.pairs if y.extra.verdict == PROBLEM]
    if not found:
        return
    found.sort(key=lambda pair: -pair[1].extra.figure.low)
    priced, first = found[0]
    names = list(dict.fromkeys(tuple(sorted(x.holding.card for x in each.cards)) for _, each in found))
    (one, other), rest = names[0], [" with ".join(each) for each in names[1:]]
    sentence = (
        f"{_where(first.cards[0])}, {one} and {other} are worth {100 * first.extra.figure.estimate:.1f}"
    )
    sentence += " points more together than apart."
    lifted = [x for x in priced.prices.suspects if x.screened in first.cards and x.edge.verdict == PROBLEM]
    if lifted := [each for each in lifted if _owes_it_to_a_pair(each, priced)]:
        sentence += f" That makes {'both' if lifted[1:] else lifted[0].screened.holding.card} too strong."
    if rest:
        sentence += f" {_counted(rest, 'pair')} like it: {joined(rest)}."
    again, under = _remeasured(study, priced, first.cards, lambda figure: figure)
    yield Claim(
        "card pair",
        f"{one} and {other}",
        sentence,
        first.extra,
        "points",
        priced.field,
        said=f"{one} and {other} are far better together than apart.",
        cards=(one, other),
        more=len(rest),
        example=showing(priced.field, [one, other], won=True),
        setting=fixes.for_card(study.brief.ruleset, one, weaken=True),
        again=again,
        under=under,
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
            setting=fixes.for_unplayable(study.brief.ruleset, card, table["card"][table["plays"] > 0])
            if status == usage.NEVER_PLAYABLE
            else fixes.for_card(study.brief.ruleset, card, weaken=False),
        )


def _remeasured(
    study: CardStudy, priced: FieldCards, cards: Sequence[Screened], judged: Callable[[Estimate], Estimate]
) -> tuple[Callable[[], Estimate], Callable[[Arena], Estimate]]:
    """How to measure a claim's figure with `search`, and under other rules."""
    brief, subject = study.brief, tuple(each.holding for each in cards)

    def figure(arena: Arena, games: int, bot: str | None = None) -> Estimate:
        return judged(measure(Sampler.of(arena), subject, games, bot))

    again = functools.partial(figure, priced.field.arena, brief.checking_games, CHECKING_BOT)
    return again, functools.partial(figure, games=brief.plan.games)


def _owes_it_to_a_pair(suspect: Suspect, priced: FieldCards) -> bool:
    pairs = [x for x in priced.prices.pairs if x.extra.verdict == PROBLEM and suspect.screened in x.cards]
    return any(0 < suspect.edge.figure.estimate < each.extra.figure.estimate for each in pairs)


def _urgency(edge: Judgement) -> tuple[bool, float]:
    return edge.verdict != PROBLEM, -abs(edge.figure.estimate) if edge.figure.count else 0.0


def _where(card: Screened) -> str:
    place, source = card.place.replace("_", " "), card.holding.source
    if source in (DECK, PACKS):
        return f"In {card.place}"
    return f"{'Taken' if source == TAKEN else 'Dealt'} from “{place}”"


def _counted(names: Sequence[str], noun: str) -> str:
    return f"{len(names):,} more {noun}s are" if names[1:] else f"One more {noun} is"
