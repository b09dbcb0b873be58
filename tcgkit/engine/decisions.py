"""Sentences for what players pick. An action is told once, when its last part has been picked."""

from collections.abc import Sequence

from attrs import evolve, frozen

from tcgkit.compiler import values
from tcgkit.compiler.catalog import ActionOutline, Prompt
from tcgkit.engine.positions import Position
from tcgkit.engine.sentences import A_CARD, ITEM, Sentence, filled, own_words, plain_line, seat_gap, spaced

CHOICE_GAPS = ("player", "value", "card")

# The words that name an action and are known to be verbs. Any other name is told as it is.
_VERBS = frozenset(
    """accept acquire activate add advance ally ambush answer ask attach attack banish bet bid block bluff
    boost bounce bow build burn bury buy call capture cast challenge change channel charge check claim collect
    conjure convert counter craft cure cycle deal declare decline defend deploy destroy dig discard dodge
    double draft draw drop end enter equip evolve exchange exhaust exile explore feed fight finish fire flee
    flip fold follow fuse gain gather give go guard guess harvest heal hide hire hit hold invest join keep
    kill knock lay lead learn leave level lock look make meld mill mine move mulligan name offer open order
    pass pay peek pick place plant play pray prepare promote push put raid raise react recruit redraw refresh
    remove repair reroll research reserve resign rest retreat return reveal roll sacrifice scout search sell
    send set shoot show shuffle skip spend spring stand stay steal stop store strike summon swap switch take
    tap throw trade train trash travel tribute turn unlock untap upgrade use vote wait withdraw
    work""".split()  # noqa: SIM905
)
_PARTICLES = ("up", "down", "in", "out", "off", "on", "alone", "back", "away", "over")
_WITH = ("attack", "block", "defend", "fight", "guard", "react", "strike")
# Names of a choice that add nothing to its value.
_BARE = (*values.THINGS, values.KIND, values.NUMBER, values.SLOT, "cards", "chosen", "choice", "target")


@frozen
class Chosen:
    """A pick as one viewer knows it. A card in another player's zone has them as its `owner`."""

    prompt: Prompt
    item: str = ""
    owner: str = ""
    card: int = 0

    @property
    def phrase(self) -> str:
        return self.around(self.item)

    def around(self, item: str) -> str:
        if not self.owner:
            return item
        return f"{item} of {self.owner}'s" if self.item == A_CARD else f"{self.owner}'s {item}"


def outline_of(state: Position, prompt: Prompt) -> ActionOutline:
    if prompt.role == "ability":
        return ActionOutline(("card",), "reveal")
    return state.game.catalog.actions[prompt.name]


def goes_on(state: Position, picks: Sequence[Chosen], prompt: Prompt) -> bool:
    """Whether a prompt is the next part of the action that these picks began."""
    if not picks or prompt.role != "choice" or prompt.within != picks[0].prompt.name:
        return False
    return outline_of(state, picks[0].prompt).parts[len(picks) : len(picks) + 1] == (prompt.name,)


def action_sentence(state: Position, player: int, picks: Sequence[Chosen]) -> Sentence | None:
    """Nothing while parts are still to be picked."""
    first, *later = picks
    outline = outline_of(state, first.prompt)
    if len(picks) < len(outline.parts):
        return None
    phrases = [first.around(ITEM) if first.item else "", *(each.phrase for each in later)]
    form = own_words(state.game.ruleset.words.actions, first.prompt.name)
    if form is None:
        form = f"{seat_gap(player)} {_usual_action(picks, phrases)}"
    else:
        form = filled(form, {"player": seat_gap(player), **dict(zip(outline.parts, phrases, strict=False))})
    # Words that leave the card out don't tell of its move.
    return Sentence(form, first.item, card=first.card, awaits=outline.fate if ITEM in form else "")


def _usual_action(picks: Sequence[Chosen], phrases: list[str]) -> str:
    name, (thing, *others) = picks[0].prompt.name, phrases
    rest = list(zip((each.prompt for each in picks[1:]), others, strict=True))
    verb = _conjugated(name)
    if not verb:
        text = f"chooses {spaced(name)}" + f": {thing}" * bool(thing)
    elif name in _WITH and picks[0].card:
        victim = f" {rest.pop(0)[1]}" if rest and rest[0][0].type in values.THINGS else ""
        text = f"{verb}{victim} with {thing}"
    else:
        text = f"{verb} {thing}".strip()
    for prompt, phrase in rest:
        text += f" at {phrase}" if prompt.type == values.SLOT else f", with {phrase} as {spaced(prompt.name)}"
    return text


def _conjugated(name: str) -> str:
    """`order_up` as `orders up`, `play_unit` as `plays unit` and `line_summon` as `line summons`."""
    words = name.split("_")
    place = 0 if words[0] in _VERBS and (words[-1] in _PARTICLES or words[-1] not in _VERBS) else -1
    verb = words[place]
    if verb not in _VERBS:
        return ""
    if verb.endswith(("s", "sh", "ch", "o")):
        words[place] = f"{verb}es"
    else:
        words[place] = f"{verb[:-1]}ies" if verb[-1] == "y" and verb[-2] not in "aeou" else f"{verb}s"
    return " ".join(words)


def imperative(name: str, thing: str, *, is_card: bool) -> str:
    """An action as it is offered, such as `Attack with Wolf`."""
    joint = " with " if name in _WITH and is_card else " " if _conjugated(name) else ": "
    return capitalised(spaced(name)) + f"{joint}{thing}" * bool(thing)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def topic(prompt: Prompt) -> str:
    """What a choice is of, if its name says more than the type of its options."""
    return "" if prompt.name in _BARE else plain_line(spaced(prompt.name))


def choice_sentence(state: Position, player: int, pick: Chosen, about: str) -> Sentence | None:
    """A pick that is no part of an action. `about` is the card that it concerns, if any."""
    who, prompt = seat_gap(player), pick.prompt
    form = own_words(state.game.ruleset.words.choices, prompt.name)
    if form is not None:
        form = filled(form, {"player": who, "value": pick.around(ITEM), "card": about or A_CARD})
        return Sentence(form, pick.item, form if pick.card and ITEM in form else "")
    about = f" for {about}" if about and about != A_CARD else ""
    if prompt.role == "may":
        return Sentence(f"{who} says yes{about}" + f": {topic(prompt)}" * (prompt.name != "yes"))
    if pick.item == A_CARD:
        return None
    form = f"{who} chooses {pick.around(ITEM)}{about}" + f" ({topic(prompt)})" * bool(topic(prompt))
    found = Sentence(form, pick.item, leads_on=prompt.type in (*values.THINGS, values.KIND))
    return evolve(found, plural=form) if pick.card else found
