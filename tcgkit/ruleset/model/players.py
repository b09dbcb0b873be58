"""How many play, and with whom."""

from attrs import frozen

from tcgkit.ruleset.model.parts import Part

SEAT_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth")
MOST_PLAYERS = len(SEAT_NAMES)
PLAYERS = "players"  # the setting
PLAYER_COUNT = "player_count"  # its name in expressions


@frozen(kw_only=True)
class Players(Part):
    """How many play. `default` is the count in force, which a setting can move within `range`."""

    default: int = 2
    range: tuple[int, int] = (2, 2)

    @property
    def allowed(self) -> str:
        """The range in words, as in `2 to 4 players`."""
        low, high = self.range
        return f"{low} to {high} players" if low < high else f"{low} player{'s' * (low != 1)}"


@frozen(kw_only=True)
class Teams(Part):
    """A `count` of teams that are dealt round the table, or the `seats` of each team, from 1."""

    count: int | None = None
    seats: tuple[tuple[int, ...], ...] = ()

    def among(self, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each team that has any at a table of this size, from 0."""
        count = min(self.count or 0, players)
        dealt = [range(first, players + 1, count) for first in range(1, count + 1)]
        teams = (sorted(seat - 1 for seat in team if seat <= players) for team in self.seats or dealt)
        return tuple(sorted(tuple(team) for team in teams if team))
