"""Writes reference.md from the tables that the reader and the compiler follow."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from tcgkit.compiler.attributes import ATTRIBUTES
from tcgkit.compiler.builtins import FUNCTIONS
from tcgkit.compiler.names import NAMES, YIELDING_NAMES
from tcgkit.compiler.neighbours import RELATIONS
from tcgkit.ruleset import model
from tcgkit.ruleset.yaml import shapes

TARGET = Path(__file__).with_name("reference.md")

GROUPS = {
    "tells": ("Functions that tell", "Allowed in any expression."),
    "asks": ("Functions that ask", "Allowed only in effects."),
    "does": ("Functions that change the game", "Allowed only in effects."),
}

# What each key means. A key of the model that is missing here stops the generator.
MEANINGS: dict[type, dict[str, str]] = {
    model.Model: {
        "format": "The version of the language: `1`.",
        "extends": "In a variant: a bundled name, or a path relative to this file.",
        "name": "What reports and runs call the game. By default, its folder's name.",
        "title": "The game's name for people.",
        "invented": "What was made up rather than taken from a rulebook.",
        "back": "The back of the cards: a colour or a picture ([cards.md](cards.md)).",
        "players": "How many play, from 1 to 6. Without it, two.",
        "teams": "Who wins together. Without it, each player is a side alone.",
        "difficulty": "How often good play should beat the rules, for one side. By default `[0.3, 0.7]`.",
        "params": "Numbers that `--set` can change.",
        "rulings": "Open points of the rulebook.",
        "enums": "Lists of words, by name.",
        "patterns": "Shapes on a grid: rows of `x` and `.` around a centre, split by spaces or lines.",
        "zones": "Where cards can be.",
        "stats": "The types of the printed stats that aren't numbers.",
        "card_types": "The sorts of card.",
        "card_state": "Values that play changes on each card.",
        "player_stats": "Expressions read as `me.<name>`, which can be boosted.",
        "player_state": "Values that play changes on each player.",
        "game_state": "Values read as `game.<name>`.",
        "keywords": "Words on cards.",
        "events": "What `trigger` can announce, each as `name(values)`.",
        "abilities": "Kinds of activated ability.",
        "define": "Named expressions.",
        "verbs": "Named effects.",
        "rules": "Abilities that each player has, written as on a card.",
        "void": "While this holds for an ability's `self` and `tag`, the ability does nothing.",
        "setup": "The steps before the first turn.",
        "turn": "The steps of each turn.",
        "sits_out": "While this holds for `me`, they have no turns and no say.",
        "actions": "What steps and windows can offer.",
        "responses": "The response window.",
        "checks": "Rules that apply by themselves.",
        "endings": "How the game ends.",
        "layers": "The order of `set`, `boost`, `multiply` and `swap`. Those in one list go by timestamp.",
        "choose_order": "Where players pick the order of their own that apply at once.",
        "both_lose": "The result when the endings that hold leave no side the winner.",
        "payoff": "A number for `me` at the end. It may use `winners`, or `winner` if there are no teams.",
        "limits": "Caps and capacities.",
        "cards": "Cards written in YAML.",
        "sheets": "Spreadsheets of cards, other than `cards.csv`.",
        "formats": "What a player may bring.",
        "decks": "Decklists, other than those in `decks/`.",
        "default_decks": "The loadouts played when none are named.",
        "metrics": "Your own figures for reports.",
        "tolerances": "What is [fine](reports.md#findings), or [negligible](experiments.md#metrics).",
        "words": "How play is put to players ([words.md](words.md)).",
        "set": "In a variant: settings, as for `--set`.",
    },
    model.Param: {"default": "Its value.", "range": "The least and the most that it may be set to."},
    model.Players: {
        "default": "The count, unless the setting `players` gives another.",
        "range": "The least and the most. By default, only that count.",
    },
    model.Teams: {
        "count": "So many teams, dealt round the table. With `1`, all play together against the rules.",
        "seats": "Or the seats of each team, from 1. A bare list stands for this.",
    },
    model.Ruling: {"options": "The readings.", "default": "The reading in force. By default, the first."},
    model.Zone: {
        "drawn": "How [the table](table.md#how-a-game-is-drawn) lays it out.",
        "visible": "Who sees its cards.",
        "shared": "One zone for all the players.",
        "grid": "Rows and columns, each a number or a parameter. A slot holds one card.",
        "holds": "What is true of any hidden card here.",
        "quiet": "It is not worth showing, so boards leave it out.",
        "start": "Its cards at the start: decklist lines, `all`, or `{each: test, count: n}` on `it`.",
    },
    model.Stat: {
        "type": "`number`, `flag`, `text`, `pattern` or an enum.",
        "many": "Any number of values.",
        "quiet": "It is left off the board and printed cards.",
    },
    model.CardType: {
        "stats": "Stats that each such card must have.",
        "optional": "Stats that it may have.",
        "active_in": "The zones in which its abilities work.",
        "colour": "The colour of its cards' frames.",
        "back": "The back of its printed cards, if it isn't the game's.",
    },
    model.Variable: {
        "type": "Its type. By default, that of `start`.",
        "start": "Its first value. By default 0, false or `none`.",
        "min": "It never goes below this. `it` is its holder.",
        "max": "It never goes above this.",
        "reset": "With `turn`, it goes back to its start when a turn ends.",
        "quiet": "It is left off the board, and its changes out of transcripts.",
        "sideways": "While it is set on a card and isn't quiet, the table draws the card turned.",
        "visible": "Who sees a player's or the game's value. A secret number needs `min` and `max`.",
        "keep": "A card's value survives a change of zone.",
    },
    model.Keyword: {"effect": "The abilities that it stands for. `n` is its number."},
    model.AbilityKind: {
        "active_in": "The zones from which it can be used.",
        "when": "A test for every ability of the kind.",
        "cost": "Verbs paid along with the ability's own costs.",
        "once": "Once a turn, or once in a card's stay in a zone.",
        "before": "Runs when the ability is entered.",
        "after": "Runs when it has resolved or been cancelled.",
    },
    model.Routine: {"do": "The expression or the effect.", "can": "When a verb can be paid as a cost."},
    model.Step: {
        "step": "Its name.",
        "by": "Who is `me` in this step, if not the active player. With `none` it is skipped.",
        "when": "The step is skipped unless this holds.",
        "do": "An effect.",
        "each": "An effect, run once as each player, round the table.",
        "together": "An effect whose choices all the players make in secret.",
        "offer": "Actions and kinds of ability, offered until a pass.",
        "at_most": "The most actions in the step.",
        "until": "The offers end once this holds.",
        "must": "No passing while there is something to do.",
        "alternate": "The players take one action each in turn, until all pass in a row.",
        "responses": "The window's actions are offered too, and the others have a say before the end.",
    },
    model.Action: {
        "when": "It is offered only while this holds.",
        "choose": "Names, each with the sequence to pick it from, in order.",
        "do": "Its effect.",
        "plays": "Whether reports count its first card as played, rather than spent.",
    },
    model.Responses: {
        "offer": "Actions and kinds of ability that may respond.",
        "first": "Who may respond first: the active player, or the next after whoever acted last.",
        "resolve": "How much of the stack resolves when all pass.",
        "when": "While this is false, effects resolve as soon as they are entered.",
    },
    model.Check: {"each": "A sequence; `it` is each item.", "when": "The test.", "do": "The effect."},
    model.Ending: {
        "lose": "A player for whom this holds is out. The game ends once only one side is left.",
        "win": "The side of a player for whom this holds wins.",
        "when": "The game ends, as a draw unless there is a `score`.",
        "score": "With `when`, it ranks the sides, and with `win` the others. Teammates must get the same.",
        "goal": "The `score` that wins when there is only one side.",
        "play_on": "With `win`: the player leaves with the best place that is left, and the rest play on.",
    },
    model.Limits: {
        "turns": "A longer game is capped.",
        "steps": "So is one with more decisions and resolved effects than this.",
        "tokens": "Room for cards made by `create`.",
        "stack": "Room for waiting effects.",
        "boosts": "Room for boosts in force.",
        "options": "Room for the options of one choice, if the compiler's own estimate is too low.",
        "lists": "Likewise for the values in named lists, loops and subsets.",
        "abilities": "Likewise for the abilities that are live at once.",
    },
    model.Card: {
        "type": "Its card type, if there are several.",
        "stats": "Not a key itself: write each stat as a key of the card.",
        "effect": "Its keywords and abilities.",
        "text": "Prose for people.",
        "notes": "Anything else, but for the keys of [its look](cards.md).",
    },
    shapes.Sheet: {
        "file": "Its path.",
        "tab": "The tab of a workbook.",
        "encoding": "The code page of a text file.",
        "columns": "For a stat or a fixed column, its header in the sheet.",
        "type": "The card type of rows that give none.",
        "skip": "The names in rows that are no cards.",
        "unfinished": "What a row with a missing or unreadable value is.",
    },
    model.Format: {
        "sections": "For a built deck: its parts, by the zone that they start in.",
        "limits": "Limits on copies.",
        "packs": "For a deck opened at random.",
        "pick": "For one card in each of some zones: a test of `it` for each.",
    },
    model.DeckSection: {"size": "A number of cards, or the least and the most.", "allow": "A test of `it`."},
    model.CopyLimit: {
        "at_most": "The most copies.",
        "per": "`name`, `type` or stats by which cards are grouped.",
        "of": "Only cards that pass this test count.",
        "when": "The limit applies only if this holds.",
    },
    model.Packs: {
        "zone": "Where the cards start.",
        "count": "The number of packs.",
        "by": "The stat that the odds are for.",
        "slots": "What a pack holds.",
        "allow": "Only cards that pass this test are in packs.",
    },
    model.PackSlot: {"cards": "How many.", "odds": "A weight for each value of the stat."},
    model.Deck: {"format": "The format that it must fit.", "cards": "Decklist lines, or use `file`."},
    model.Words: {
        "actions": "By action or kind of ability: what the player does.",
        "choices": "By a choice's name: what is said of its pick.",
        "moves": "By `hand to pile`, `to pile` or `from hand`: what is said of a card that goes so.",
        "values": "By a value's name, or by `name = value`: what is said when it changes.",
        "labels": "By action or kind of ability, or by `pass in STEP`: the option as it is offered.",
        "questions": "By step or choice, or `response`: what is asked.",
    },
    model.Metric: {"value": "An expression, for `me`."},
}
FOE = {"foe": ("player", "", "Their `foe`.")}
FILE_KEYS: dict[str, Any] = dict.fromkeys(shapes.FILE_KEYS) | {"sheets": shapes.Sheet}


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def part_of(hint: Any) -> type | None:
    """The documented class inside a key's type, if there is one."""
    return hint if hint in MEANINGS else next(filter(None, map(part_of, get_args(hint))), None)


def key_rows(cls: type) -> Iterator[list[str]]:
    hints = shapes.keys(cls) | (FILE_KEYS if cls is model.Model else {})
    if missing := set(hints) ^ {"about", *MEANINGS[cls]}:
        raise KeyError(f"MEANINGS and {cls.__name__} differ in {sorted(missing)}")
    for key, meaning in MEANINGS[cls].items():
        if part := part_of(hints[key]):
            meaning += f" See [{part.__name__}](#{part.__name__.lower()})."
        if words := shapes.choices(shapes.without_none(hints[key])):
            meaning += " One of " + ", ".join(f"`{word}`" for word in words) + "."
        default = shapes.default(cls, key) if key in shapes.keys(cls) else None
        shown = (
            f"`{json.dumps(default).strip(chr(34))}`"
            if isinstance(default, int | str) and default != ""
            else ""
        )
        yield [f"`{key}`", "required" if key in shapes.required(cls) else shown, meaning]


def sections() -> Iterator[str]:
    yield "# Language reference"
    yield (
        "Every function, name, attribute and key. [language.md](language.md) explains how they fit.\n"
        "`python docs/make_reference.py` writes this page from the compiler's own tables."
    )
    for group, (title, note) in GROUPS.items():
        yield f"## {title}\n\n{note}"
        found = sorted((each.written, each.about) for each in FUNCTIONS.values() if each.group == group)
        yield table(["function", "meaning"], [[f"`{written}`", about] for written, about in found])
    yield "## Names\n\nParameters, rulings, zones, enums and their values, and definitions are names too."
    yield table(
        ["name", "meaning"], [[f"`{name}`", about] for name, about in (NAMES | YIELDING_NAMES).items()]
    )
    yield (
        "## Attributes\n\n"
        "A card also has its stats, keywords and state, and a player their zones, stats and state.\n"
        "A grid has `.slots`, and any sequence has `.where(test)`. Several players have zones too, as in\n"
        "`opponents.hand`."
    )
    yield table(
        ["attribute", "type", "meaning"],
        [
            [f"`{holder}.{name}`", result, about]
            for holder, attributes in (ATTRIBUTES | {"player": FOE | RELATIONS}).items()
            for name, (result, _, about) in attributes.items()
        ],
    )
    yield "## Keys\n\nEvery part also takes `about`: a sentence for people, which `tcgkit rules` shows."
    for cls in MEANINGS:
        yield f"### {'Ruleset' if cls is model.Model else cls.__name__}"
        if short := shapes.SCALAR_KEY.get(cls):
            yield f"A bare value is its `{short}`."
        yield table(["key", "default", "meaning"], key_rows(cls))


def reference() -> str:
    return "\n\n".join(sections()) + "\n"


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
