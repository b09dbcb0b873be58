"""What a player can know in the games of `tiny/rules.yaml`, by brute force. It uses nothing of tcgkit.

A world lists the names in each zone from the bottom up. A move gives every way that it
can turn out, with what each seat observes of it. The worlds that are possible for a seat are those reached by
some deal and line of play of which it would have observed the same.
"""

from itertools import permutations, product
from typing import NamedTuple

TABLE = 6
RANKS = {"Ash": 1, "Elm": 2, "Oak": 3}
PACK = (("Ash", "Elm"), ("Ash", "Elm"), ("Ash", "Elm", "Oak"))
MOVES = (  # in the order of their numbers, from 1
    "draw", "shuffle", "show_hand", "show_top", "play", "set", "pass", "put_back", "lose", "burn_top", "burn",
    "find", "gain", "shuffle_traps", "take_back", "flip", "set_top", "search", "show_one", "return_hand",
    "turn_up", "spy", "test", "wish", "give_top", "ask", "count",
)  # fmt: skip


class Outcome(NamedTuple):
    world: tuple
    pick: object  # the card that was picked, or the name of the one that was made
    told: tuple  # what each seat is shown, besides the zones that it can see into


def deals(decklist):
    """The ways that a deck and a hand can start. Without a decklist, the deck is a pack."""
    for deck, hand in [decklist] if decklist else [(pack, ()) for pack in product(*PACK)]:
        for orders in product(permutations(deck), permutations(hand)):
            yield (*orders, ())


def starts(decklists):
    first, second = (set(deals(each)) for each in decklists)
    return {(*one, *other, ()) for one in first for other in second}


def visible(world, seat):
    return tuple(map(len, world)), world[3 * seat + 1], world[3 * seat + 2], world[TABLE]


def with_zones(world, zones):
    return tuple(zones.get(index, cards) for index, cards in enumerate(world))


def outcomes(world, move, seat):
    deck, hand, traps = range(3 * seat, 3 * seat + 3)
    other_deck, other_hand = 3 - 3 * seat, 4 - 3 * seat

    def told(mine=None, theirs=None):
        return (mine, theirs) if seat == 0 else (theirs, mine)

    def shift(start, source, index, to):
        """One card goes to the top of a zone, or nowhere."""
        cards = list(start[source])
        card = cards.pop(index) if cards else None
        zones = {source: tuple(cards)}
        return with_zones(start, zones if to is None or not card else {**zones, to: (*start[to], card)})

    def shuffled(zone):
        return (with_zones(world, {zone: order}) for order in set(permutations(world[zone])))

    def picks(zone):
        """Nobody else sees from where a card is picked: it is as if the zone were shuffled first."""
        return ((each, index, card) for each in shuffled(zone) for index, card in enumerate(each[zone]))

    in_place = {
        "draw": (deck, -1, hand),
        "burn_top": (deck, -1, None),
        "take_back": (TABLE, -1, hand),
        "flip": (traps, 0, TABLE),
        "set_top": (deck, -1, traps),
        "turn_up": (deck, -1, TABLE),
        "give_top": (deck, -1, other_deck),
    }
    picked = {"play": TABLE, "set": traps, "pass": other_hand, "put_back": deck, "burn": None}
    made = {"find": (hand, ("Ash", "Elm")), "gain": (hand, ("Ash",)), "wish": (deck, ("Elm", "Oak"))}
    found = []
    if move in in_place:
        found = [Outcome(shift(world, *in_place[move]), None, told())]
    elif move in picked:
        found = [Outcome(shift(w, hand, i, picked[move]), card, told(card)) for w, i, card in picks(hand)]
    elif move in made:
        zone, names = made[move]
        for name in names:
            after = with_zones(world, {zone: (*world[zone], name)})
            found.append(Outcome(after, name if move == "wish" else None, told(name)))
    elif move in ("shuffle", "shuffle_traps"):
        found = [Outcome(each, None, told()) for each in shuffled(deck if move == "shuffle" else traps)]
    elif move == "show_hand":
        found = [Outcome(world, None, told(None, world[hand]))]
    elif move == "show_top":
        found = [Outcome(world, None, told(None, world[deck][-1:]))]
    elif move == "show_one":
        found = [Outcome(w, (i, card), told((i, card), card)) for w, i, card in picks(hand)]
    elif move == "lose":
        for each, index, card in picks(hand):
            after = with_zones(shift(each, hand, index, None), {deck: (card, *world[deck])})
            found.append(Outcome(after, None, told(card)))
    elif move == "search":
        for each, index, card in picks(deck):
            after = shift(each, deck, index, hand)
            found.append(Outcome(after, card, told((world[deck], after[deck]))))
    elif move == "return_hand":
        for each in shuffled(hand):
            after = with_zones(world, {hand: (), deck: world[deck] + each[hand]})
            found.append(Outcome(after, None, told(each[hand])))
    elif move == "spy":
        for index, card in enumerate(world[hand]):
            after = shift(world, hand, index, deck)
            found.append(Outcome(after, card, told(card, (world[hand], after[hand], card))))
    elif move == "test":
        is_high = any(RANKS[name] > 1 for name in world[deck][-1:])
        found = [Outcome(world, None, told(is_high, is_high))]
    elif move in ("ask", "count"):
        high = sum(RANKS[name] > 1 for name in world[hand])
        found = [Outcome(w, None, told(None, high if move == "count" else high > 0)) for w in shuffled(hand)]
    return found or [Outcome(world, None, told())]


def observed(outcome, seat):
    return outcome.told[seat], visible(outcome.world, seat)


def possible_after(worlds, move, mover, seat):
    """For each thing that a seat could observe of a move, the worlds that are then possible for it."""
    found = {}
    for world in worlds:
        for outcome in outcomes(world, move, mover):
            found.setdefault(observed(outcome, seat), set()).add(outcome.world)
    return {seen: frozenset(each) for seen, each in found.items()}
