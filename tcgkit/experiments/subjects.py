"""What a tweak is about: the cards that it changes, and the actions that it touches."""

from collections.abc import Iterator, Mapping
from typing import Any

from tcgkit.arena.settings import settings_between
from tcgkit.compiler import Rule, RuleFacts, program_of
from tcgkit.compiler.facts import Role
from tcgkit.ruleset import Ruleset
from tcgkit.ruleset.cardtext import marks

_DOINGS = ("action", "ability kind")
_SECTIONS: dict[Role, str] = {
    "action": "actions",
    "ability kind": "abilities",
    "verb": "verbs",
    "definition": "define",
    "check": "checks",
    "ending": "endings",
    "rule": "rules",
    "keyword": "keywords",
    "zone": "zones",
    "player state": "player_state",
    "game state": "game_state",
    "card state": "card_state",
}


def changed_cards(base: Ruleset, variant: Ruleset) -> list[str]:
    """Cards of both whose numbers or effect differ, and then those whose effect reads a setting that does."""
    settings, facts = settings_between(base, variant), program_of(variant).rules
    printed = [key.partition(".")[2].rpartition(".")[0] for key in settings if "." in key]
    both = [name for name in variant.cards if name in base.cards]
    readers = (x for x in both if (own := facts.get(Rule("card", x))) and {*own.own_settings} & {*settings})
    keywords = {rule.name for rule in _changed_rules(base, variant) if rule.role == "keyword"}
    bearers = (name for name in both if keywords and keywords & set(marks(variant, variant.cards[name])))
    return list(dict.fromkeys([*printed, *readers, *bearers]))


def touched_actions(base: Ruleset, variant: Ruleset) -> list[Rule]:
    """The actions and kinds of ability that use a changed rule or setting, or that a changed step offers.

    Failing those, the verbs that changed, and the actions that work on what the changed rules set up or test.
    """
    changed, facts = _changed_rules(base, variant), {**program_of(base).rules, **program_of(variant).rules}
    steps = [step for rules in (base, variant) for step in (*rules.setup, *rules.turn)]
    offered = {name for step in steps if Rule("step", step.step) in changed for name in step.offer}
    doings = [rule for rule in facts if rule.role in _DOINGS]
    if direct := [x for x in doings if x.name in offered or changed & {x, *_called(x, facts)}]:
        return direct
    own = [facts[rule] for rule in changed if rule in facts]
    zones = {zone for each in own for zone in each.zones_written}
    values = {x.name for each in own for x in (*each.read, *each.written)}
    values |= {rule.name for rule in changed if rule.role.endswith("state")}
    return [rule for rule in facts if rule.role == "verb" and rule in changed] + [
        rule
        for rule in doings
        if zones & {*facts[rule].zones_read} or values & {x.name for x in facts[rule].written}
    ]


def _changed_rules(base: Ruleset, variant: Ruleset) -> set[Rule]:
    """Those, cards aside, that are written differently or that themselves read a setting which differs."""
    old, new, settings = dict(_parts(base)), dict(_parts(variant)), set(settings_between(base, variant))
    facts = program_of(variant).rules
    readers = {rule for rule in facts if rule.role != "card" and settings & {*facts[rule].own_settings}}
    return readers | {rule for rule in old | new if old.get(rule) != new.get(rule)}


def _parts(ruleset: Ruleset) -> Iterator[tuple[Rule, Any]]:
    for role, section in _SECTIONS.items():
        yield from ((Rule(role, name), part) for name, part in getattr(ruleset, section).items())
    yield from ((Rule("step", step.step), step) for step in (*ruleset.setup, *ruleset.turn))


def _called(rule: Rule, facts: Mapping[Rule, RuleFacts]) -> set[Rule]:
    """The verbs and definitions that a rule uses, at any depth."""
    found, waiting = set[Rule](), [rule]
    while waiting:
        if own := facts.get(waiting.pop()):
            waiting += set(own.routines) - found
            found |= set(own.routines)
    return found
