"""What the number of players and their teams fix: their numbers, their masks and who sees what."""

from collections.abc import Iterable

from attrs import frozen

from tcgkit.compiler.runtime import cells
from tcgkit.ruleset.model import Model, Visibility

_BOTH_LOSE = {"draw": cells.ALL_TIE, "active_wins": cells.ACTIVE_WINS, "active_loses": cells.ACTIVE_LOSES}


def mask_of(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


@frozen
class Seats:
    rules: Model

    @property
    def count(self) -> int:
        return self.rules.player_count

    @property
    def players(self) -> list[int]:
        """Their numbers, by seat."""
        return [1 << seat for seat in range(self.count)]

    @property
    def everyone(self) -> int:
        return sum(self.players)

    @property
    def first_card(self) -> int:
        return max(self.players[-1], 2) + 1

    @property
    def has_teams(self) -> bool:
        return len(self.rules.sides) < self.count

    @property
    def has_exits(self) -> bool:
        """Whether a player can leave a game that goes on."""
        can_leave = any(each.lose or each.play_on for each in self.rules.endings.values())
        return can_leave and (self.count > 2 or self.has_teams)

    @property
    def is_duel(self) -> bool:
        """Whether two players take part from start to end, so that after each comes the other."""
        return self.count == 2 and not self.has_exits and not self.rules.sits_out

    def team_of(self, player: int) -> int:
        return next((mask for mask in map(mask_of, self.rules.sides) if mask & player), cells.NOTHING)

    def viewers(self, visible: Visibility, holder: int) -> int:
        return {
            "all": self.everyone,
            "owner": holder,
            "team": self.team_of(holder),
            "others": self.everyone & ~holder,
            "nobody": cells.NOTHING,
        }[visible]

    def by_zone(self, values: Iterable[int]) -> tuple[int, ...]:
        """A value for each of the ruleset's zones, as a table by a zone's number."""
        return tuple(each for each in (0, *values) for _ in range(self.count))

    def constants(self) -> dict[str, int | tuple[int, ...]]:
        masks = range(self.everyone + 1)
        return {
            "SEATS": self.count,
            "SIDES": len(self.rules.sides),
            "EVERYONE": self.everyone,
            "FIRST_CARD": self.first_card,
            "CAPTAINS": mask_of(side[0] for side in self.rules.sides),  # one player of each side
            "TEAM_OF": tuple(map(self.team_of, range(self.first_card))),
            "PLAYERS_AMONG": tuple(mask.bit_count() for mask in masks),
            "LAST_AMONG": tuple(1 << mask.bit_length() >> 1 for mask in masks),
            "STREAM_COUNT": max(self.count, 2) + 2,
            "IS_DUEL": int(self.is_duel),
            "HAS_EXITS": int(self.has_exits),
            "HAS_SITTING_OUT": int(bool(self.rules.sits_out)),
            "BOTH_LOSE": _BOTH_LOSE[self.rules.both_lose],
        }
