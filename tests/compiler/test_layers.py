"""Modifiers in layers, keywords that come and go, copies and transformations. The reference plays them."""

import random

import pytest

from tcgkit.compiler.runtime import cells
from tcgkit.ruleset import InputError

SECTIONS = {
    "zones": {"field": {}, "discard": {}},
    "enums": {"tribe": ["elf", "orc", "imp"]},
    "stats": {"home": "tribe", "tribes": ["tribe"]},
    "card_types": {"unit": {"optional": ["power", "toughness", "home", "tribes"], "active_in": "field"}},
    "keywords": {"flying": "Evades.", "thorns": {"effect": "on poke: game.answer += n"}},
    "events": ["poke(card)", "die(card)", "dawn(player)"],
    "abilities": {"use": {}},
}
CARDS = {
    "Pup": {"power": 1, "toughness": 4, "home": "elf"},
    "Hawk": {"power": 2, "toughness": 1, "effect": "Flying; Thorns 3; on poke: game.answer += 100"},
}


@pytest.fixture
def table(play):
    """Runs lines with `pup` on the field, one list of them for each turn. `see(...)` notes values."""

    def run(*turns, cards=(), setup="", **sections):
        seen = []

        def noting(line):
            if not line.startswith("see("):
                return line
            seen.append(f"seen{len(seen)}")
            return f"game.{seen[-1]} = {line[3:]}"

        steps = [
            {
                "step": f"s{n}",
                "when": f"turn == {n}",
                "do": "\n".join(map(noting, ["pup = game.pup", *lines])),
            }
            for n, lines in enumerate(turns, 1)
        ]
        made = {name: {"effect": effect} for name, effect in dict(cards).items()}
        game = play(
            "",
            **(SECTIONS | sections),
            cards={name: {"type": "unit", **card} for name, card in (CARDS | made).items()},
            game_state={"answer": 0, "pup": {"type": "card"}, **dict.fromkeys(seen, 0)},
            setup=[{"step": "enter", "do": f'game.pup = create("Pup", me.field)\n{setup}'}],
            turn=[*steps, {"step": "end"}],
            endings={"time": {"when": f"turn > {len(turns)}"}},
        )
        assert game.ending[0] == cells.FINISHED, game.ending
        return [game.read(game.catalog.quantity("game", name), 0) for name in seen]

    return run


def made_up_game(chance, layers):
    """Lines for each turn, and what they should see: every modifier in force, sorted and applied forwards."""
    auras = {
        "Leveller": ("set", "power", 2),
        "Banner": ("boost", "toughness", 3),
        "Lens": ("multiply", "power", -2),
        "Mirror": ("swap", "power", "toughness"),
        "Wind": ("boost", "flying", 1),
        "Hush": ("silence", "", 0),
    }

    def written(how, stat, amount, more=""):
        given = {"swap": ", power, toughness", "silence": ""}.get(how, f", {stat}={amount}")
        return f"{how}(game.pup{given}{more})"

    def stats(turn):
        found = {"power": 1, "toughness": 4, "flying": 0}
        layer = {how: number for number, names in enumerate(layers) for how in names}
        live = [x[1:4] for x in made if x[4] <= turn < x[5]]
        for how, stat, amount in sorted(live, key=lambda x: -1 if x[1] in ("flying", "") else layer[x[0]]):
            if how == "swap":
                found["power"], found["toughness"] = found["toughness"], found["power"]
            elif how == "silence":
                found["flying"] = 0
            else:
                found[stat] = {
                    "set": amount,
                    "boost": found[stat] + amount,
                    "multiply": found[stat] * amount,
                }[how]
        return list(found.values())

    made, turns, expected = [], [], []
    for turn in range(1, 7):
        turns.append([])
        for _ in range(5):
            name = chance.choice(list(auras))
            if chance.random() > 0.3:
                how = chance.choice(["set", "boost", "boost", "boost", "multiply", "swap", "silence"])
                stat = {"swap": "power", "silence": ""}.get(
                    how, chance.choice(["power", "toughness", "flying"])
                )
                amount, lasting, delay = (
                    chance.randint(-1, 3),
                    chance.choice([1, 2, 99]),
                    chance.choice([0, 0, 1]),
                )
                made.append(("", how, stat, amount, turn + delay, turn + delay + lasting))
                more = f", turns={'forever' if lasting == 99 else lasting}, delay={delay}"
                turns[-1].append(written(how, stat, amount, more))
            elif any(x[0] == name for x in made):
                made[:] = [x for x in made if x[0] != name]
                turns[-1].append(f'move(field.where(it.name == "{name}"), discard)')
            else:
                made.append((name, *auras[name], 0, 99))
                turns[-1].append(f'create("{name}", {chance.choice(["me", "foe"])}.field)')
            turns[-1] += ["see(pup.power)", "see(pup.toughness)", "see(pup.flying)"]
            expected += stats(turn)
    return turns, {name: f"while: {written(*each)}" for name, each in auras.items()}, expected


@pytest.mark.parametrize(
    "layers",
    [
        None,
        [["set"], ["multiply"], ["boost"], ["swap"]],
        [["set", "boost", "multiply", "swap"]],
        [["swap"], ["set", "boost"], ["multiply"]],
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_modifiers_apply_by_layer_and_then_by_timestamp(table, layers, seed):
    order = layers or [["set"], ["boost"], ["multiply"], ["swap"]]
    turns, cards, expected = made_up_game(random.Random(f"{seed}{layers}"), order)
    assert table(*turns, cards=cards, **({"layers": layers} if layers else {})) == expected


def test_every_amount_is_read_before_any_applies(table):
    lines = ["boost(pup, power=it.toughness, toughness=it.power)", "see(pup.power)", "see(pup.toughness)"]
    assert table(lines) == [5, 5]


def test_set_takes_any_type_of_stat_and_ends_with_a_move(table):
    look = ["see(pup.home == orc)", "see(imp in pup.tribes)", "see(elf in pup.tribes)"]
    lines = ["set(pup, home=orc, tribes=[orc, imp], turns=forever)", *look, "move(pup, discard)", *look]
    assert table(lines) == [1, 1, 0, 0, 0, 0]


def test_a_players_stats_have_layers_and_kept_answers_follow_them(table):
    stats = {"reach": "len(me.field) + 1", "guard": "7"}
    cards = {"Mirror": "while: swap(me, reach, guard)"}
    first = ["multiply(me, reach=3)", "see(me.reach)", 'create("Mirror", me.field)', "see(me.guard)"]
    later = ["see(foe.guard)", "see(foe.reach)", "move(pup, discard)", "see(foe.guard)", "see(me.guard)"]
    assert table(first, later, cards=cards, player_stats=stats) == [6, 9, 3, 7, 2, 7]


def test_modifiers_that_never_end_take_no_more_room_as_they_pile_up(table):
    each = "boost(pup, power=1, flying=1, turns=forever), set(pup, power=3, turns=forever)"
    lines = ["silence(pup)", f"for _ in range(50): {each}", "see(pup.power)", "see(pup.flying)"]
    assert table(lines, limits={"boosts": 4}) == [53, 50]


@pytest.mark.parametrize("call", ["boost(pup, power=2", "set(pup, power=3", 'copy(pup, "Hawk"'])
def test_a_duration_below_one_does_nothing(table, call):
    lines = [f"{call}, turns=turn - 2)", f"{call}, turns=turn - 3, delay=1)", "see(pup.power)"]
    assert table(lines, ["see(pup.power)"]) == [1, 1]


@pytest.mark.parametrize("call", ["boost(game.pup, power=2", "set(game.pup, power=3"])
def test_a_delay_from_the_set_up_ends_as_the_first_turn_begins(table, call):
    look = ["see(pup.power)"]
    assert table(look, look, setup=f"{call}, delay=1)") == [3, 1]


COACH = "while: boost(field.where(it.power <= 2), power=1)"
BANNER = "while: boost(field, power=2)"


@pytest.mark.parametrize(
    ("effects", "power"),
    [
        ([COACH], 2),
        ([COACH, COACH, COACH], 3),
        ([COACH, BANNER], 3),
        ([BANNER, COACH], 3),
        (["while: boost(game.pup, power=it.power)", BANNER], 6),
        (["while: boost(game.pup, power=it.toughness)", "while: boost(game.pup, toughness=it.power)"], 5),
        (["while: boost(best(field, it.power), power=5)"], 6),
        # No circle, so the first sees what the second does.
        (
            [
                "while: boost(game.pup, power=self.power)",
                "while: boost(field.where(it != game.pup), power=7)",
            ],
            8,
        ),
    ],
)
def test_a_standing_modifier_may_read_the_stat_that_it_changes(table, effects, power):
    cards = {f"Aura {n}": effect for n, effect in enumerate(effects)}
    assert table([*(f'create("{name}", me.field)' for name in cards), "see(pup.power)"], cards=cards) == [
        power
    ]


def test_a_circle_through_a_players_stat_leaves_no_wrong_answer_kept(table):
    cards = {"Herd": "while: boost(game.pup, power=me.might)"}
    lines = ['create("Herd", me.field)', "see(pup.power)", "see(me.might)", "see(pup.power)"]
    assert table(lines, cards=cards, player_stats={"might": "sum(me.field, it.power)"}) == [2, 2, 2]


def poked(card="pup"):
    return ["game.answer = 0", f"trigger(poke, {card})", "see(game.answer)"]


def test_a_keyword_brings_its_abilities_and_takes_them_away(table):
    first = [*poked(), "boost(pup, thorns=2)", *poked(), 'create("Briar", me.field)', *poked()]
    second = [*poked(), "set(pup, thorns=0)", *poked(), 'hawk = create("Hawk", me.field)', *poked("hawk")]
    assert table(first, second, cards={"Briar": "while: boost(field, thorns=5)"}) == [0, 2, 7, 5, 0, 108]


def test_granted_abilities_of_every_sort(table):
    keywords = {
        "leader": {"effect": "while: boost(me.field, power=n)"},
        "ward": {"effect": "instead of hit: hit(amount - n)"},
        "handy": {"effect": "use once: set(self, handy=0), hit(n)"},
    }
    lines = ["see(pup.use)", "boost(pup, leader=2, ward=1, handy=9)", "see(pup.use)", "see(pup.power)"]
    lines += ["activate(pup, use)", "resolve()", "see(game.answer)", "see(pup.use)"]
    sections = {
        "keywords": SECTIONS["keywords"] | keywords,
        "verbs": {"hit(amount)": "game.answer += amount"},
    }
    assert table(lines, **sections) == [0, 1, 3, 8, 0]


def test_silence_takes_what_a_card_has_but_not_what_it_gains_later(table):
    look = ["see(hawk.silenced)", "see(hawk.flying)", *poked("hawk")]
    first = ['hawk = create("Hawk", me.field)', "boost(hawk, thorns=1)", "silence(hawk)", *look]
    first += ["boost(hawk, thorns=2)", *poked("hawk")]
    assert table(first, ["hawk = top(foe.field)", *look]) == [1, 0, 0, 2, 0, 1, 103]


def test_a_silenced_card_modifies_nothing_and_of_two_silencers_the_older_wins(table):
    cards = {"Banner": BANNER, "Hush": "while: silence(foe.field)"}
    lines = [
        'create("Banner", me.field)',
        "see(pup.power)",
        'one = create("Hush", foe.field)',
        "see(pup.power)",
    ]
    lines += ['two = create("Hush", me.field)', "see(one.silenced)", "see(two.silenced)"]
    lines += ["silence(one)", "see(two.silenced)", "see(pup.power)"]
    assert table(lines, cards=cards) == [3, 1, 0, 1, 0, 3]


def test_a_copy_takes_what_is_printed_and_keeps_its_own_modifiers(table):
    look = ['see(pup.name == "Hawk")', "see(pup.power)", *poked()]
    first = [
        'hawk = create("Hawk", me.field)',
        "boost(hawk, power=50)",
        "boost(pup, power=10, turns=forever)",
    ]
    first += ["copy(pup, hawk)", 'copy(pup, "Banner", turns=1)', "see(pup.power)"]
    second = [*look, "see(create(pup, me.field).power)", "move(pup, discard)", "see(pup.name.power)"]
    assert table(first, second, cards={"Banner": BANNER}) == [12, 1, 12, 103, 2, 1]


def test_a_transformed_card_stays_so_wherever_it_goes(table):
    lines = [
        'banner = create("Banner", me.field)',
        "see(pup.power)",
        'transform(banner, "Hawk")',
        "see(pup.power)",
    ]
    lines += ['transform(pup, "Banner")', "see(banner.power)", "move(banner, discard)"]
    assert table(lines, ["see(top(foe.discard).power)"], cards={"Banner": BANNER}) == [3, 1, 4, 2]


@pytest.mark.parametrize(
    ("change", "heard"),
    [
        ("pass", 0),
        ('copy(pup, "Bomb")', 5),
        ("boost(pup, legacy=3)", 3),
        ('copy(pup, "Bomb"), silence(pup)', 0),
    ],
)
def test_a_card_that_dies_has_the_abilities_that_it_had_in_play(table, change, heard):
    keywords = SECTIONS["keywords"] | {"legacy": {"effect": "on die: game.answer += n"}}
    lines = [change, "move(pup, discard)", "trigger(die, pup)", "see(game.answer)"]
    assert table(lines, cards={"Bomb": "on die: game.answer += 5"}, keywords=keywords) == [heard]


def test_state_stays_within_bounds_that_move(table, play):
    state = {"hp": {"start": 0, "min": "it.power", "max": "it.toughness"}}
    first = ["boost(pup, toughness=5)", "pup.hp = 99", "see(pup.hp)"]
    second = ["see(pup.hp)", "pup.hp = 0", "boost(pup, power=2)", "check()", "see(pup.hp)"]
    assert table(first, second, card_state=state) == [9, 4, 3]
    game_state = {"answer": {"start": 0, "max": "len(hand)"}}
    assert play("game.answer = 9; move(top(me.hand), me.deck)", game_state=game_state).answer == 3


def test_a_rulesets_own_names_come_before_the_new_functions(table):
    verbs = {"set(n)": "game.answer += n", "silence": "game.answer += 10", "copy(card)": "game.answer += 100"}
    lines = ["set(swap)", "silence()", "copy(pup)", "transform = multiply(2)", "see(game.answer + transform)"]
    state = {"silenced": False}
    assert table(
        lines, verbs=verbs, params={"swap": 1}, define={"multiply(n)": "n * 1000"}, card_state=state
    ) == [2111]


@pytest.mark.parametrize(
    ("line", "sections", "cause"),
    [
        ("swap(pup, power, flying)", {}, "two stats that are numbers"),
        ("swap(pup, power, toughnes)", {}, "did you mean 'toughness'"),
        ("multiply(pup, home=2)", {}, "only be changed with set"),
        ("silence(me)", {}, "only a card can be silenced"),
        ("silence(pup)", {"card_state": {"silenced": False}}, "'silenced' needs another name"),
        ("pass", {"layers": ["set", "boost"]}, "must have each of"),
        ("pass", {"cards": {"Mime": "while: copy(self, game.pup)"}}, "`while` takes only"),
    ],
)
def test_mistakes(table, line, sections, cause):
    with pytest.raises(InputError, match=cause):
        table([line], **sections)


def test_a_game_that_only_adds_keeps_no_order(play):
    program = play("boost(top(me.hand), cost=1)", rules={"aura": "while: boost(hand, power=1)"}).program
    assert not program.at("HAS_MODIFIERS") and program.at("MODIFIERS") == program.at("STAMPS")
