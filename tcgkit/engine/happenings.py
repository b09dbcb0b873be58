"""Sentences for what the rules do: cards that move or are shown, shuffles, and new values."""

from tcgkit.compiler import values
from tcgkit.engine import wording
from tcgkit.engine.layout import Logged, player_of, seats_in
from tcgkit.engine.memory import LogEntry
from tcgkit.engine.positions import Position
from tcgkit.engine.sentences import (
    A_CARD,
    ITEM,
    Sentence,
    filled,
    listing,
    own_words,
    plain_line,
    seat_gap,
    spaced,
    value_phrase,
    zone_phrase,
)
from tcgkit.ruleset import Ruleset

NOWHERE = "nowhere"
MOVE_GAPS = ("player", "card", "from", "to", "giver")
VALUE_GAPS = ("player", "card", "value")
_DISCARDS = ("discard", "discards", "discard_pile", "discarded", "graveyard", "grave", "waste")


def sentence(state: Position, entry: LogEntry, *, sees: bool) -> Sentence | None:
    """For a viewer who `sees` the entry's card, or doesn't. Other types of entry have none here."""
    is_card = entry.subject >= state.game.layout.first_card
    name = wording.kind_name(state.game.catalog, entry.kind) if sees and is_card else A_CARD
    whose = seat_gap(entry.player) if sees else ""
    match entry.type:
        case Logged.MOVE:
            return _move(state, entry, name)
        case Logged.SHUFFLE:
            holder = state.game.layout.zone_holder[entry.a]
            pile = zone_phrase(state, entry.a, holder)
            return Sentence(
                f"{seat_gap(holder)} shuffles {pile}" if holder else f"{pile} {_is(pile)} shuffled"
            )
        case Logged.REVEAL:
            viewers = [seat_gap(player_of(seat)) for seat in seats_in(entry.a)]
            to = "" if entry.a == state.game.layout.everyone else f" to {listing(viewers or ['nobody'])}"
            form = f"{whose} shows {ITEM}{to}" if whose else f"{ITEM} is shown{to}"
            return Sentence(form, name, form.replace(" is shown", " are shown"), entry.subject)
        case Logged.SET:
            return _value(state, entry, whose, name if is_card else "")
        case Logged.RESOLVE:
            return _resolution(state, entry, whose, name if is_card else "")
    return None


def _is(noun: str) -> str:
    return "are" if noun.endswith("s") and not noun.endswith(("ss", "us")) else "is"


def _role(rules: Ruleset, name: str) -> str:
    """What a zone is to a player, as far as its declaration tells."""
    if name == NOWHERE:
        return name
    zone = rules.zones[name]
    if zone.quiet or zone.grid:
        return "quiet" if zone.quiet else "play"
    if name == "hand" or (zone.visible in ("owner", "team", "others") and "hand" not in rules.zones):
        return "hand"
    if name in _DISCARDS:
        return "discard"
    if zone.visible == "nobody":
        return "deck"
    is_active = any(name in each.active_in for each in rules.card_types.values())
    return "play" if zone.visible == "all" and (is_active or zone.shared or name == "played") else "other"


def _move(state: Position, entry: LogEntry, name: str) -> Sentence:
    rules, route = state.game.ruleset, (entry.a, entry.b)
    source, goal = (state.game.catalog.zone_name(zone) if zone else NOWHERE for zone in route)
    giver, taker = (state.game.layout.zone_holder[zone] if zone else 0 for zone in route)
    player = taker or giver
    form = own_words(rules.words.moves, f"{source} to {goal}", f"to {goal}", f"from {source}")
    if form is None:
        form = _usual_move(_role(rules, source), _role(rules, goal), giver, taker)
        form = "{card} goes to {to}" if entry.a == entry.b else form
        # Where a card is drawn from goes without saying if it is the deck.
        form = (
            form.replace("draws {card} from {from}", "draws {card}")
            if source == "deck" and giver in (0, taker)
            else form
        )
        form += " ({to})" * bool(entry.c and form and "{to}" not in form)
        plural = form.replace("{card} goes", "{card} go").replace("{card} is", "{card} are")
        plural = plural.replace("{card} leaves", "{card} leave")
    else:
        plural = "" if form.startswith("{card}") else form
    speaker = giver if form.startswith("{giver}") else player if form.startswith("{player}") else 0
    parts = {"player": seat_gap(player), "giver": seat_gap(giver), "card": ITEM}
    parts |= {
        x: zone_phrase(state, zone, speaker) if zone else NOWHERE
        for x, zone in zip(("from", "to"), route, strict=True)
    }
    if entry.c:
        parts["to"] += f", {value_phrase(state, values.SLOT, entry.c, taker)}"
    # A move to another player, or out of play, is news that no action's words can be trusted to give.
    card = 0 if giver and (giver != player or _role(rules, source) == "play") else entry.subject
    return Sentence(filled(form, parts), name, filled(plural, parts), card, route=route)


def _usual_move(source: str, goal: str, giver: int, taker: int) -> str:
    changes_hands = giver and taker and giver != taker
    match source, goal:
        case _, "quiet":
            return ""
        case _, "nowhere":
            return "{card} leaves the game"
        case "nowhere", "hand" | "other" | "play" if taker:
            return "{player} gets {card}"
        case "nowhere", _:
            return "{card} is added to {to}"
        case "deck", "hand" if taker:
            return "{player} draws {card} from {from}"
        case "hand", _ if changes_hands:
            return "{giver} passes {card} to {player}" if goal == "hand" else "{giver} puts {card} in {to}"
        case _, "hand" if taker:
            return "{player} takes {card} from {from}"
        case "hand", "discard" if giver:
            return "{player} discards {card}"
        case "hand", "play" if giver:
            return "{player} plays {card}"
        case "hand", _ if giver:
            return "{player} puts {card} in {to}"
        case "deck", _ if not giver:
            return "{card} is dealt to {to}"
        case "play" | "quiet", _ if not changes_hands:
            return "{card} goes to {to}"
    return (
        "{player} puts {card} from {from} in {to}"
        if giver == taker != 0
        else "{card} goes from {from} to {to}"
    )


def _value(state: Position, entry: LogEntry, whose: str, card: str) -> Sentence:
    catalog = state.game.catalog
    quantity = catalog.quantities[entry.a]
    if quantity.type in values.THINGS and entry.b >= state.game.layout.first_card:
        value = wording.kind_name(catalog, entry.c).replace(wording.HIDDEN, A_CARD)
    else:
        value = value_phrase(state, quantity.type, entry.b)
    owned = f"{whose}'s {card}" if whose and card else card
    form = own_words(state.game.ruleset.words.values, f"{quantity.name} = {value}", quantity.name)
    if form is not None:
        return Sentence(filled(form, {"player": whose, "card": owned, "value": value}))
    name = spaced(quantity.name)
    if quantity.name == "face_down":
        return Sentence("" if entry.b else f"{owned} is turned face up")
    if quantity.type == values.FLAG:
        item = name if entry.b else f"no longer {name}"
    else:
        item = f"{name} {_is(name)} now {value}"
    form = f"{owned or whose}: {ITEM}" if owned or whose else ITEM
    # To join the values of hidden cards would tell whether they are of one card.
    return Sentence(form, item, "" if card == A_CARD else form, entry.subject)


def _resolution(state: Position, entry: LogEntry, whose: str, card: str) -> Sentence:
    catalog = state.game.catalog
    if rule := catalog.abilities[entry.a].rule:
        return Sentence(f"the rule {spaced(rule)} applies" + f" to {whose}" * bool(whose))
    printed = state.game.ruleset.cards.get(card)
    # A card's text says what resolves only if it has one ability, and this is that.
    is_all = (
        printed and printed.effect and sum((x.role, x.name) == ("card", card) for x in catalog.counters) == 1
    )
    text = plain_line(printed.text) if printed and is_all else ""
    owned = f"{whose}'s {card}" if whose and card else card or f"an effect of {whose}"
    return Sentence(f"{owned} takes effect" + f": {text}" * bool(text))
