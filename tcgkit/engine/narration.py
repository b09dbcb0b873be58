"""A game in a player's words: what happened, what is asked, and what the options are.

The table, replays and the terminal all say these. `names` are what to call the seats.
"""

from collections import Counter
from collections.abc import Iterable

from attrs import define, evolve, frozen

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Prompt
from tcgkit.engine import decisions, events, wording
from tcgkit.engine.decisions import capitalised
from tcgkit.engine.events import Event
from tcgkit.engine.game import Option, State
from tcgkit.engine.sentences import (
    A_CARD,
    ITEM,
    Names,
    Sentence,
    filled,
    listing,
    own_words,
    spaced,
    with_names,
    zone_phrase,
)

_NOUNS = {values.SLOT: "a place", values.PLAYER: "a player", values.NUMBER: "a number", values.CARD: A_CARD}
_HEADINGS = ("turn", "step")
_MOST_SHOWN = 5  # More cards than this that are shown at once are read off the board.


@frozen
class Line:
    """`type` is that of its events: turn, step, choice, move, set, reveal and so on."""

    type: str
    text: str


@define
class _Run:
    """Sentences that are told as one."""

    type: str
    first: Sentence
    items: list[str]


def narrate(happened: Iterable[Event], seat: int | None = None, names: Names = None) -> list[Line]:
    """Any stretch of events as `seat` was told them, or with no seat, as one who sees everything would be."""
    told = [(x.type, said) for x in happened if (said := x.said_to(seat)) and (seat is None or not x.is_pass)]
    lines: list[Line] = []
    for run in _runs(_without_echoes(told)):
        if run.type in _HEADINGS and lines and lines[-1].type == "step":
            lines.pop()  # Nothing happened in it.
        lines.append(Line(run.type, with_names(_text(run), names)))
    return lines


def transcript(happened: Iterable[Event], seat: int | None = None, names: Names = None) -> list[str]:
    """The same as lines of text, indented under their turns and steps."""
    indents = {"turn": "", "step": "  "}
    return [indents.get(each.type, "    ") + each.text for each in narrate(happened, seat, names)]


def _without_echoes(told: list[tuple[str, Sentence]]) -> list[tuple[str, Sentence]]:
    """An action takes in the move of its card, and a pick gives way to what is done with it."""
    for index, (kind, said) in enumerate(told):
        if (
            kind == "choice"
            and said.form
            and any(x.form.startswith(f"{said.form} ") for _, x in told[index + 1 : index + 2])
        ):
            told[index] = "choice", told[index + 1][1]  # "draws", and then "draws Wolf"
            told[index + 1] = kind, Sentence("")
        if not (said.awaits or said.leads_on):
            continue
        for later in range(index + 1, len(told)):
            next_kind, after = told[later]
            if next_kind in _HEADINGS or after.awaits or (said.leads_on and next_kind == "resolve"):
                break
            if said.awaits == next_kind and after.card == said.card:
                told[index] = kind, evolve(said, item=after.item if said.item == A_CARD else said.item)
                told[later] = next_kind, Sentence("")
                break
            if said.leads_on and after.form and next_kind in ("move", "target") and after.item == said.item:
                told[index] = kind, Sentence("")
                break
    return [each for each in told if each[1].form]


def _runs(told: list[tuple[str, Sentence]]) -> list[_Run]:
    """A sentence joins an earlier one of its form, past others of its type that didn't lead to it."""
    runs: list[_Run] = []
    for kind, said in told:
        home = None
        for run in reversed(runs) if said.plural else ():
            if run.type != kind:
                break
            if run.first.plural == said.plural and (kind != "set" or run.first.card == said.card):
                home = run
                break
            (source, goal), (earlier_source, earlier_goal) = said.route, run.first.route
            if kind == "choice" or (source and source == earlier_goal) or (goal and goal == earlier_source):
                break
        if home:
            home.items.append(said.item)
        else:
            runs.append(_Run(kind, said, [said.item]))
    return runs


def _text(run: _Run) -> str:
    if len(run.items) == 1:
        return run.first.form.replace(ITEM, run.items[0])
    if run.type == "set":
        parts: list[str] = []
        for item in run.items:
            start, now, value = item.partition(" now ")
            if now and parts and parts[-1].startswith(start + now):
                parts[-1] += f", then {value}"
            else:
                parts.append(item)
        return run.first.plural.replace(ITEM, "; ".join(parts))
    if run.type == "reveal" and len(run.items) > _MOST_SHOWN:
        return run.first.plural.replace(ITEM, f"{len(run.items)} cards")
    counts = Counter(run.items)
    named = [f"{name} ×{count}" if count > 1 else name for name, count in counts.items() if name != A_CARD]
    hidden = [f"{counts[A_CARD]} cards" if counts[A_CARD] > 1 else A_CARD] * bool(counts[A_CARD])
    return run.first.plural.replace(ITEM, listing([*named, *hidden]))


def question(state: State, names: Names = None) -> str:
    """What the deciding player is asked."""
    now, rules = state.memory, state.game.ruleset
    prompt = state.game.catalog.prompts[now.question]
    about = events.source_name(state)
    picks = [events.offered(state, number, value) for number, value in now.picks()]
    # The picks are those of the player's latest action, which may not be what asks.
    action = next(
        (x for x in picks[:1] if x.prompt.role == "action" and x.prompt.name == prompt.within), None
    )
    parts = decisions.outline_of(state, action.prompt).parts if action else ()
    if (own := own_words(rules.words.questions, prompt.name)) is not None:
        text = filled(
            own, {"card": about or A_CARD} | {x: y.phrase for x, y in zip(parts, picks, strict=False)}
        )
    elif prompt.role == "step":
        text = f"{capitalised(spaced(prompt.name))}: what will you do?"
    elif prompt.role == "response":
        link = next(reversed(state.view().stack), None)
        text = f"Respond to {link.card}?" if link and link.card not in (None, wording.HIDDEN) else "Respond?"
    elif prompt.role == "may":
        asked = "Will you" if prompt.name == "yes" else capitalised(decisions.topic(prompt))
        text = f"{about}: " * bool(about) + f"{asked}?"
    else:
        text = _choosing(prompt) + f" for {about}" * bool(about)
        if action:
            text = f"{_offer(state, action)}: {text[0].lower()}{text[1:]}"
    if so_far := [each.phrase for each in picks if each.prompt == prompt and each.card]:
        text += f" (so far: {listing(so_far)})"
    return with_names(text, names)


def _choosing(prompt: Prompt) -> str:
    noun = "a target" if prompt.name == "target" else _NOUNS.get(prompt.type, "one")
    topic = decisions.topic(prompt)
    return f"Choose {noun}" + f" ({topic})" * bool(topic)


def label(state: State, option: Option, names: Names = None) -> str:
    """An option as a button would say it. A card's place is given where its name would leave a doubt."""
    now = state.memory
    number, value, _ = now.offer(option.index)
    prompt, asked = (state.game.catalog.prompts[each] for each in (number, now.question))
    if prompt.role == "pass":
        picked = any(each == now.question for each, _ in now.picks())
        usual = {"may": "No", "choice": "Done" if picked else "None"}.get(asked.role, "Pass")
        return own_words(state.game.ruleset.words.labels, f"pass in {asked.name}") or usual
    if prompt.role == "may":
        return "Yes"
    pick = events.offered(state, number, value)
    text = _offer(state, pick) if prompt.role in ("action", "ability") else pick.phrase
    if pick.card:
        offers = [now.offer(each) for each in range(state.option_count)]
        rivals = {
            x.value
            for x in offers
            if x.prompt == number and events.offered(state, number, x.value).phrase == pick.phrase
        }
        if len({wording.card_place(state, card) for card in rivals}) > 1:
            slot = option.card and option.card.slot
            place = (
                f"row {slot[0]} column {slot[1]}"
                if slot
                else zone_phrase(state, now.zone(value), now.decider)
            )
            text += f" ({place.replace('their ', 'your ', 1)})"
        if option.ability and sum((x.prompt, x.value) == (number, value) for x in offers) > 1:
            text += f" [{option.ability}]"
    return with_names(text, names)


def _offer(state: State, pick: decisions.Chosen) -> str:
    name = pick.prompt.name
    if own := own_words(state.game.ruleset.words.labels, name):
        return filled(own, dict.fromkeys(decisions.outline_of(state, pick.prompt).parts[:1], pick.phrase))
    return decisions.imperative(name, pick.phrase, is_card=bool(pick.card))
