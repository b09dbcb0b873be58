"""What compiles, what is only data, and what a mistake gives."""

from pathlib import Path

import pytest

from tcgkit.compiler import compile_ruleset
from tcgkit.ruleset import InputError, bundled, load, overlay

WORKSHOP = Path(__file__).with_name("workshop")


def source(ruleset):
    return compile_ruleset(ruleset).source


@pytest.mark.parametrize("name", bundled())
def test_settings_and_stats_compile_nothing(name):
    base = load(name)
    settings = {key: param.range[1] for key, param in base.params.items()}
    settings |= {key: ruling.options[-1] for key, ruling in base.rulings.items()}
    for card, printed in base.cards.items():
        settings |= {
            f"cards.{card}.{x}": value + 1 for x, value in printed.stats.items() if type(value) is int
        }
    assert source(base.tweak(settings)) == source(base)


@pytest.mark.parametrize("name", bundled())
def test_bundled_rulesets_have_no_warnings(name):
    assert compile_ruleset(load(name)).warnings == ()


def test_cards_of_one_shape_share_their_code():
    base = load(WORKSHOP)
    more = {
        f"Bolt {n}": {"type": "spell", "effect": f"cast: hit(target(lane | players), {n})"} for n in range(50)
    }
    assert source(overlay(base, {"cards": more})) == source(base)


def test_what_nothing_uses_is_a_warning():
    changes = {"params": {"spare": {"default": 1}}, "actions": {"nap": {"do": "me.gold += 1"}}}
    warnings = [each.cause for each in compile_ruleset(overlay(WORKSHOP, changes)).warnings]
    assert warnings == ["nothing uses the parameter 'spare'", "no step or window offers the action 'nap'"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("victim.health -= n", "victim.helth -= n", "did you mean 'health'"),
        ("trigger(appear, card)", "trigger(apear, card)", "did you mean 'appear'"),
        ("trigger(appear, card)", "trigger(appear)", "takes 1 values"),
        ("move(card, space)", "mvoe(card, space)", "did you mean 'move'"),
        ("move(card, space)", "move(space, card)", "expected a card, but `space` is a slot"),
        ("move(card, space)", "card.power = 1", "change it with boost()"),
        ("move(card, space)", "while card: pass", "no `while`"),
        ("move(card, space)", "import os", "can't be used as a statement"),
        ("move(card, space)", "me.gold = card.__class__", "unknown attribute"),
        ("move(card, space)", "me.gold = 1 / 2", "numbers are whole"),
        ("move(card, space)", "move(card, space", "can't read"),
        ("move(card, space)", "len(me.hand)", "does nothing by itself"),
        ("trigger(hurt, victim, n)", "hit(victim, n)", "no recursion"),
        ("it.type == unit), space", "it.type == unti), space", "did you mean 'unit'"),
        ("when: it.wounds >= it.power", "when: may()", "asks for something"),
        ("effect: Thorns 2", "effect: Thrones 2", "did you mean 'thorns'"),
        ("trap if stack", "tarp if stack", "did you mean 'trap'"),
        ("on any appear: me", "on any appears: me", "did you mean 'appear'"),
        ("power=2, guard=1", "power=2, thorn=1", "did you mean 'thorns'"),
        ("{lose: me.health <= 0}", "{lose: me.health <= elf}", "can't compare"),
    ],
)
def test_a_mistake_has_its_line_and_cause(tmp_path, old, new, cause):
    text = (WORKSHOP / "rules.yaml").read_text()
    (tmp_path / "rules.yaml").write_text(text.replace(old, new))
    with pytest.raises(InputError) as raised:
        compile_ruleset(load(tmp_path))
    line = text[: text.index(old)].count("\n") + 1
    assert [(x.place.line, cause in x.cause) for x in raised.value.problems] == [(line, True)], raised.value


def test_all_mistakes_are_reported_at_once(tmp_path):
    text = (WORKSHOP / "rules.yaml").read_text()
    for right, wrong in (("me.gold += 1", "me.glod += 1"), ("negate()", "negat()"), ("> 12", "> twelve")):
        text = text.replace(right, wrong)
    (tmp_path / "rules.yaml").write_text(text)
    with pytest.raises(InputError) as raised:
        compile_ruleset(load(tmp_path))
    assert len(raised.value.problems) == 3
