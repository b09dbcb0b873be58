"""Decklists and starting cards, drawn afresh by their own odds, so the number of copies is pure chance."""

from collections import Counter
from collections.abc import Collection, Iterable

from attrs import evolve

from tcgkit.compiler.runtime import cells
from tcgkit.engine import Game
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.ruleset.model import Draw


def redrawn(loadout: Loadout, kept: Collection[str] = ()) -> Loadout:
    """The loadout with each fixed card of a zone drawn from that zone's list, but for the `kept` zones."""
    fixed = [draw for draw in loadout.draws if len(draw.cards) == 1 and draw.zone not in kept]
    rest = [draw for draw in loadout.draws if draw not in fixed]
    return evolve(loadout, draws=(*_pooled((x.zone, x.cards[0], x.count) for x in fixed), *rest))


def has_lists(loadouts: Iterable[Loadout], kept: Collection[str] = ()) -> bool:
    """Whether some loadout has a card that another could take the place of."""
    return any(len(x.cards) > 1 and x.zone not in kept for each in loadouts for x in redrawn(each).draws)


def focused(loadout: Loadout, cards: Collection[str]) -> Loadout:
    """The loadout with the odds of these cards raised to a copy each, or together to half of a draw."""

    def raised(draw: Draw) -> Draw:
        least = sum(draw.weights) // max(draw.count, 2 * sum(card in cards for card in draw.cards), 1)
        odds = zip(draw.cards, draw.weights, strict=True)
        return evolve(draw, weights=tuple(max(weight, least * (card in cards)) for card, weight in odds))

    return evolve(loadout, draws=tuple(map(raised, loadout.draws)))


def starting_draws(ruleset: Ruleset, kept: Collection[str] = ()) -> list[Draw]:
    """The same for the zones in which every player starts with several different cards."""
    zones = {name: zone for name, zone in ruleset.zones.items() if not zone.shared and name not in kept}
    draws = _pooled((name, entry.card, entry.count) for name, zone in zones.items() for entry in zone.start)
    return [draw for draw in draws if len(draw.cards) > 1]


def start_empty(game: Game, zones: Collection[str]) -> None:
    """Make a game leave these zones to its loadouts. Their starts are in its tables, so nothing compiles."""
    tables, draw = game.tables, game.tables[cells.ZONE_START]
    while zone := tables[draw + cells.DRAW_ZONE]:
        if game.catalog.zone_name(zone) in zones:
            tables[draw + cells.DRAW_COUNT] = 0
        draw += cells.DRAW_WIDTH + 2 * tables[draw + cells.DRAW_CHOICES]


def _pooled(entries: Iterable[tuple[str, str, int]]) -> list[Draw]:
    zones: dict[str, Counter[str]] = {}
    for zone, card, count in entries:
        if count:
            zones.setdefault(zone, Counter())[card] += count
    return [Draw(zone, x.total(), tuple(x), tuple(x.values())) for zone, x in zones.items()]
