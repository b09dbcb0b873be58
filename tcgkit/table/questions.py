"""A decision as the page needs it: its words, and for each option what to light on the board."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from tcgkit.compiler import values
from tcgkit.display.board import words
from tcgkit.display.scenes import Scene, likeness, slot_handle, zone_handle
from tcgkit.engine import Option, State, narration, views, wording
from tcgkit.engine.layout import PASS, seat_of
from tcgkit.table.autoplay import can_pass_on, role_of


def question_data(state: State, scene: Scene, serial: str, names: Sequence[str]) -> dict[str, Any]:
    """`scene` is the deciding seat's, of this state."""
    rules, options, view = state.game.ruleset, state.options(), state.view()
    picked, handles = _card_handles(state, scene, options)
    steps = (each.about for each in (*rules.setup, *rules.turn) if each.step == view.step)
    return {
        "id": serial,
        "text": narration.question(state, names),
        "about": next(steps, "") if role_of(state) == "step" else "",
        "card": scene.face(view.asked_by) if view.asked_by in rules.cards else None,
        "picked": picked,
        "options": [_option_data(state, scene, each, handles, names) for each in options],
        "passable": bool(rules.responses) and can_pass_on(state),
        "secret": bool(state.memory.planning),
    }


def _option_data(
    state: State, scene: Scene, option: Option, handles: dict[int, list[str]], names: Sequence[str]
) -> dict[str, Any]:
    rules = state.game.ruleset
    number, value, _ = state.memory.offer(option.index)
    kind = state.game.catalog.prompts[number].type
    at, face = [], None
    if option.card:
        at = handles[value]
        face = None if at else scene.face(option.card.name, option.card.values)
    elif value and kind in values.THINGS:
        at = [str(seat_of(value))]
    elif value and kind == values.KIND:
        face = scene.face(str(option.value))
    elif value and kind in (values.SLOT, values.ZONE):
        zone, handle = (slot_handle if kind == values.SLOT else zone_handle)(state.game, value)
        at = [] if rules.zones[zone].quiet else [handle]
    pattern = rules.patterns.get(str(option.value)) if kind == values.PATTERN else None
    is_action = state.game.catalog.prompts[number].role in ("action", "ability")
    offered = (rules.actions | rules.abilities).get(option.action) if is_action else None
    return {
        "index": option.index,
        "label": narration.label(state, option, names),
        "action": words(option.action) if offered else "",
        "about": offered.about if offered else "",
        "at": at,
        "face": face,
        "pattern": pattern.text.split() if pattern else [],
        "passes": number == PASS,
    }


def _card_handles(
    state: State, scene: Scene, options: list[Option]
) -> tuple[list[str], dict[int, list[str]]]:
    """The handles of the cards that are picked already, and of those on offer by their numbers.

    Cards are found by how they look, so that no handle can tell more than the view does. Where several look
    alike, they are shared out between the options.
    """
    memory, viewer = state.memory, state.memory.decider
    offered = {memory.offer(each.index).value: each.card for each in options if each.card}
    prompts, first_card = state.game.catalog.prompts, state.game.layout.first_card
    earlier = [value for prompt, value in memory.picks() if prompts[prompt].type in values.THINGS]
    free = {key: list(handles) for key, handles in scene.handles.items()}
    picked = []
    for card in dict.fromkeys([*earlier, memory.source]):
        if card >= first_card and card not in offered and wording.sees(state, card, viewer):
            alike = free.get(key := likeness(views.card_view(state, card, viewer)), [])
            if len(alike) > sum(likeness(each) == key for each in offered.values()):
                picked.append(alike.pop(0))
    groups = defaultdict(list)
    for card, seen in offered.items():
        groups[likeness(seen)].append(card)
    handles = {
        card: free.get(key, [])[place :: len(cards)]
        for key, cards in groups.items()
        for place, card in enumerate(cards)
    }
    return picked, handles
