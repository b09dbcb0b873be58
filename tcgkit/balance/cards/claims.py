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
from tcgkit.balance.claims import Claim, capital, joined
from tcgkit.balance.examples import typical
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import FINE, PROBLEM, Band, Judgement, judge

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
    way, like = 1 if strong else -1, dict[str, tuple[FieldCards, Suspect]]()
    for priced, each in sorted(found, key=lambda pair: _urgency(pair[1].edge)):
        card, edge = each.screened.holding.card, each.edge.figure if each.value.count else each.screened.edge
        if each.edge.verdict != FINE and way * edge.estimate > 0 and (strong or card not in dead):
            like.setdefault(card, (priced, each))
    # A suspect that fresh deals put back within its bar is counted, but makes no finding by itself.
    beyond = [name for name, (_, x) in like.items() if x.edge.band.side(x.edge.figure.estimate)]
    if not beyond:
        return
    card, word = beyond[0], "strong" if strong else "weak"
    priced, first = like[card]
    screened, sure = first.screened, [name for name in beyond if like[name][1].edge.verdict == PROBLEM]
    where = _where(priced, screened)
    placed = {name: _placed(name, x, y.screened, where) for name, (x, y) in like.items() if name != card}
    sentence = (
        f"{capital(where)}, a copy of {card} is worth {abs(100 * first.edge.figure.estimate):.1f} points"
    )
    sentence += f" {'more' if strong else 'less'} than its peers."
    if others := [placed[name] for name in sure[1:]]:
        sentence += f" {_counted(others, 'card')} too {word}: {joined(others)}."
    if open_cases := [text for name, text in placed.items() if name not in sure]:
        sentence += f" {_counted(open_cases, 'suspect')} undecided: {joined(open_cases)}."
    names = sure or beyond
    aloud = [_in_format(name, like[name][0]) for name in names]
    again, under = _remeasured(study, priced, [screened], screened.over_peers)
    yield Claim(
        "card",
        card,
        sentence,
        first.edge,
        "points",
        priced.field,
        said=f"{joined(aloud)} {'are' if names[1:] else 'is'} too {word}.",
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
    where, placed = _where(priced, first.cards[0]), dict[tuple[str, ...], str]()
    for field, pair in found:
        names = tuple(sorted(each.holding.card for each in pair.cards))
        placed.setdefault(names, _placed(" with ".join(names), field, pair.cards[0], where))
    (one, other), rest = next(iter(placed)), [*placed.values()][1:]
    sentence = f"{capital(where)}, {one} and {other} are worth {100 * first.extra.figure.estimate:.1f}"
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
        said=f"{_in_format(f'{one} and {other}', priced)} are far better together than apart.",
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
        who = "Nobody ever got to play" if column == "playable" else "The bots never play"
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
            said=f"{who} {joined(list(dead['card']), word='or')}.",
            figure_is=f"Of the games that had it, the share in which it was {column}",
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


def _where(priced: FieldCards, card: Screened) -> str:
    """A card's pool, with its format unless that is the main one."""
    format, source = priced.field.arena.name, card.holding.source
    if source in (DECK, PACKS):
        where = f"in {card.place}"
    else:
        where = f"{'taken' if source == TAKEN else 'dealt'} from “{card.place.replace('_', ' ')}”"
    return where if format in ("", card.place) else f"{where} of the format {format}"


def _placed(name: str, priced: FieldCards, card: Screened, told: str) -> str:
    """A name in a sentence that has `told` of one pool."""
    where = _where(priced, card)
    return name if where == told else f"{name} ({where})"


def _in_format(name: str, priced: FieldCards) -> str:
    return f"{name} (in {format})" if (format := priced.field.arena.name) else name


def _counted(names: Sequence[str], noun: str) -> str:
    return f"{len(names):,} more {noun}s are" if names[1:] else f"One more {noun} is"
