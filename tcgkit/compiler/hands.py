"""Which zones count as a hand for the record of which cards were drawn. It changes nothing in play."""

from tcgkit.compiler.seats import Seats


def draw_tables(seats: Seats) -> dict[str, tuple[int, ...]]:
    """By a zone's number: whether a card that comes there is drawn, and whether in the set-up it is put back.

    A hand is a zone that is named so. Failing that, it is any that only its holder sees into. If there are
    several, one may be a pack, so only what is still in one after the set-up counts.
    """
    rules = seats.rules
    own = {name: zone for name, zone in rules.zones.items() if not zone.shared}
    named = [name for name in own if "hand" in name.split("_")]
    hands = named or [name for name, zone in own.items() if zone.is_private]
    is_unsure = not named and len(hands) > 1
    draws = (int(name in hands) for name in rules.zones)
    returns = (
        int(name not in hands and (is_unsure or x.visible == "nobody")) for name, x in rules.zones.items()
    )
    return {"ZONE_DRAWS": seats.by_zone(draws), "ZONE_RETURNS": seats.by_zone(returns)}
