"""A fixed list of actions for a ruleset, and which options of a position each one stands for."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tcgkit.compiler import values
from tcgkit.compiler.catalog import Catalog, Prompt
from tcgkit.engine import Game, Option, State, wording
from tcgkit.engine.layout import slot_parts

NUMBERS = range(-10, 101)
"""Those that have an action of their own."""
CANDIDATES = 8
"""How many options a follow-up shows at once."""
"""How a zone is visible if it is a hand."""

_OFFERED = ("pass", "action", "ability", "choice", "may")
_ELSE = "something else"

# An action before it is numbered: the name of a choice, and what is picked there.
Meaning = tuple[str, str]


def from_me(steps: int) -> str:
    """A seat by how far it is to the left, which reads the same for every player."""
    return f"me+{steps}" if steps else "me"


def words_of(catalog: Catalog, type: str) -> Sequence[str]:
    """Every value of a type whose values are words. Any other type has none."""
    if type == values.TEXT:
        return list(catalog.texts)
    return catalog.kinds if type == values.KIND else catalog.enums.get(type, ())


class ActionList:
    """Numbers for all that a ruleset could offer.

    Copies and numbers have no bound, so an action may fit several options. A follow-up then asks which: it
    shows some as candidates, and has an action for each, and one for the later ones.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        prompts = [each for each in game.catalog.prompts if each.role in _OFFERED]
        meanings = dict.fromkeys((each.name, pick) for each in prompts for pick in self._picks(each))
        self._numbers = {meaning: number for number, meaning in enumerate(meanings)}
        self.first_candidate, self.later = len(meanings), len(meanings) + CANDIDATES
        self.names = (
            *(f"{name}: {pick}" if pick else name for name, pick in meanings),
            *(f"candidate {number}" for number in range(1, CANDIDATES + 1)),
            "later candidates",
        )

    def offered(self, state: State) -> dict[int, list[Option]]:
        """The options that each legal action fits. Like copies in one's own hand count as one."""
        found: dict[int, list[Option]] = defaultdict(list)
        for option in state.options():
            number, value, _ = state.memory.offer(option.index)
            prompt = self._game.catalog.prompts[number]
            action = self._numbers.get((prompt.name, self._pick(state, prompt, option, value)))
            fitting = found[self._numbers[prompt.name, _ELSE] if action is None else action]
            if not any(self._are_alike(option, other, state.player) for other in fitting):
                fitting.append(option)
        return dict(found)

    def following_up(self, candidates: list[Option]) -> dict[int, list[Option]]:
        """The legal actions of a follow-up, and the options that each leaves."""
        found = {self.first_candidate + place: [each] for place, each in enumerate(candidates[:CANDIDATES])}
        return found | ({self.later: candidates[CANDIDATES:]} if candidates[CANDIDATES:] else {})

    def _are_alike(self, one: Option, other: Option, seat: int | None) -> bool:
        card, rules = one.card, self._game.ruleset
        if not (card and card.name and card.seat == seat and rules.zones[card.zone].is_private):
            return False
        in_play = card.zone in rules.card_types[str(card.type)].active_in
        return not in_play and (card, one.ability) == (other.card, other.ability)

    def _picks(self, prompt: Prompt) -> Iterator[str]:
        game, type = self._game, prompt.type
        if type == values.NONE:
            yield ""
            return
        if type in (values.PLAYER, values.THING):
            yield from map(from_me, range(game.player_count))
        if type in (values.CARD, values.THING):
            for name in (*game.catalog.kinds, wording.HIDDEN):
                yield from (name, _of_another(name))[: game.player_count]
        if type in (values.ZONE, values.ZONES, values.SLOT):
            for name, zone in game.ruleset.zones.items():
                rows, columns = game.grid_shape(game.catalog.zone_number(name, 0))
                slots = list(itertools.product(range(1, rows + 1), range(1, columns + 1)))
                for steps in (None,) if zone.shared else range(game.player_count):
                    yield from (_place(name, steps, x) for x in (slots if type == values.SLOT else [()]))
        if type in (values.NUMBER, values.FLAG):
            yield from map(str, NUMBERS if type == values.NUMBER else (False, True))
        yield from words_of(game.catalog, type)
        yield _ELSE

    def _pick(self, state: State, prompt: Prompt, option: Option, value: int) -> str:
        """What an option picks, as `_picks` words it."""
        game, me = self._game, state.player or 0
        if prompt.type == values.NONE:
            return ""
        if option.card:
            name = option.card.name or wording.HIDDEN
            return name if option.card.seat in (me, None) else _of_another(name)
        if option.value is None:
            return _ELSE
        if prompt.type in values.THINGS:
            return from_me(((wording.seat(value) or 0) - me) % game.player_count)
        if prompt.type in (values.ZONE, values.ZONES, values.SLOT):
            zone, *slot = slot_parts(value) if prompt.type == values.SLOT else (value,)
            seat = wording.seat(game.layout.zone_holder[zone])
            steps = None if seat is None else (seat - me) % game.player_count
            return _place(game.catalog.zone_name(zone), steps, slot)
        return str(option.value)


def _of_another(name: str) -> str:
    return f"{name} of another player"


def _place(zone: str, steps: int | None, slot: Sequence[int]) -> str:
    whose = "" if steps is None else f" of {from_me(steps)}"
    return f"{zone}{whose} {','.join(map(str, slot))}".rstrip()
