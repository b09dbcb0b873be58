"""Which cards and values that a player may not see a piece of code depends on."""

from attrs import frozen

from tcgkit.compiler.facts import SOME_PILE, Calls, Facts, Inspects, Pile, SecretRead, Subject, Whose
from tcgkit.compiler.scope import Scope
from tcgkit.compiler.snippets import SOURCE, Snippet, foe_of, snip

EVERYONE = snip("EVERYONE")


def hides(scope: Scope, pile: Pile, viewers: Snippet = EVERYONE) -> bool:
    """Whether a card of this pile can be unknown to one of the viewers."""
    zones = scope.build.ruleset.zones
    is_own = viewers == scope.me and pile.whose is Whose.MINE
    return any(
        zones[name].visible in ("nobody", "others")
        or (not is_own and (zones[name].visible != "all" or name in scope.build.flows.face_down))
        for name in (zones if pile == SOME_PILE else [pile.zone])
    )


@frozen
class HiddenReads:
    """`cards` are named in the code itself. `piles` are gone through by the functions that it calls.

    `values` are the secret ones that either reads.
    """

    cards: tuple[Subject, ...]
    piles: tuple[Pile, ...]
    values: tuple[SecretRead, ...]

    def __bool__(self) -> bool:
        return bool(self.cards or self.piles or self.values)


def hidden_reads(scope: Scope, code: Snippet, viewers: Snippet = EVERYONE) -> HiddenReads:
    # Using an ability shows its card.
    cards = (x for x in code.facts.of(Subject) if Snippet(x.code) != SOURCE)
    inner = (x.pile for x in Facts(code.facts.of(Calls)).reached().of(Inspects) if x.pile != SOME_PILE)
    return HiddenReads(
        tuple({Snippet(x.code): x for x in cards if any(hides(scope, y, viewers) for y in x.piles)}.values()),
        tuple(dict.fromkeys(pile for pile in inner if hides(scope, pile, viewers))),
        tuple({seen_cell(x): x for x in code.facts.reached().of(SecretRead)}.values()),
    )


def seen_cell(read: SecretRead) -> Snippet:
    """Code for the address of the mask of those who know a secret value."""
    return snip("SEEN_{} + {}", read.index, Snippet(read.holder))


def zones_of(scope: Scope, pile: Pile) -> list[Snippet]:
    """Code for each zone that a pile may be."""
    first = scope.build.pile(pile)
    if scope.build.ruleset.zones[pile.zone].shared:
        return [first]
    players = list(map(snip, scope.build.seats.players))
    if scope.me and pile.whose is not Whose.ANYONES:
        players = [scope.me if pile.whose is Whose.MINE else foe_of(scope.me)]
    return [snip("zone_of({}, {})", player, first) for player in players]
