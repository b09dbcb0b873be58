"""The cheap half of a search: patches are played on the same deals by bots that haven't trained on them.

Such bots misplay a change a little, but a setting costs them a small part of what a training does.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

import numpy as np
from attrs import Factory, define, evolve

from tcgkit import progress
from tcgkit.arena.arenas import Arena
from tcgkit.arena.levers import Lever, levers
from tcgkit.arena.series import Series
from tcgkit.arena.settings import spelled
from tcgkit.arena.standards import Reading
from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import HOPELESS, Target
from tcgkit.experiments.tuning.aims import Aims
from tcgkit.experiments.tuning.records import patch_name
from tcgkit.ruleset import InputError
from tcgkit.runner.trunks import for_probing
from tcgkit.stats.estimates import Z
from tcgkit.stats.metrics import DECK, SEAT_SCORES
from tcgkit.stats.sums import Floats
from tcgkit.stats.verdicts import Band, judge

Patch = dict[str, int]

MOST_NUMBERS = 5
MOST_STEPS = 6
PRICE = 0.4
"""What a patch must gain for each unit of its size, in tolerances."""

_SCREEN_SHARE, _LINE_SHARE = 0.16, 0.4  # of a confirmation's games
_SCREENED_AT_ONCE, _MOST_SCREENED = 14, 48
_FOLLOWED, _PLAYS_ON_A_LINE = 3, 3
_LEAST_GAIN = 0.05
_MINOR = 0.1
_LEAST_BELIEVED = 0.3
_INSIDE_RATE = 0.03
"""A search aims half a tolerance within each band, or this far at most, since fresh bots will differ."""
_OUTSIDE, _HARM = 2, 6
"""How much more it counts to be outside a band, and to push out a figure that was fine."""


@define
class Descent:
    """Changes one number at a time, for as long as that gains more than the price of the larger patch.

    `held` names the keys to leave alone. `slopes` has what a step each way of a lever did to the figures.
    """

    base: Arena
    aims: Aims
    held: set[str]
    found: dict[str, Lever] = Factory(dict)
    slopes: dict[str, dict[int, Floats]] = Factory(dict)
    settings_played: int = 0
    _coach: Arena = Factory(lambda self: self.base, takes_self=True)
    _played: dict[object, Levels | None] = Factory(dict)
    _aimed: list[Target] = Factory(lambda self: [*self.aims.wanted, *self.aims.alike], takes_self=True)
    _kept: list[Target] = Factory(lambda self: self.aims.kept, takes_self=True)

    def run(self, patch: Patch, coach: Arena) -> Patch:
        """The best patch near this one, as the bots of another arena play it."""
        self._hire(coach)
        for _ in range(MOST_NUMBERS + 1):
            if not (here := self._play(patch, _LINE_SHARE)):
                break
            with progress.stage("Screening numbers", 0.4):
                self._screen(patch, here)
            lines = progress.each([*patch, *self._promising(patch, here)], 0.2, "Varying {}".format)
            best = min([patch, *(self._follow(patch, key) for key in lines)], key=self._played_loss)
            if self._played_loss(best) > self._played_loss(patch) - _LEAST_GAIN:
                break
            patch = best
        with progress.stage("Making the patch smaller", 0.1):
            return self._pruned(patch)

    def _pruned(self, patch: Patch) -> Patch:
        """The patch without the number that it can best spare, while the others can make up for that."""
        if len(patch) < 2:
            return patch
        smaller = min((self._with(patch, key, self.found[key].value) for key in patch), key=self._played_loss)
        for key in list(smaller):
            smaller = self._follow(smaller, key)
        return self._pruned(smaller) if self._played_loss(smaller) < self._played_loss(patch) else patch

    def expected(self, patch: Patch) -> float:
        """The miss of a patch as the last run's bots play it."""
        found = self._play(patch, _LINE_SHARE)
        return self.miss(found) if found else HOPELESS

    def least_needed(self, patch: Patch, keys: Sequence[str], coach: Arena) -> str:
        """Of some of a patch's keys, the one without which another arena's bots miss the least."""
        self._hire(coach)
        return min(keys, key=lambda key: self.expected(self._with(patch, key, self.found[key].value)))

    def _hire(self, coach: Arena) -> None:
        if coach is not self._coach:
            self._coach, self._played = coach, {}

    def size(self, patch: Mapping[str, int]) -> float:
        """Each number counts 1, and up to 1 more for how far it moves."""
        return sum(1 + abs(self._steps(key, value)) / MOST_STEPS for key, value in patch.items())

    def miss(self, found: Levels) -> float:
        return sum(self._misses(self._figures(found)))

    def _misses(self, figures: Floats) -> Iterator[float]:
        for place, (target, value) in enumerate(zip((*self._aimed, *self._kept), figures, strict=True)):
            if np.isnan(value):
                yield HOPELESS
            elif place >= len(self._aimed):
                yield _HARM * target.miss(value)
            else:
                inside = min(target.unit / 2, _INSIDE_RATE if target.is_rate else np.inf)
                inside = min(inside, (target.band.high - target.band.low) / 4)
                # A band that starts at 0 is for a figure that should be small.
                low = target.band.low + inside if target.band.low else 0.0
                within = evolve(target, band=Band(low, target.band.high - inside))
                yield within.miss(value) + _OUTSIDE * target.miss(value)

    def _figures(self, found: Levels) -> Floats:
        return np.array([each.of(found).estimate for each in (*self._aimed, *self._kept)])

    def _loss(self, patch: Patch, figures: Floats) -> float:
        return sum(self._misses(figures)) + PRICE * self.size(patch)

    def _played_loss(self, patch: Patch) -> float:
        found = self._play(patch, _LINE_SHARE)
        return self._loss(patch, self._figures(found)) if found else np.inf

    def _play(self, patch: Patch, share: float) -> Levels | None:
        """None if it can't be played, as when it makes a deck illegal."""
        if (key := (frozenset(patch.items()), share)) not in self._played:
            coach, self._played[key] = self._coach, None
            end = coach.trunk.end if coach.trunk else None
            bots = coach.sides([for_probing(each) for each in coach.plan.bots], [end])
            try:
                arena = Arena.of(coach.plan, self.base.ruleset.tweak(patch))
                games = arena.whole_rounds(share * coach.plan.games, len(arena.pairs))
                self._played[key] = Levels(Series(arena, "screen", games, bots).measure(), arena.metrics)
            except InputError as error:
                coach.plan.say(f"{patch_name(patch)} can't be played: {error.problems[0].cause}")
            self.settings_played += 1
        return self._played[key]

    def _screen(self, patch: Patch, here: Levels) -> None:
        """Move each new lever of the figures that still miss a little each way."""
        misses = zip(self._aimed, self._misses(self._figures(here)), strict=False)
        missing = [target for target, miss in sorted(misses, key=lambda pair: -pair[1]) if miss > PRICE / 2]
        missing = [each for each in missing if self._coach is not self.base or not self._is_minor(each)]
        lists = [levers_of(self.base, target, here) for target in missing]
        ranked = {x.key: x for row in zip_longest(*lists) for x in row if x and x.key not in self.held}
        # Levers further down the lists get their turn once the first have been tried.
        new = [each for key, each in ranked.items() if key not in self.found]
        new = new[: min(_SCREENED_AT_ONCE, _MOST_SCREENED - len(self.found))]
        if not new or len(patch) == MOST_NUMBERS or not (origin := self._play(patch, _SCREEN_SHARE)):
            return
        noise = np.array([2 * (x.of(origin).margin / Z) ** 2 for x in (*self._aimed, *self._kept)])
        for lever in progress.each(new, 1.0, lambda each: each.key):
            self.found[lever.key], self.slopes[lever.key] = lever, {}
            for way in (-1, 1):
                # One step of a small count is a large change, but a fifth of a number may be lost in noise.
                value = lever.moved(way if lever.step == 1 else 2 * way)
                if value != lever.value and (found := self._play(patch | {lever.key: value}, _SCREEN_SHARE)):
                    moves = self._figures(found) - self._figures(origin)
                    # Most of what luck could have done is taken off, or it would grow with the steps.
                    real = moves * np.clip(1 - noise / np.maximum(moves**2, 1e-12), _LEAST_BELIEVED, 1)
                    self.slopes[lever.key][way] = real / abs(self._steps(lever.key, value))

    def _is_minor(self, target: Target) -> bool:
        """Whether its kind of problem is a small part of the whole. Those wait until the rest has a patch."""
        misses = zip(self._aimed, self._misses(self._figures(self.aims.before)), strict=False)
        own = sum(miss for each, miss in misses if each.key[0] == target.key[0])
        return own < _MINOR * self.miss(self.aims.before)

    def _promising(self, patch: Patch, here: Levels) -> list[str]:
        """The few levers outside a patch that should gain the most."""
        if len(patch) == MOST_NUMBERS:
            return []
        figures = self._figures(here)
        known = {
            key: {each.value: figures} for key, each in self.found.items() if key not in {*patch, *self.held}
        }
        hopes = {key: self._guess(patch, key, line)[0] for key, line in known.items()}
        bar = self._loss(patch, figures) - _LEAST_GAIN
        return sorted((key for key in hopes if hopes[key] < bar), key=hopes.__getitem__)[:_FOLLOWED]

    def _follow(self, patch: Patch, key: str) -> Patch:
        """The best value of one lever: guess it from those played so far, play it, and guess again."""
        line: dict[int, Floats] = {}
        value = patch.get(key, self.found[key].value)
        while value not in line and len(line) <= _PLAYS_ON_A_LINE:
            if not (found := self._play(self._with(patch, key, value), _LINE_SHARE)):
                break
            line[value] = self._figures(found)
            value = self._guess(patch, key, line)[1]
        return min([patch, *(self._with(patch, key, each) for each in line)], key=self._played_loss)

    def _guess(self, patch: Patch, key: str, line: Mapping[int, Floats]) -> tuple[float, int]:
        """The least loss to expect of a lever, and its value: by its slopes, bent to fit those played."""
        lever, slopes, played = self.found[key], self.slopes[key], sorted(line)

        def straight(value: int) -> Floats:
            steps = self._steps(key, value)
            return abs(steps) * slopes.get(int(np.sign(steps)), np.zeros_like(line[played[0]]))

        bends = np.array([line[each] - straight(each) for each in played]).T
        values = {lever.value, *(lever.moved(way * n) for way in slopes for n in range(1, MOST_STEPS + 1))}
        guesses = {x: straight(x) + [np.interp(x, played, each) for each in bends] for x in values}
        return min((self._loss(self._with(patch, key, x), figures), x) for x, figures in guesses.items())

    def _steps(self, key: str, value: int) -> float:
        return (value - self.found[key].value) / self.found[key].step

    def _with(self, patch: Patch, key: str, value: int) -> Patch:
        return {name: x for name, x in (patch | {key: value}).items() if x != self.found[name].value}


def levers_of(arena: Arena, target: Target, found: Levels) -> Sequence[Lever]:
    """The numbers that could move a target's figure, under the ruleset's own spelling of their keys."""
    rules, keys = arena.ruleset, [target.key]
    if target.name in ("deck_spread", "matchup_spread", "a_score"):
        decks = [(DECK, name) for name in arena.names if found[DECK, name].count]
        keys = sorted(decks, key=lambda key: -abs(found[key].estimate - found.measured.par))
    topic = "seat" if target.name in (*SEAT_SCORES, "seat_spread") else ""
    readings = [Reading(topic, key, judge([found[key]], target.band)[0]) for key in keys]
    rows = zip_longest(*(levers(rules, each, arena.loadouts) for each in readings))
    return [evolve(each, key=spelled(rules, each.key)) for row in rows for each in row if each]
