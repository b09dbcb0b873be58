"""A first change to try for a finding, among the numbers that its rules read. Often there is none."""

import ast
import contextlib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from attrs import evolve, frozen

from tcgkit import progress
from tcgkit.arena.arenas import Arena, Pair
from tcgkit.arena.levers import Lever, card_levers, levers, parameters, step_of
from tcgkit.arena.probes import quick_sides
from tcgkit.arena.series import Series
from tcgkit.arena.standards import Reading
from tcgkit.balance.one_sided import one_sided
from tcgkit.compiler import Rule, program_of
from tcgkit.ruleset import InputError, Ruleset, effects, parse_setting, syntax
from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.costs import cost_stat
from tcgkit.stats.estimates import UNKNOWN, Estimate, Z
from tcgkit.stats.verdicts import Band

_MOST_LEVERS, _MOST_OF_CARDS = 10, 3  # A change to a card costs a pass of the compiler.
_SHORTLIST = 2
_SCREEN_SHARE, _TRIAL_SHARE = 20, 8
"""The plan's games are this many times those that screen a lever, and those that try a move."""
_MOST_LENGTH_CHANGE, _MOST_NEW_STALLS = 0.33, 0.05
_MORE_USES = 1.25
_STALLS, _OF_FAIRNESS = ("draw_rate", "unfinished_rate"), ("seat", "loadout", "matchup")


@frozen
class Fix:
    """A `setting` as `--try` takes it, and what it makes of the figure, if that was measured."""

    setting: str
    after: Estimate | None = None
    tested: bool = False
    """Whether it had a test of its own, by bots that trained under it if they train at all."""
    is_used_more: bool = False
    """Whether the bots at hand were seen to use a mechanic more under it."""

    @property
    def measured(self) -> Literal["figure", "use", "nothing"]:
        return "figure" if self.after and self.after.count else "use" if self.is_used_more else "nothing"


def for_reading(arena: Arena, reading: Reading, pairs: Sequence[Pair] = ()) -> Fix | None:
    """The one step of a lever that brings a figure nearest to fine, as the bots at hand play it.

    For a seat, a lever that tells the seats apart comes before any that changes the game for all.
    """
    found = levers(arena.ruleset, reading, arena.loadouts)
    direct = one_sided(arena.ruleset) if reading.topic == "seat" else set()
    tiers = ([each for each in found if (each.key in direct) == is_direct] for is_direct in (True, False))
    return next(filter(None, (_best_move(arena, reading, pairs, _affordable(x)) for x in tiers if x)), None)


def _best_move(arena: Arena, reading: Reading, pairs: Sequence[Pair], some: Sequence[Lever]) -> Fix | None:
    """Each lever is screened in one direction, and the best moves are tried on fresh deals."""
    band, now, met = reading.judgement.band, reading.judgement.figure.estimate, pairs or arena.pairs
    screen, trial = (
        Series(
            arena,
            f"fix {x}",
            arena.whole_rounds(arena.plan.games / x, len(met)),
            quick_sides(arena),
            met,
            kept={},
        )
        for x in (_SCREEN_SHARE, _TRIAL_SHARE)
    )
    guesses: dict[str, float] = {}
    for lever in progress.each(some, 0.7):
        moves = _moves(lever)
        for place, setting in enumerate(moves):
            if found := _change(screen, reading, setting):
                guesses |= {setting: found.estimate} | dict.fromkeys(moves[place + 1 :], -found.estimate)
                break
    hopeful = [x for x in guesses if helps(band, now, now + guesses[x])]
    fixes = [
        Fix(setting, _after(reading, found))
        for setting in sorted(hopeful, key=lambda x: _distance(band, now + guesses[x]))[:_SHORTLIST]
        if (found := _change(trial, reading, setting))
        and not found.low <= 0 <= found.high
        and helps(band, now, now + found.estimate)
    ]
    return min(fixes, key=lambda x: _distance(band, (x.after or UNKNOWN).estimate), default=None)


def _after(reading: Reading, change: Estimate) -> Estimate:
    """The figure plus a change, which is no surer than the figure was."""
    figure = reading.judgement.figure
    after = change.shifted(figure.estimate).widened(math.hypot(change.margin, figure.margin), figure.freedom)
    return evolve(after, settled=figure.settled).within(0, math.inf if reading.topic == "length" else 1)


def _change(base: Series, reading: Reading, setting: str) -> Estimate | None:
    """What a setting does to a figure, unless it stalls games, or evens them out by making another game."""
    with _tweaked(base.arena, setting) as other:
        found = other and evolve(base, arena=other, kept=None).less(base)
    if not found or any(found.estimate(x).estimate > _MOST_NEW_STALLS for x in _STALLS):
        return None
    turns, figure = found.total("mean_turns"), found.estimate(*reading.key)
    stretch = abs(turns.moments().mean) - _MOST_LENGTH_CHANGE * turns.side(baseline=True).moments().mean
    return figure if figure.count and not (stretch > 0 and reading.topic in _OF_FAIRNESS) else None


def for_mechanic(arena: Arena, name: str) -> Fix | None:
    """A step of a number that this mechanic alone reads, if the bots at hand then use it clearly more."""

    def uses(played: Arena) -> int:
        games = arena.whole_rounds(arena.plan.games / _SCREEN_SHARE, len(arena.pairs))
        runs = Series(played, "fix", games, quick_sides(arena), detail=True).runs()
        return sum(int(run.load["decisions"][run.load["prompt"] == name].sum()) for run in runs)

    counts = {}
    for setting in (x for lever in _affordable(mechanic_levers(arena.ruleset, name)) for x in _moves(lever)):
        with _tweaked(arena, setting) as other:
            counts[setting] = uses(other) if other else 0
    best = max(counts, key=lambda x: counts[x], default=None)
    is_more = best and counts[best] - 2 * Z * math.sqrt(counts[best]) > _MORE_USES * uses(arena)
    return Fix(best, is_used_more=True) if best and is_more else None


def mechanic_levers(ruleset: Ruleset, name: str) -> list[Lever]:
    """The parameters of a mechanic's rules that no other action reads: a shared one favours none of them."""
    program = program_of(ruleset)
    facts, roles = program.rules, ("action", "ability kind")
    own = [rule for role in roles if (rule := Rule(role, name)) in facts]  # type: ignore[arg-type]
    askers = {each.within for each in program.catalog.prompts if each.name == name}
    read = [x for rule in own for x in facts[rule].settings]
    if not own:
        read = [x for rule, each in facts.items() if rule.name in askers for x in each.own_settings]
    shared = {
        x for rule, each in facts.items() if rule.role in roles and rule not in own for x in each.settings
    }
    limits = (step.at_most for step in ruleset.turn if step.offer == (name,) and step.at_most)
    counts = [word for limit in limits for word in sorted(syntax.names(limit))]
    return parameters(ruleset, [*counts, *(x for x in read if x not in shared)])


def for_card(ruleset: Ruleset, name: str, *, weaken: bool) -> str | None:
    """A change of its cost, or else of a number that the rules reward, or else of one in its effect.

    A stat of which a weak card has the most, or a strong one the least, may be a penalty, and is left alone.
    """
    card, cost, way, gains = ruleset.cards[name], cost_stat(ruleset), -1 if weaken else 1, []
    demanded, alike = {cost, *_demanded(ruleset)}, [x for x in ruleset.cards.values() if x.type == card.type]
    for lever in card_levers(ruleset, name):
        stat = lever.key.rpartition(".")[2]
        if stat == cost and (value := lever.moved(-way)) != lever.value:
            return f"{lever.key}={value}"
        if lever.value > 0 and stat in card.stats and stat not in demanded:
            amounts = {way * x for each in alike if isinstance(x := each.stats.get(stat, 0), int)}
            gains += [lever] * (len(amounts) == 1 or way * lever.value < max(amounts))
    if gains:
        lever = max(gains, key=lambda each: each.value)
        return f"{lever.key}={lever.moved(way)}"
    text = card.effect.text.strip() if card.effect else ""
    if "\n" in text or not (found := effects.numbers(text)):
        return None
    (start, end), key = found[-1], f"cards.{CardIndex(ruleset).typed(name)}.effect"
    value = int(text[start:end])
    value += way * step_of(value)
    return f"{key}={text[:start]}{value}{text[end:]}" if value > 0 else None


def for_unplayable(ruleset: Ruleset, name: str, played: Iterable[str]) -> str | None:
    """The highest cost that a card of its type was `played` for, if its own is higher. Nothing else helps."""
    cost, cards = cost_stat(ruleset), ruleset.cards
    alike = (cards[each].stats.get(cost or "") for each in played if cards[each].type == cards[name].type)
    most = max((each for each in alike if isinstance(each, int)), default=math.inf)
    dearer = (x for x in card_levers(ruleset, name) if x.key.endswith(f".{cost}") and x.value > most)
    return next((f"{lever.key}={most}" for lever in dearer), None)


def tested(arena: Arena, fix: Fix, measure: Callable[[Arena], Estimate]) -> Fix | None:
    """The fix with its effect, once the bots have had their last doubling anew under it.

    One that breaks the rules is no fix.
    """
    with _tweaked(arena, fix.setting) as other:
        if other and (trunk := arena.trunk) and trunk.end:
            shared = evolve(trunk, ruleset=other.ruleset, work=trunk.work / 2, end=trunk.end.start)
            other = evolve(other, trunk=shared.doubled())
        return evolve(fix, after=measure(other), tested=True) if other else None


def helps(band: Band, before: float, after: float) -> bool:
    """Whether a figure has come nearer to what is fine."""
    return _distance(band, after) < _distance(band, before)


def _distance(band: Band, value: float) -> float:
    """From the middle of a band, or towards the wrong side of one that is open."""
    return (
        abs(value - (band.low + band.high) / 2) if math.isfinite(band.high - band.low) else band.beyond(value)
    )


def _demanded(ruleset: Ruleset) -> set[str]:
    """The stats that an action asks for when its card is chosen, of which more may be worse."""
    tests = (
        syntax.parse_expression(x) for action in ruleset.actions.values() for x in action.choose.values()
    )
    return {node.attr for test in tests for node in ast.walk(test) if isinstance(node, ast.Attribute)}


def _affordable(found: Sequence[Lever]) -> list[Lever]:
    spared = [each for each in found if "." in each.key][_MOST_OF_CARDS:]
    return [each for each in found if each not in spared][:_MOST_LEVERS]


def _moves(lever: Lever) -> list[str]:
    return [f"{lever.key}={value}" for steps in (1, -1) if (value := lever.moved(steps)) != lever.value]


@contextlib.contextmanager
def _tweaked(arena: Arena, setting: str) -> Iterator[Arena | None]:
    """The arena with its bots as they are, under other rules. Games that fail there don't fail the report."""
    try:
        rules = arena.ruleset.tweak(dict([parse_setting(setting)]))
        program_of(rules)
    except InputError:
        yield None
        return
    yield (other := evolve(arena, ruleset=rules, probed={}, counts=Counter()))
    arena.counts.update(games=other.counts["games"])
