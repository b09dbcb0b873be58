"""The kernel's log as events. Text is made only here, and only for games that ask for it."""

from collections.abc import Iterator

from attrs import evolve, frozen

from tcgkit.compiler import values
from tcgkit.engine import decisions, happenings, wording
from tcgkit.engine.decisions import Chosen
from tcgkit.engine.layout import FIRST_KIND, FOREVER, PASS, SPECTATOR, Logged, seat_of, seats_in, slot_parts
from tcgkit.engine.memory import LogEntry
from tcgkit.engine.positions import Position
from tcgkit.engine.sentences import A_CARD, ITEM, Sentence, plain_line, seat_gap, value_phrase, with_names
from tcgkit.ruleset import MOST_PLAYERS, SEAT_NAMES


@frozen
class Telling:
    """An event for one seat: as a record, in a player's words, and the picks so far of its action."""

    text: str = ""
    said: Sentence | None = None
    picks: tuple[Chosen, ...] = ()


_UNTOLD = (Telling(),) * MOST_PLAYERS


@frozen
class Event:
    """Something that happened.

    `text` is the exact record, which runs store, and `said` is the same in a player's words, for `narration`.
    A seat outside `seen_by` gets only its own place of `veiled`.
    """

    type: str
    text: str
    said: Sentence | None = None
    seen_by: tuple[int, ...] = tuple(range(MOST_PLAYERS))
    veiled: tuple[Telling, ...] = _UNTOLD
    is_pass: bool = False

    def told_to(self, seat: int) -> str:
        return self.text if seat in self.seen_by else self.veiled[seat].text

    def said_to(self, seat: int | None) -> Sentence | None:
        return self.said if seat is None or seat in self.seen_by else self.veiled[seat].said


def source_name(state: Position) -> str:
    """The card that the question at hand concerns, as its player knows it."""
    now = state.memory
    is_card = now.source >= state.game.layout.first_card
    return wording.value_text(state, values.CARD, now.source, now.decider) if is_card else ""


def offered(state: Position, prompt: int, value: int) -> Chosen:
    """An option, or an earlier pick, as the deciding player knows it."""
    now, type = state.memory, state.game.catalog.prompts[prompt].type
    if type not in values.THINGS or value < state.game.layout.first_card:
        return _chosen(state, now.decider, prompt, value)
    name = wording.value_text(state, type, value, now.decider)
    return _chosen(state, now.decider, prompt, now.zone(value), value, name)


def _chosen(state: Position, player: int, number: int, value: int, card: int = 0, name: str = "") -> Chosen:
    """The `value` of a card is its zone or its slot."""
    prompt = state.game.catalog.prompts[number]
    if not card:
        return Chosen(
            prompt, "" if prompt.type == values.NONE else value_phrase(state, prompt.type, value, player)
        )
    holder = state.game.layout.zone_holder[slot_parts(value)[0] or value]
    return Chosen(prompt, _short(name), seat_gap(holder) if holder != player else "", card)


def _short(name: str) -> str:
    return A_CARD if name == wording.HIDDEN else name


def choice(state: Position, index: int, words: str) -> Event:
    """The decision about to be taken, as its player is told it. The kernel logs what the others see."""
    now, about = state.memory, source_name(state)
    number, value, _ = now.offer(index)
    if number != PASS:
        said = decisions.choice_sentence(state, now.decider, offered(state, number, value), _short(about))
    elif now.option_count > 1 and state.game.catalog.prompts[now.question].role in ("step", "response"):
        said = Sentence(f"{seat_gap(now.decider)} passes")
    else:
        said = None
    text = _choice_text(now.decider, words, about)
    return Event("choice", text, said, (seat_of(now.decider),), is_pass=number == PASS)


def joined(own: Event, later: list[Event], *, is_open: bool) -> list[Event]:
    """A decision and what followed, with the two tellings of the decision as one event."""
    if is_open:
        return [evolve(later[0], text=own.text), *later[1:]]
    return [own, *later]


def _choice_text(player: int, words: str, about: str) -> str:
    return f"{SEAT_NAMES[seat_of(player)]} > {words}{f', for {about}' if about else ''}"


def _pick(state: Position, asked: LogEntry, pick: LogEntry, before: tuple[Telling, ...]) -> Event:
    """`before` is how each seat was told the last pick. One that was no decision has no record of its own."""
    players, seat = state.game.layout.players, seat_of(pick.c)
    told = tuple(_pick_as_seen(state, asked, pick, x, before[seat_of(x)].picks) for x in players)
    return Event("choice", "", told[seat].said, (seat,), told)


def _pick_as_seen(
    state: Position, asked: LogEntry, pick: LogEntry, viewer: int, earlier: tuple[Chosen, ...]
) -> Telling:
    game, player = state.game, pick.c
    prompt = game.catalog.prompts[pick.a]

    def name(entry: LogEntry) -> str:
        if entry.subject < game.layout.first_card:
            return ""
        return wording.kind_name(game.catalog, entry.kind) if entry.viewers & viewer else wording.HIDDEN

    card, about = name(pick), name(asked)
    if prompt.secret and viewer != player:
        if prompt.role == "may":
            return Telling()
        chosen, words = Chosen(prompt, wording.SECRET), wording.worded(prompt, wording.SECRET)
    else:
        chosen = _chosen(state, player, pick.a, pick.b, pick.subject, card)
        words = (
            wording.worded(prompt, f"{card} ({wording.place_text(state, pick.b)})")
            if card
            else wording.option_text(state, pick.a, pick.b, SPECTATOR)
        )
    text, begins = _choice_text(player, words, about), prompt.role in ("action", "ability")
    if begins or decisions.goes_on(state, earlier, prompt):
        picks = (chosen,) if begins else (*earlier, chosen)
        return Telling(text, decisions.action_sentence(state, player, picks), picks)
    return Telling(text, decisions.choice_sentence(state, player, chosen, _short(about)))


def drain(state: Position, earlier: list[Event]) -> Iterator[Event]:
    """The events since the `earlier` ones."""
    size, entries = state.memory.log_size, state.memory.take_log()
    before = next((each.veiled for each in reversed(earlier) if each.type == "choice"), _UNTOLD)
    has_begun = bool(earlier)
    for index, entry in enumerate(entries):
        if entry.type == Logged.PICK:
            yield (pick := _pick(state, entries[index - 1], entry, before))
            before = pick.veiled
        elif entry.type != Logged.ASKED:
            has_begun |= entry.type != Logged.SET
            yield _event(state, entry, is_news=has_begun)
    if size > len(entries):
        text = f"... and {size - len(entries):,} more events"
        yield Event("gap", text, Sentence(text))


def _event(state: Position, entry: LogEntry, *, is_news: bool) -> Event:
    """The values that a game starts with are no news, and so have no sentence."""
    type, viewers, kind, player, subject, a, b, c = entry
    name = whose = seat_gap(player)
    if subject >= state.game.layout.first_card:
        name = wording.kind_name(state.game.catalog, kind)
        name = f"{whose}'s {name}" if whose and type not in (Logged.MOVE, Logged.SAY) else name
    label, text = _words(state, type, name, a, b, c)
    secret = type == Logged.SET and state.game.catalog.quantities[a].of_identity
    if type == Logged.SET and state.game.catalog.quantities[a].visible != "all":
        viewers, secret = c, True

    def said(words: str, *, sees: bool) -> Sentence | None:
        if not is_news:
            return None
        if type == Logged.SAY and a:
            # Players who go by their seats go by their names where they have some.
            seats = {x: state.names[seat_of(x)] for x in (b, c) if x}
            known = {x: seat_gap(x) if y.lower() == SEAT_NAMES[seat_of(x)] else y for x, y in seats.items()}
            form = plain_line(list(state.game.catalog.texts)[a - 1])
            words = form.format(
                me=known.get(b, "nobody"), foe=known.get(c, "nobody"), card=name if sees else A_CARD
            )
        if type == Logged.TARGET and sees:
            item = name.removeprefix(f"{whose}'s ")
            return Sentence(words.removesuffix(item) + ITEM, item)
        return happenings.sentence(state, entry, sees=sees) or Sentence(words)

    veiled = _UNTOLD
    if viewers != state.game.layout.everyone and not secret:
        blind = _words(state, type, wording.HIDDEN, a, b, c)[1]
        veiled = (Telling(with_names(blind), said(blind, sees=False)),) * MOST_PLAYERS
    return Event(label, with_names(text), said(text, sees=True), seats_in(viewers), veiled)


def _words(state: Position, type: int, name: str, a: int, b: int, c: int) -> tuple[str, str]:
    catalog = state.game.catalog
    match type:
        case Logged.TURN:
            return "turn", f"Turn {a}, {name}"
        case Logged.STEP:
            return "step", catalog.enums[values.STEP][a - 1].replace("_", " ")
        case Logged.MOVE if not b:
            return "move", f"{name} leaves the game"
        case Logged.MOVE:
            to = wording.value_text(state, values.SLOT, c, SPECTATOR) if c else wording.zone_text(state, b)
            return (
                "move",
                f"{name} goes from {wording.zone_text(state, a)} to {to}" if a else f"{name} is made in {to}",
            )
        case Logged.SHUFFLE:
            return "shuffle", f"{wording.zone_text(state, a)} is shuffled"
        case Logged.SET:
            quantity = catalog.quantities[a]
            is_card = quantity.type in values.THINGS and b >= state.game.layout.first_card
            value = (
                wording.kind_name(catalog, c)
                if is_card
                else wording.value_text(state, quantity.type, b, SPECTATOR)
            )
            return "set", f"{name + ': ' if name else ''}{quantity.name.replace('_', ' ')} = {value}"
        case Logged.TRANSFORM if name == wording.HIDDEN:
            return "transform", f"{name} is transformed"
        case Logged.TRANSFORM:
            return "transform", f"{name} is transformed into {wording.kind_name(catalog, a)}"
        case Logged.BOOST | Logged.SET_STAT | Logged.MULTIPLY | Logged.SWAP | Logged.SILENCE | Logged.COPY:
            return "boost", f"{name} {_modification(state, type, a, b)}{_lasting(c)}"
        case Logged.RESOLVE:
            ability = catalog.abilities[a]
            return (
                "resolve",
                f"{name} resolves {f'the rule {ability.rule}' if ability.rule else f'[{ability.text}]'}",
            )
        case Logged.SAY:
            me, foe = (state.names[seat_of(each)] if each else "nobody" for each in (b, c))
            return "say", list(catalog.texts)[a - 1].format(me=me, foe=foe, card=name) if a else ""
        case Logged.TARGET:
            return (
                "target",
                f"{wording.kind_name(catalog, a) if a >= FIRST_KIND else 'a rule'} targets {name}",
            )
        case Logged.REVEAL:
            to = " and ".join(SEAT_NAMES[seat] for seat in seats_in(a))
            return "reveal", f"{name} is shown{'' if a == state.game.layout.everyone else f' to {to}'}"
        case Logged.OUT:
            return "out", f"{name} {'is out' if a else 'has finished'}"
        case Logged.SKIP:
            return "order", f"{name} misses a turn"
        case Logged.EXTRA_TURN:
            return "order", f"{name} takes an extra turn"
        case Logged.REVERSE:
            return "order", f"play now goes to the {'right' if a else 'left'}"
    return "negate", f"the effect of {name} is cancelled"


def _modification(state: Position, type: int, stat: int, amount: int) -> str:
    catalog = state.game.catalog
    if type == Logged.COPY:
        return f"becomes a copy of {wording.kind_name(catalog, amount)}"
    quantity = catalog.quantities[stat]
    name = quantity.name.replace("_", " ")
    match type:
        case Logged.BOOST:
            return f"gets {name} {amount:+}"
        case Logged.SET_STAT:
            return (
                f"has {name} set to {wording.value_text(state, quantity.type, amount, SPECTATOR) or 'none'}"
            )
        case Logged.MULTIPLY:
            return f"has {name} multiplied by {amount}"
        case Logged.SWAP:
            return f"has {name} and {catalog.quantities[amount].name.replace('_', ' ')} swapped"
    return "is silenced"


def _lasting(turns: int) -> str:
    """The turns of a delayed modifier are negative."""
    words = {FOREVER: "", 1: " this turn" if turns > 0 else " for a turn"}
    return words.get(abs(turns), f" for {abs(turns)} turns") + ", after a delay" * (turns < 0)
