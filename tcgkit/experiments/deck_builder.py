"""Random legal decks, and legal changes to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from attrs import evolve

from tcgkit.ruleset import Loadout, Ruleset, allowed_cards, deck_loadout, deck_problems
from tcgkit.ruleset.expressions import number
from tcgkit.ruleset.model import Code, Deck, Entry
from tcgkit.ruleset.problems import mistake

Slot = tuple[str, str]  # a zone and a card
Build = tuple[tuple[Slot, int], ...]
"""A deck as its sorted counts, so that equal decks are equal keys."""

_ATTEMPTS = 30
_PLAYSET_SHARE = 4  # a card comes in by up to a quarter of its section at once
_RESIZE_CHANCE = 0.15


class DeckBuilder:
    """Makes decks of one format. Cards come and go in playsets, since one copy is lost in the noise."""

    def __init__(self, ruleset: Ruleset, format: str, random: Random) -> None:
        self.ruleset, self.format, self.random = ruleset, format, random
        declared = ruleset.formats[format]
        self.pool = {zone: allowed_cards(ruleset, format, zone) for zone in declared.sections}
        self.bounds = {
            zone: (number(ruleset, section.size[0]), number(ruleset, section.size[1]))
            for zone, section in declared.sections.items()
        }
        # A deck that is half built is judged by its limits on copies alone.
        sections = {
            zone: evolve(section, size=(Code("0"), section.size[1]), allow=None)
            for zone, section in declared.sections.items()
        }
        self._unfinished = evolve(ruleset, formats={format: evolve(declared, sections=sections)})

    def deck(self, build: Build, about: str = "") -> Deck:
        """A build as the ruleset's model has it."""
        cards = {
            zone: tuple(Entry(card=card, count=count) for (where, card), count in build if where == zone)
            for zone in self.pool
        }
        return Deck(format=self.format, cards=cards, about=about)

    def loadout(self, name: str, build: Build) -> Loadout:
        """A build as something to play."""
        return deck_loadout(name, self.deck(build))

    def from_loadout(self, loadout: Loadout) -> Build:
        """The build of a deck of this format."""
        counts = Counter[Slot]()
        for draw in loadout.draws:
            counts[draw.zone, draw.cards[0]] += draw.count
        return _frozen(counts)

    def fresh(self) -> Build:
        """A random deck, as small as the format allows. A section that may be empty gets any size."""
        for _ in range(_ATTEMPTS):
            sizes = {zone: low or self.random.randint(low, high) for zone, (low, high) in self.bounds.items()}
            if (build := self._filled(Counter(), sizes)) is not None:
                return build
        raise mistake(f"no legal deck of the format {self.format} could be built from these cards")

    def mutated(self, build: Build) -> Build:
        """A deck with some or all copies of up to three cards exchanged for others."""
        counts, sizes = Counter(dict(build)), self._sizes(build)
        for slot, count in self.random.sample(build, min(len(build), self.random.randint(1, 3))):
            counts[slot] -= self.random.choice([count, self.random.randint(1, count)])
        if self.random.random() < _RESIZE_CHANCE:
            zone = self.random.choice(list(sizes))
            low, high = self.bounds[zone]
            sizes[zone] = min(high, max(low, sizes[zone] + self.random.choice([-2, -1, 1, 2])))
        return self._filled(+counts, sizes) or build

    def crossed(self, one: Build, other: Build) -> Build:
        """A deck with the cards that two share, at the larger count, and then cards from either."""
        first, second = Counter(dict(one)), Counter(dict(other))
        wishes = self.random.sample(list((first | second).items()), len(first | second))
        wishes.sort(key=lambda wish: not (first[wish[0]] and second[wish[0]]))
        return self._filled(Counter(), self._sizes(one), wishes) or one

    def without(self, build: Build, card: str, avoiding: Iterable[str]) -> Build | None:
        """A deck with random stand-ins for one card, if there are any. They are none of `avoiding`."""
        counts = Counter({slot: count for slot, count in build if slot[1] != card})
        return self._filled(counts, self._sizes(build), banned=frozenset([card, *avoiding]), most=1)

    def _sizes(self, build: Build) -> dict[str, int]:
        return {zone: sum(count for (where, _), count in build if where == zone) for zone in self.pool}

    def _filled(
        self,
        counts: Counter[Slot],
        sizes: dict[str, int],
        wishes: Sequence[tuple[Slot, int]] = (),
        banned: frozenset[str] = frozenset(),
        most: int | None = None,
    ) -> Build | None:
        for slot, count in wishes:
            self._add(counts, slot, count, sizes)
        for zone, size in sizes.items():
            open_cards = [card for card in self.pool[zone] if card not in banned]
            while open_cards and self._sizes(_frozen(counts))[zone] < size:
                card = self.random.choice(open_cards)
                copies = most or self.random.randint(1, max(2, size // _PLAYSET_SHARE))
                if not self._add(counts, (zone, card), copies, sizes):
                    open_cards.remove(card)
        build = _frozen(counts)
        return None if deck_problems(self.ruleset, self.deck(build)) else build

    def _add(self, counts: Counter[Slot], slot: Slot, copies: int, sizes: dict[str, int]) -> bool:
        """Add as many of the copies as fit, and tell whether any did."""
        room = sizes[slot[0]] - self._sizes(_frozen(counts))[slot[0]]
        fit, too_many = 0, min(copies, room) + 1
        trying = too_many - 1
        while trying > fit:
            if deck_problems(self._unfinished, self.deck(_frozen(counts + Counter({slot: trying})))):
                too_many = trying
            else:
                fit = trying
            trying = (fit + too_many) // 2
        counts[slot] += fit
        return fit > 0


def _frozen(counts: Counter[Slot]) -> Build:
    return tuple(sorted((+counts).items()))
