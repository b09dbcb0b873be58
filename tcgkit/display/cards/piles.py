"""Which cards are to be printed or exported, and how many of each."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tcgkit.display.cards.faces import Faces
from tcgkit.display.cards.fonts import fallback_fonts
from tcgkit.display.cards.layout import Drawing
from tcgkit.display.cards.painting import Painter
from tcgkit.ruleset import SEAT_NAMES, InputError, Loadout, Ruleset
from tcgkit.ruleset.problems import mistake

MOST_COPIES = 5_000

Pile = tuple[str, Counter[str]]


def piles(ruleset: Ruleset, loadouts: Sequence[Loadout] = ()) -> list[Pile]:
    """What is on the table when these loadouts play. In a game that needs some, none gives one of each."""
    if ruleset.formats and not loadouts:
        return [("all cards", Counter(list(ruleset.cards)))]
    found: list[Pile] = []
    for each in loadouts:
        zones: dict[str, Counter[str]] = {}
        for draw in each.draws:
            if len(draw.cards) > 1:
                raise mistake(f"'{each.name}' is opened at random, so it has no list of cards to print")
            zones.setdefault(draw.zone, Counter())[draw.cards[0]] += draw.count
        found += [(f"{each.name}: {zone}" if len(zones) > 1 else each.name, x) for zone, x in zones.items()]
    for name, zone in ruleset.zones.items():
        cards = Counter(entry.card for entry in zone.start for _ in range(entry.count))
        holders = [""] if zone.shared else [f"{seat}'s " for seat in SEAT_NAMES[: ruleset.player_count]]
        found += [(holder + name, cards) for holder in holders]
    if not ruleset.formats:
        # Without decks, a card that starts nowhere is one that play creates.
        started = {name for _, cards in found for name in cards}
        found.append(("other cards", Counter(name for name in ruleset.cards if name not in started)))
    return [(label, +cards) for label, cards in found if cards.total()]


def print_run(
    ruleset: Ruleset, loadouts: Sequence[Loadout] = (), copies: int = 1, unlike: Ruleset | None = None
) -> list[str]:
    """A name for each card to print, leaving out those that are the same in `unlike`."""
    if copies < 1:
        raise mistake("the number of copies must be 1 or more")
    counts = sum((cards for _, cards in piles(ruleset, loadouts)), Counter[str]())
    wanted = {
        x: n * copies for x, n in counts.items() if not unlike or unlike.cards.get(x) != ruleset.cards[x]
    }
    if not wanted and unlike:
        raise mistake("no card differs from the base game")
    check_count(sum(wanted.values()))
    return list(Counter(wanted).elements())


def check_count(count: int) -> None:
    if not count:
        raise mistake("there are no cards to print")
    if count > MOST_COPIES:
        raise mistake(f"that is {count:,} cards, and the limit is {MOST_COPIES:,}; choose some with --decks")


def drawn(faces: Faces, names: Iterable[str]) -> tuple[dict[str, Drawing], dict[str, Drawing], Painter]:
    """Fronts by name, backs by look, and what can paint them. Any fault is an error, to save paper."""
    cards = {name: faces.ruleset.cards[name] for name in names}
    if problems := faces.problems(cards):
        raise InputError(*problems)
    fronts = {name: faces.front(name) for name in cards}
    backs = {look: faces.back(look) for look in dict.fromkeys(map(faces.back_of, cards))}
    sides = [(f"'{name}'", fronts[name], card.place) for name, card in cards.items()]
    sides += [("the back", back, faces.ruleset.place) for back in backs.values()]
    return fronts, backs, Painter(fallback_fonts(sides))
