"""All that a player can tell of the cards that are hidden from them."""

from collections import Counter, defaultdict

from attrs import field, frozen

from tcgkit.engine import wording
from tcgkit.engine.books import Book, Clue, ClueSort, pack_kinds
from tcgkit.engine.layout import FIRST_KIND, seat_of
from tcgkit.engine.positions import Position

Spot = tuple[str, int | None, int]


@frozen
class Share:
    """So many cards that went into a group, or were seen to come out.

    Each is one of `names`, or anything if there are none. They came from the part `source` of the same
    `Unseen`, if they were hidden before.
    """

    count: int
    names: tuple[str, ...]
    source: int | None = None


@frozen
class Group:
    """Hidden cards that were mixed, so that any of them could be any other.

    `places` has the zone, its seat, and the height from 0 of each that is still there. `seen` are cards that
    came out, and could be of several shares. What isn't accounted for went on to later groups, or was burnt.
    """

    places: tuple[Spot, ...]
    shares: tuple[Share, ...]
    seen: tuple[Share, ...] = ()


@frozen
class Unseen:
    """Hidden cards that could be confused with one another.

    `zones` says how many lie in each zone, by its name and seat. `cards` names those that are sure to be
    among them or burnt, which leaves out cards from packs and secret creations. `parts` is the whole story.
    """

    zones: tuple[Spot, ...]
    cards: tuple[tuple[str, int], ...]
    parts: tuple[Group, ...] = field(default=(), repr=False)


def unseen(state: Position, viewer: int) -> tuple[Unseen, ...]:
    """In the order of their first card."""
    game, book = state.game, Book(state.memory, seat_of(viewer))
    clues: dict[int, list[Clue]] = defaultdict(list)
    kin: dict[int, set[int]] = {}
    for clue in book.clues():
        clues[clue.group].append(clue)
        family = kin.setdefault(clue.group, {clue.group})
        if clue.sort in (ClueSort.TAKEN, ClueSort.EDITED):
            family |= kin[clue.what]
            kin |= dict.fromkeys(family, family)
    places: dict[int, list[Spot]] = defaultdict(list)
    families: dict[tuple[int, ...], Counter[tuple[str, int | None]]] = defaultdict(Counter)
    for zone in range(len(game.layout.zone_holder)):
        for height, card in enumerate(book.cards_in(zone)):
            if group := book.group_of(card):
                where = game.catalog.zone_name(zone), wording.seat(game.layout.zone_holder[zone])
                places[group].append((*where, height))
                families[tuple(sorted(kin[group]))][where] += 1
    found = []
    for groups, zones in families.items():
        parts = tuple(_group(state, book, groups, clues[each], places[each]) for each in groups)
        cards = Counter[str]()
        for clue in (clue for each in groups for clue in clues[each]):
            if clue.sort in (ClueSort.KNOWN, ClueSort.SEEN):
                sign = 1 if clue.sort == ClueSort.KNOWN else -1
                cards[wording.kind_name(game.catalog, clue.what)] += sign * clue.copies
        spots = tuple((*where, count) for where, count in zones.items())
        found.append(Unseen(spots, tuple(sorted((+cards).items())), parts))
    return tuple(found)


def _group(
    state: Position, book: Book, family: tuple[int, ...], clues: list[Clue], places: list[Spot]
) -> Group:
    game = state.game
    every_kind = range(FIRST_KIND, FIRST_KIND + len(game.catalog.kinds))
    shares, seen = (Counter[tuple[tuple[str, ...], int | None]]() for _ in range(2))
    for clue in clues:
        source = None
        if clue.sort in (ClueSort.TAKEN, ClueSort.EDITED):
            source, is_tested = family.index(clue.what), clue.sort == ClueSort.TAKEN and clue.detail
            kinds = [kind for kind in every_kind if book.in_mask(clue.detail, kind)] if is_tested else []
        else:
            kinds = [clue.what]
            if clue.sort == ClueSort.PACK:
                kinds = pack_kinds(game.tables, clue.what)
            elif clue.sort == ClueSort.MADE:
                kinds = [kind for kind in every_kind if book.in_mask(clue.what, kind)]
        names = tuple(sorted(wording.kind_name(game.catalog, kind) for kind in kinds))
        if len(names) == len(every_kind) > 1:
            names = ()
        (seen if clue.sort == ClueSort.SEEN else shares)[names, source] += clue.copies
    went_in, came_out = (
        tuple(sorted((Share(count, *key) for key, count in each.items()), key=repr))
        for each in (shares, seen)
    )
    return Group(tuple(places), went_in, came_out)
