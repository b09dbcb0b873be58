"""Which numbers could bear on a figure, from what the rules behind it read. Only play tells which way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import frozen

from tcgkit.arena.standards import Reading
from tcgkit.compiler import Rule, RuleFacts, program_of
from tcgkit.ruleset import Loadout, Ruleset
from tcgkit.ruleset.cards import CardIndex
from tcgkit.stats.metrics import DECK, ENDING, MATCHUP

_STEP_SHARE = 5  # a large number moves by a fifth
_STAT_STEPS = 6
_STATES = ("player state", "game state", "player stat")

AllFacts = Mapping[Rule, RuleFacts]


@frozen
class Lever:
    """A number that can be changed: its key as `tweak` takes it, its value in force, and its range."""

    key: str
    value: int
    low: int
    high: int
    step: int

    def moved(self, steps: int) -> int:
        """The value so many steps away, or as near to that as its range allows."""
        return min(max(self.value + steps * self.step, self.low), self.high)


def levers(ruleset: Ruleset, reading: Reading, loadouts: Sequence[Loadout] = ()) -> list[Lever]:
    """The numbers that could move a figure, the most direct first. Nothing that play never reads is one."""
    facts, kind = program_of(ruleset).rules, reading.key[0]
    if kind in (DECK, MATCHUP):
        found = [x for name in reading.key[1:] for x in _of_loadout(ruleset, facts, name, loadouts)]
        return list(dict.fromkeys(found))
    endings = [Rule("ending", name) for name in (reading.key[1:] if kind == ENDING else ruleset.endings)]
    steps = _own(facts, (rule for rule in facts if rule.role == "step"))
    tests, causes = _of_endings(facts, endings)
    common = _own(facts, (rule for rule in facts if rule.role not in ("card", "metric")))
    # A seat differs from another only by what the steps give it, and by how soon the end comes.
    names = [*steps, *tests, *causes] if reading.topic == "seat" else [*tests, *causes, *steps]
    return parameters(ruleset, [*names, *common])


def parameters(ruleset: Ruleset, names: Iterable[str]) -> list[Lever]:
    """Those of some settings that are parameters with room to move."""
    params = ((name, ruleset.params[name]) for name in dict.fromkeys(names) if name in ruleset.params)
    return [
        Lever(name, x.default, *x.range, step_of(x.default)) for name, x in params if x.range[0] < x.range[1]
    ]


def card_levers(ruleset: Ruleset, name: str) -> list[Lever]:
    """The parameters that only this card's effect reads, and then those of its stats that some rule reads."""
    facts, card, own = program_of(ruleset).rules, ruleset.cards[name], Rule("card", name)
    others = set(_own(facts, (rule for rule in facts if rule != own)))
    read = {
        each.name
        for rule, x in facts.items()
        if rule == own or rule.role not in ("card", "metric")
        for each in x.read
        if (each.holder, each.role) == ("card", "stat")
    }
    peers = [each.stats for each in ruleset.cards.values() if each.type == card.type]
    found, key = parameters(ruleset, (x for x in _own(facts, [own]) if x not in others)), CardIndex(ruleset)
    for stat in dict.fromkeys(stat for stats in (card.stats, *peers) for stat in stats if stat in read):
        numbers = [x for stats in peers if type(x := stats.get(stat, 0)) is int]
        if len(numbers) == len(peers) and type(value := card.stats.get(stat, 0)) is int:
            step = step_of(max(map(abs, numbers)) if not value or min(numbers) < 0 else value)
            low, high = value - _STAT_STEPS * step, value + _STAT_STEPS * step
            floor = low if min(numbers) < 0 else max(low, 0)
            found.append(Lever(f"cards.{key.typed(name)}.{stat}", value, floor, high, step))
    return found


def _of_loadout(ruleset: Ruleset, facts: AllFacts, name: str, loadouts: Sequence[Loadout]) -> Iterator[Lever]:
    """Of the cards that it has more of than the others have, first those in which it differs most."""
    copies = {each.name: _copies(each) for each in loadouts}
    own = copies.pop(name, Counter())
    surplus = {
        x: count - sum(y[x] for y in copies.values()) / max(len(copies), 1) for x, count in own.items()
    }
    for card in sorted((x for x in surplus if surplus[x] > 0), key=lambda x: -surplus[x]):
        yield from card_levers(ruleset, card)


def _copies(loadout: Loadout) -> Counter[str]:
    return sum((Counter({x.cards[0]: x.count}) for x in loadout.draws if len(x.cards) == 1), Counter[str]())


def _of_endings(facts: AllFacts, endings: Sequence[Rule]) -> tuple[list[str], list[str]]:
    """The settings of some endings and of the values that they test; and of the rules that change those."""
    own = [facts[rule] for rule in endings if rule in facts]
    tested = [each for x in own for each in x.read if each.holder != "card"]
    starts = [facts[rule] for each in tested for role in _STATES if (rule := Rule(role, each.name)) in facts]  # type: ignore[arg-type]
    writers = (rule for rule, x in facts.items() if rule.role != "card" and set(x.written) & set(tested))
    return [name for each in (*own, *starts) for name in each.settings], _own(facts, writers)


def _own(facts: AllFacts, rules: Iterable[Rule]) -> list[str]:
    return [name for rule in rules if rule in facts for name in facts[rule].own_settings]


def step_of(value: int) -> int:
    """How far a number moves in one step."""
    return max(1, abs(value) // _STEP_SHARE)
