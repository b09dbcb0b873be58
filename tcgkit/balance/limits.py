"""Which endings are limits: those that stop a game which no player has brought to its end."""

from tcgkit.compiler import Rule, program_of
from tcgkit.ruleset import Ruleset, syntax

_PLAYERS = {"me", "foe", "active", "players", "seats", "opponents", "first_player", "second_player"}


def limit_endings(ruleset: Ruleset) -> list[str]:
    """Those that go by the turn, by a count that is no player's, or by a deck running out.

    In a game with no other ending, such as one of so many tricks, they are the design, and none is a limit.
    """
    limits = [name for name in ruleset.endings if _is_limit(ruleset, name)]
    return limits if len(limits) < len(ruleset.endings) else []


def _is_limit(ruleset: Ruleset, name: str) -> bool:
    ending, facts = ruleset.endings[name], program_of(ruleset).rules
    test = ending.when or ending.lose or ending.win
    names, own = syntax.names(test) if test else set(), facts[Rule("ending", name)]
    decks = {key for key, zone in ruleset.zones.items() if zone.visible == "nobody"}
    is_nobodys = not names & {*_PLAYERS, *ruleset.define}
    if "turn" in names and is_nobodys:
        return True
    if ending.when:
        # One with a score is meant, as a showdown is, unless it only counts something out.
        is_count = not ending.score or bool(names & {*ruleset.params, *decks})
        return is_count and is_nobodys
    flags = [x for x in own.read if x.type == "flag"]
    setters = [x for x in facts.values() if set(x.written) & set(flags)]
    by_flags = all(decks & set(x.zones_read) for x in setters) and len(flags) == len(own.read)
    return bool(ending.lose and by_flags and (own.zones_read or setters) and set(own.zones_read) <= decks)
