"""The search for the strongest loadouts: evolution for built decks, and a race for picked ones."""

from collections import Counter, defaultdict
from random import Random
from statistics import fmean
from typing import Any

import pandas as pd
from attrs import evolve, frozen

from tcgkit.arena.plans import Plan
from tcgkit.arena.replicates import derive
from tcgkit.experiments.deck_builder import Build, Builder
from tcgkit.experiments.finalists import Confirmed, Field, confirm
from tcgkit.ruleset import Loadout, Ruleset, loadout, loadout_names, spelling
from tcgkit.ruleset.model import Deck
from tcgkit.ruleset.problems import mistake
from tcgkit.runner.schedule import named_loadouts
from tcgkit.stats.intervals import ALPHA, q_values

ISLANDS = 3
"""Populations that never mix. A card that all their winners hold is unlikely to be there by drift."""
MOST_PRICED = 8
SHARED, UNWANTED, SOMETIMES = "shared", "unwanted", "sometimes"

_SEARCH_SHARE = 20  # a candidate plays this part of a finalist's games in each generation
_FEWEST_GAMES = 40
_RANDOM_FIELD = 4
_RETRAIN_EVERY = 8
_PARENT_SHARE = 3
_CROSSING_CHANCE = 0.5
_WINNER_GAMES = 4  # the last choice among an island's best is made on so many times the games


@frozen(eq=False)
class Found:
    """The finalists, the best first, with what their cards are worth and how the search went."""

    plan: Plan
    format: str
    field: list[str]
    decks: pd.DataFrame
    matchups: pd.DataFrame
    cards: pd.DataFrame
    history: pd.DataFrame
    lists: dict[str, Deck]
    errors: int


def find_decks(ruleset: Ruleset, plan: Plan, format: str | None, generations: int, population: int) -> Found:
    """Search, then confirm. `plan.decks` is the field, and `plan.games` is for each finalist."""
    if generations < 1 or population < 2:
        raise mistake("a search needs at least one generation and a population of two")
    plan, format = plan.checked(), _format(ruleset, format)
    opponents = named_loadouts(ruleset, plan.decks)
    no_field = not plan.decks and not any(each.draws for each in opponents)
    if ruleset.formats[format].pick:
        firsts = [loadout(ruleset, name) for name in loadout_names(ruleset)[format] if "+" not in name]
        return _best_picks(Field(ruleset, firsts if no_field else opponents, plan), format)
    builder = Builder(ruleset, format, Random(derive(plan.seed, "decks")))
    if no_field:
        opponents = [builder.loadout(f"random-{n + 1}", builder.fresh()) for n in range(_RANDOM_FIELD)]
    field = Field(ruleset, opponents, plan)
    history = field.searched(
        f"{generations} generations of {population} in {format}",
        lambda: _evolve(field, builder, generations, population),
    )
    winners = [
        tuple(((zone, card), count) for (zone, card), count in build)
        for build in history.attrs.pop("winners")
    ]
    names = [_unused(field, f"found-{n + 1}") for n in range(len(winners))]
    finalists = [builder.loadout(name, build) for name, build in zip(names, winners, strict=True)]
    cards = _cards(finalists, [card for pool in builder.pool.values() for card in pool])

    shared = list(cards.loc[cards["verdict"] == SHARED, "card"])
    builder.random.seed(derive(plan.seed, "stand-ins"))  # the same whether or not the search was cached
    stand_ins = {card: builder.without(winners[0], card, shared) for card in shared[:MOST_PRICED]}
    lacking = {card: builder.loadout(f"(without {card})", b) for card, b in stand_ins.items() if b}
    confirmed = confirm(field, [*finalists, *lacking.values()])
    cards = cards.merge(_worth(confirmed, names[0], lacking), on="card", how="left")
    lists = {name: builder.deck(build) for name, build in zip(names, winners, strict=True)}
    return _found(field, format, confirmed, names, cards, history, lists)


def _format(ruleset: Ruleset, name: str | None) -> str:
    open_ones = [key for key, each in ruleset.formats.items() if each.sections]
    open_ones += [key for key, each in ruleset.formats.items() if each.pick]
    if not open_ones:
        raise mistake(f"{ruleset.name} has no decks to search: no format of it has `sections` or `pick`")
    return open_ones[0] if name is None else spelling.match("format with sections or picks", name, open_ones)


def _unused(field: Field, name: str) -> str:
    while name in {each.name for each in field.loadouts}:
        name += "b"
    return name


def _evolve(field: Field, builder: Builder, generations: int, size: int) -> pd.DataFrame:
    """The course of the search, with each island's winner in `attrs`, the best first.

    Only the first island starts from the field's own decks.
    """
    plan = field.plan
    known = [builder.from_loadout(each) for each in field.loadouts if each.format == builder.format]
    islands = [[builder.fresh() for _ in range(size)] for _ in range(ISLANDS)]
    islands[0] = [*known[: size // 2], *islands[0]][:size]
    games, parents = max(_FEWEST_GAMES, plan.games // _SEARCH_SHARE), max(2, size // _PARENT_SHARE)
    history, bots = [], None
    # A deck that survives is played again, so that luck alone doesn't keep it.
    record: dict[Build, list[float]] = defaultdict(list)
    for generation in range(generations + 1):
        last = generation == generations
        if generation:
            islands = [each[:parents] if last else _bred(builder, each[:parents], size) for each in islands]
        builds = list(dict.fromkeys(build for island in islands for build in island))
        candidates = [builder.loadout(f"(candidate {n})", build) for n, build in enumerate(builds)]
        if generation % _RETRAIN_EVERY == 0 and not last:
            bots = field.bots(candidates, plan.first_replicate)
            if plan.trained:
                record.clear()
        repeats = _WINNER_GAMES if last else 1
        scores = field.scores(candidates, games * repeats, derive(plan.seed, "generation", generation), bots)
        for build, candidate in zip(builds, candidates, strict=True):
            record[build] += [scores[candidate.name]] * repeats
        islands = [sorted(island, key=lambda build: -fmean(record[build])) for island in islands]
        if not last:
            best = [fmean(record[island[0]]) for island in islands]
            history += [
                {"generation": generation + 1, "island": n + 1, "best": b} for n, b in enumerate(best)
            ]
            plan.say(
                f"Generation {generation + 1} of {generations}: the best deck scores about {max(best):.0%}"
            )
    winners = sorted(dict.fromkeys(island[0] for island in islands), key=lambda build: -fmean(record[build]))
    table = pd.DataFrame(history)
    table.attrs["winners"] = winners
    return table


def _bred(builder: Builder, parents: list[Build], size: int) -> list[Build]:
    random, children = builder.random, dict.fromkeys(parents[: size - 1])
    for _ in range(size * size):  # A small pool of cards may not have so many different decks.
        one, other = random.choice(parents), random.choice(parents)
        child = builder.crossed(one, other) if random.random() < _CROSSING_CHANCE else one
        children[builder.mutated(child)] = None
        if len(children) == size:
            break
    return list(children)


def _best_picks(field: Field, format: str) -> Found:
    names = loadout_names(field.ruleset)[format]
    if not names:
        raise mistake(f"no card can be picked in the format {format}")
    # The brackets keep a candidate's name apart from that of the same loadout in the field.
    every = {f"({name})": evolve(loadout(field.ruleset, name), name=f"({name})") for name in names}
    history = field.searched(f"a race in {format}", lambda: _race(field, list(every.values())))
    finalists = history.attrs.pop("winners")
    left = [every[name] for name in finalists]
    cards = _cards(left, [draw.cards[0] for each in every.values() for draw in each.draws])
    cards = cards.merge(_worth(None, "", {}), on="card", how="left")
    found = _found(field, format, confirm(field, left), finalists, cards, history, {})
    for table in (found.decks, found.matchups):
        table["deck"] = table["deck"].str[1:-1]
    return found


def _race(field: Field, left: list[Loadout]) -> pd.DataFrame:
    """All play, and then the better half plays again, until the finalists are left. They go in `attrs`."""
    plan, bots = field.plan, field.bots(left, field.plan.first_replicate)
    games, history = max(_FEWEST_GAMES, plan.games // _SEARCH_SHARE), list[dict[str, Any]]()
    while len(left) > ISLANDS or not history:
        scores = field.scores(left, games, derive(plan.seed, "round", len(history)), bots)
        left = sorted(left, key=lambda each: -scores[each.name])[: max(ISLANDS, len(left) // 2)]
        history.append({"generation": len(history) + 1, "island": 1, "best": scores.max()})
        plan.say(f"Round {len(history)}: {len(left)} are left, and the best scores about {scores.max():.0%}")
        games = min(plan.games, 2 * games)
    table = pd.DataFrame(history)
    table.attrs["winners"] = [each.name for each in left]
    return table


def _cards(finalists: list[Loadout], pool: list[str]) -> pd.DataFrame:
    holders, copies = Counter[str](), Counter[str]()
    for each in finalists:
        holders.update({draw.cards[0] for draw in each.draws})
        for draw in each.draws:
            copies[draw.cards[0]] += draw.count
    rows = [
        {
            "card": card,
            "verdict": {0: UNWANTED, len(finalists): SHARED}.get(holders[card], SOMETIMES),
            "decks": holders[card],
            "copies": copies[card] / len(finalists),
        }
        for card in dict.fromkeys(pool)
    ]
    return pd.DataFrame(rows).sort_values(["decks", "copies"], ascending=False, ignore_index=True)


def _worth(confirmed: Confirmed | None, deck: str, lacking: dict[str, Loadout]) -> pd.DataFrame:
    """What a deck loses when each card gives way to random others, and whether that is more than luck."""
    rows = [
        (card, loss["value"], loss["low"], loss["high"], loss["p"])
        for card, stand_in in lacking.items()
        if confirmed
        for _, loss in confirmed.loss(deck, stand_in.name).iterrows()
    ]
    table = pd.DataFrame(rows, columns=["card", "worth", "low", "high", "p"])
    table = table.astype({"card": str, "worth": float, "low": float, "high": float, "p": float})
    needed = (table["worth"] > 0) & (q_values(table["p"]) < ALPHA)
    return table.drop(columns="p").assign(needed=needed.astype("boolean"))


def _found(
    field: Field,
    format: str,
    confirmed: Confirmed,
    names: list[str],
    cards: pd.DataFrame,
    history: pd.DataFrame,
    lists: dict[str, Deck],
) -> Found:
    """The order is the search's, since sorting by the confirmation would flatter the first."""
    decks = confirmed.scores().loc[names].rename(columns={"estimate": "score"})
    matchups = pd.concat({name: confirmed.matchups(name) for name in names}, names=["deck", "opponent"])
    return Found(
        plan=field.plan,
        format=format,
        field=[each.name for each in field.loadouts],
        decks=decks.rename_axis("deck").reset_index(),
        matchups=matchups.rename(columns={"estimate": "score"}).reset_index(),
        cards=cards,
        history=history,
        lists=lists,
        errors=confirmed.errors,
    )
