"""A ruleset's other formats: packs against packs, and the picks against each other."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from tcgkit.arena.arenas import Arena, Pair
from tcgkit.arena.series import Series
from tcgkit.ruleset import Loadout, loadout, loadout_names
from tcgkit.runner import budgets
from tcgkit.runner.line_ups import rotation
from tcgkit.runner.trunks import Trunk

_MOST_PICKS = 400
_DEALING_GAMES = 400
_SELDOM = 12
"""A pick is never dealt if it was absent where its peers came up at least this many times each."""


@frozen(eq=False)
class OtherFormat:
    """Some loadouts, and who meets whom. Without `pairs`, all meet all.

    In a grid of picks only the `rows` are judged. The rules never deal those that are `undealt`.
    """

    name: str
    loadouts: tuple[Loadout, ...]
    pairs: tuple[Pair, ...] = ()
    rows: tuple[str, ...] = ()
    undealt: tuple[str, ...] = ()

    def hosted(self, main: Arena, sharing: Sequence["OtherFormat"] = (), trunk: Trunk | None = None) -> Arena:
        """Its arena, whose bots go on from the main one's and train for all the formats `sharing` them.

        With the `trunk` that has settled for one of those, they train no further.
        """
        budget = budgets.OTHER_FORMAT
        plan = evolve(
            main.plan, budget=evolve(budget, least=trunk.work, most=trunk.work) if trunk else budget
        )
        arena = main.hosting(plan, self.name, self.loadouts, self.pairs)
        if len(sharing) > 1 and not trunk:
            loadouts = {each.name: each for other in sharing for each in other.loadouts}
            pairs = [pair for other in sharing for pair in other.meetings]
            trunk = main.hosting(plan, self.name, list(loadouts.values()), pairs).trunk
        return evolve(arena, trunk=trunk or arena.trunk)

    @property
    def meetings(self) -> tuple[Pair, ...]:
        """The pairs, spelled out."""
        return self.pairs or tuple(
            (self.loadouts[a], self.loadouts[b]) for a, b in rotation(len(self.loadouts))
        )


def other_formats(main: Arena) -> Iterator[OtherFormat]:
    """Packs against packs; each first pick that is dealt against each; and other picks against those."""
    ruleset = main.ruleset
    for key, names in loadout_names(ruleset).items():
        zones = [zone.replace("_", " ") for zone in ruleset.formats[key].pick]
        firsts, seconds = ([x for x in names if x.count("+") == depth] for depth in (0, 1))
        if ruleset.formats[key].sections or not firsts or len(firsts) ** 2 > _MOST_PICKS:
            continue
        picks = [loadout(ruleset, name) for name in firsts]
        absent = never_dealt(main, picks) if zones else []
        plain = tuple(each for each in picks if each.name not in absent)
        if not set(firsts) <= set(main.names):
            yield OtherFormat(f"{zones[0]} by {zones[0]}" if zones else key, plain, undealt=tuple(absent))
        if 0 < len(seconds) <= _MOST_PICKS:
            paired = tuple(loadout(ruleset, name) for name in seconds)
            pairs = tuple((one, other) for one in paired for other in plain)
            undealt = tuple(name for name in seconds if name.partition("+")[0] in absent)
            yield OtherFormat(f"{zones[0]} by {zones[1]}", paired + plain, pairs, tuple(seconds), undealt)


def never_dealt(main: Arena, picks: Sequence[Loadout]) -> list[str]:
    """The picks that never come up in the main games, where the rules hand out the others.

    If they hand out none, players bring their own, and every pick counts.
    """
    cards = {each.draws[0].cards[0]: each.name for each in picks}
    if any(card in cards for each in main.loadouts for draw in each.draws for card in draw.cards):
        return []
    [run] = Series(main, "dealing", _DEALING_GAMES, main.sides(["random"], [None]), detail="cards").runs()
    seen = run.cards["card"][run.cards["card"].isin(list(cards))].astype(str).value_counts()
    is_telling = len(seen) > 1 and seen.min() >= _SELDOM
    return [name for card, name in cards.items() if is_telling and card not in seen.index]
