"""What a player can know in the games of `tiny/rules.yaml`, by brute force. It uses nothing of tcgkit.

A world lists the names in each zone from the bottom up. A move gives every way that it
can turn out, with what each seat observes of it. The worlds that are possible for a seat are those reached by
some deal and line of play of which it would have observed the same.
"""

from itertools import chain, permutations, product
from typing import NamedTuple

TABLE = -1  # the last zone, after each seat's deck, hand and traps
RANKS = {"Ash": 1, "Elm": 2, "Oak": 3}
PACK = (("Ash", "Elm"), ("Ash", "Elm"), ("Ash", "Elm", "Oak"))
MOVES = (  # in the order of their numbers, from 1
    "draw", "shuffle", "show_hand", "show_top", "play", "set", "pass", "put_back", "lose", "burn_top", "burn",
    "find", "gain", "shuffle_traps", "take_back", "flip", "set_top", "search", "show_one", "return_hand",
    "turn_up", "spy", "test", "wish", "give_top", "ask", "count", "pass_round",
)  # fmt: skip


class Seating(NamedTuple):
    count: int
    team: tuple = ()  # seats that see one another's hands

    def sees_hand(self, seat, holder):
        return seat == holder or {seat, holder} <= set(self.team)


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
    return {(*chain(*each), ()) for each in product(*(set(deals(each)) for each in decklists))}


def visible(seating, world, seat):
    hands = tuple(world[3 * each + 1] for each in range(seating.count) if seating.sees_hand(seat, each))
    return tuple(map(len, world)), hands, world[3 * seat + 2], world[TABLE]


def with_zones(world, zones):
    zones = {index % len(world): cards for index, cards in zones.items()}
    return tuple(zones.get(index, cards) for index, cards in enumerate(world))


def outcomes(seating, world, move, seat):
    deck, hand, traps = range(3 * seat, 3 * seat + 3)
    seats, left = range(seating.count), (seat + 1) % seating.count
    other_deck, other_hand = 3 * left, 3 * left + 1

    def told(sighted=None, rest=None, *, only=None):
        """What is shown to those who see the mover's hand and to the rest, or else to `only` some seats."""
        shown = {each: sighted if seating.sees_hand(each, seat) else rest for each in seats}
        return tuple((shown | (only or {})).values())

    def shift(start, source, index, to):
        """One card goes to the top of a zone, or nowhere."""
        cards = list(start[source])
        card = cards.pop(index) if cards else None
        zones = {source: tuple(cards)}
        return with_zones(start, zones if to is None or not card else {**zones, to: (*start[to], card)})

    def shuffled(zone):
        """The order as it is comes first."""
        return (with_zones(world, {zone: order}) for order in dict.fromkeys(permutations(world[zone])))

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
            is_chosen = move == "wish"
            found.append(
                Outcome(after, name, told(only={seat: name}))
                if is_chosen
                else Outcome(after, None, told(name))
            )
    elif move in ("shuffle", "shuffle_traps"):
        found = [Outcome(each, None, told()) for each in shuffled(deck if move == "shuffle" else traps)]
    elif move == "show_hand":
        found = [Outcome(world, None, told(None, world[hand]))]
    elif move == "show_top":
        found = [Outcome(world, None, told(only={left: world[deck][-1:]}))]
    elif move == "show_one":
        found = [
            Outcome(w, (i, card), told(card, card, only={seat: (i, card)})) for w, i, card in picks(hand)
        ]
    elif move == "lose":
        for each, index, card in picks(hand):
            after = with_zones(shift(each, hand, index, None), {deck: (card, *world[deck])})
            found.append(Outcome(after, None, told(card)))
    elif move == "search":
        for each, index, card in picks(deck):
            after = shift(each, deck, index, hand)
            found.append(Outcome(after, card, told(only={seat: (world[deck], after[deck])})))
    elif move == "return_hand":
        for each in shuffled(hand):
            after = with_zones(world, {hand: (), deck: world[deck] + each[hand]})
            found.append(Outcome(after, None, told(each[hand])))
    elif move == "spy":
        for each, index, card in picks(hand):
            after = shift(each, hand, index, deck)
            seen = world[hand], each[hand], after[hand], card
            found.append(Outcome(after, card, told(seen, only={left: seen})))
    elif move == "pass_round":
        passed = {3 * ((each + 1) % seating.count) + 1: world[3 * each + 1] for each in seats}
        found = [Outcome(with_zones(world, passed), None, told())]
    elif move == "test":
        is_high = any(RANKS[name] > 1 for name in world[deck][-1:])
        found = [Outcome(world, None, told(is_high, is_high))]
    elif move in ("ask", "count"):
        high = sum(RANKS[name] > 1 for name in world[hand])
        found = [Outcome(w, None, told(None, high if move == "count" else high > 0)) for w in shuffled(hand)]
    return found or [Outcome(world, None, told())]


def observed(seating, outcome, seat):
    return outcome.told[seat], visible(seating, outcome.world, seat)


def possible_after(seating, worlds, move, mover, seat):
    """For each thing that a seat could observe of a move, the worlds that are then possible for it."""
    found = {}
    for world in worlds:
        for outcome in outcomes(seating, world, move, mover):
            found.setdefault(observed(seating, outcome, seat), set()).add(outcome.world)
    return {seen: frozenset(each) for seen, each in found.items()}
