"""What must hold of the number of players, the teams, and the endings that rank them."""

from tcgkit.ruleset.checks.checker import Checker
from tcgkit.ruleset.model import MOST_PLAYERS, Ending, Teams


class PlayersChecker(Checker):
    def run(self) -> None:
        ruleset = self.ruleset
        if self.count() and ruleset.teams and ("players", "") not in self.log.spoiled:
            self.teams(ruleset.teams)
        low, high = ruleset.difficulty
        if not 0 <= low < high <= 1:
            cause = "`difficulty:` is the least and the most often that players should win, as in [0.3, 0.7]"
            self.log.add(self.where("difficulty"), cause)
        for name, zone in self.sound("zones"):
            if zone.shared and zone.visible in ("team", "others"):
                self.log.add(zone.place, f"'{name}' is shared, so it is visible to `all` or to `nobody`")
        for name, ending in self.sound("endings"):
            self.ending(name, ending)

    def count(self) -> bool:
        players, before = self.ruleset.players, len(self.log)
        low, high = players.range
        if low > high:
            self.log.add(players.place, f"the range of players runs backwards; write [{high}, {low}]")
        elif low < 1 or high > MOST_PLAYERS:
            self.log.add(
                players.place, f"a game has 1 to {MOST_PLAYERS} players, not {low if low < 1 else high}"
            )
        elif not low <= players.default <= high:
            self.log.add(
                players.place, f"the default of {players.default} is outside the range of {players.allowed}"
            )
        return len(self.log) == before

    def teams(self, teams: Teams) -> None:
        most = self.ruleset.players.range[1]
        if (teams.count is None) == (not teams.seats):
            cause = "`teams:` is their number, or the seats of each, as in [[1, 3], [2, 4]]"
        elif teams.count is not None and not 1 <= teams.count <= most:
            cause = f"{self.ruleset.players.allowed} can't make {teams.count} teams"
        elif teams.seats and sorted(seat for team in teams.seats for seat in team) != [*range(1, most + 1)]:
            cause = f"each of the seats from 1 to {most} must be in exactly one team"
        else:
            return
        self.log.add(teams.place, cause)

    def ending(self, name: str, ending: Ending) -> None:
        if sum(code is not None for code in (ending.lose, ending.win, ending.when)) != 1:
            self.log.add(
                ending.place, f"the ending '{name}' needs exactly one of `lose:`, `win:` and `when:`"
            )
        elif ending.play_on and not ending.win:
            self.log.add(ending.place, "`play_on:` goes with `win:`")
        elif ending.score and (ending.lose or ending.play_on):
            self.log.add(
                ending.score.place, "`score:` goes with `when:` or `win:`, not with `lose:` or `play_on:`"
            )
        elif ending.goal and not (ending.when and ending.score):
            self.log.add(ending.goal.place, "`goal:` goes with `when:` and `score:`")
