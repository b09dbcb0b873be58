"""What a patch did to each figure that a tuning watches, and the same in a designer's words."""

from attrs import frozen

from tcgkit.experiments.levels import Levels
from tcgkit.experiments.targets import Target
from tcgkit.experiments.tuning.aims import LENGTH, Aims
from tcgkit.experiments.wording import amount
from tcgkit.ruleset import SEAT_NAMES
from tcgkit.stats.metrics import DECK, MATCHUP

_MOST_TOLD = 4
_PHRASES = {
    **{f"{seat}_score": f"the {seat} player's score" for seat in SEAT_NAMES},
    "win_rate": "the share of games won",
    "draw_rate": "the share of draws",
    "unfinished_rate": "the share of unfinished games",
    "mean_turns": "the number of turns",
}


@frozen
class Effects:
    """The targets that a patch `mended`. Those `unmended` are still off, though it may have `narrowed` them.

    `worse` has the figures that it put outside their bands or further out, or clearly moved towards an edge.
    """

    before: Levels
    after: Levels
    mended: list[Target]
    narrowed: list[Target]
    unmended: list[Target]
    worse: list[Target]

    @staticmethod
    def of(aims: Aims, after: Levels) -> "Effects":
        def is_fine(target: Target, found: Levels) -> bool:
            return bool(target.of(found).count) and not target.miss(target.of(found).estimate)

        def growth(target: Target) -> float:
            old, new = (target.band.beyond(target.of(side).estimate) for side in (aims.before, after))
            return new - old

        nearer, further = aims.moved(after)
        off = [each for each in aims.every if not is_fine(each, after)]
        unmended = [each for each in off if each in aims.wanted or not is_fine(each, aims.before)]
        broken = [each for each in off if each not in unmended or growth(each) > aims.changes[each.name]]
        further = [each for each in further if each in unmended or each not in aims.wanted]
        return Effects(
            aims.before,
            after,
            [each for each in aims.wanted if each not in unmended],
            [each for each in unmended if each in nearer],
            unmended,
            list(dict.fromkeys([*broken, *further])),
        )

    def lines(self) -> list[str]:
        left = [each for each in self.unmended if each not in (*self.narrowed, *self.worse)]
        # A game that is longer or shorter within its bounds is different, and neither better nor worse.
        length = [x for x in self.worse if x.key == LENGTH and not x.miss(self.after[LENGTH].estimate)]
        worse = [each for each in self.worse if each not in length]
        groups = {
            "It mends": self.mended,
            "It narrows, but doesn't mend,": self.narrowed,
            "It doesn't mend": left,
            "It makes worse": worse,
            "It also changes": length,
        }
        lines = [f"{opening} {self.told(targets)}." for opening, targets in groups.items() if targets]
        return lines if worse else [*lines, "Nothing that was measured is shown to be worse."]

    def told(self, targets: list[Target]) -> str:
        """Some figures in a sentence, each before the patch and after."""
        sides = (self.before,) if self.after is self.before else (self.before, self.after)
        opening = "from " * (len(sides) > 1)
        parts = [
            f"{_phrase(x)} ({opening}{' to '.join(amount(x.of(side).estimate, x.is_rate) for side in sides)})"
            for x in targets[:_MOST_TOLD]
        ]
        parts += [f"{len(targets) - _MOST_TOLD} more"] if len(targets) > _MOST_TOLD else []
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _phrase(target: Target) -> str:
    kind, *names = target.key
    if names and kind in (DECK, MATCHUP):
        return (
            f"{names[0]}'s {'lead' if target.is_lead else 'score'}"
            if kind == DECK
            else " against ".join(names)
        )
    return _PHRASES.get(kind, kind)
