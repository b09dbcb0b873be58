"""Reads a card's effect as keywords and abilities with headings."""

import contextlib
import re
import textwrap

from attrs import Factory, define, evolve

from tcgkit.ruleset import effects, spelling
from tcgkit.ruleset.model import Card, Code, Model
from tcgkit.ruleset.problems import InputError, mistake, unknown

_KEYWORD = re.compile(
    r"(?P<name>[^\W\d][\w -]*?)(?:\s+(?P<after>\d{1,9})|\s*\(\s*(?P<inside>\d{1,9})\s*\))?\.?"
)
_BRACKET_OR_COLON = re.compile(r""""[^"]*"|'[^']*'|[()\[\]{}:\n]""")
_OPENING = re.compile(r"(?:\[(?P<tag>[^\]]*)\]\s*)?(?P<word>\w+)\s*(?P<rest>.*)", re.S)
_SUBJECT = re.compile(r"(?:(?P<any>any)\s+|of\s+)?(?P<name>\w+)\s*(?P<rest>.*)", re.S)
_CLAUSES = re.compile(
    r"(?:\((?P<costs>.*?)\))?\s*(?P<once>once\b)?\s*(?:in\s+(?P<zone>\w+))?\s*(?:if\b(?P<test>.+))?", re.S
)
_STATEMENTS = ("if", "elif", "else", "for", "with")


@define
class Written:
    """One ability as it is written: `[tag] word subject(costs) once in zone if test: body`."""

    text: str
    body: Code
    word: str
    tag: str = ""
    subject: str = ""
    anyone: bool = False
    costs: Code | None = None
    once: bool = False
    zone: str = ""
    test: Code | None = None
    keyword: str = ""  # that stands for it
    number: int = 0  # that keyword's


@define
class CardText:
    keywords: dict[str, int] = Factory(dict)
    abilities: list[Written] = Factory(list)

    @property
    def marks(self) -> dict[str, int]:
        """What each keyword and each heading reads as, on a card with this text."""
        return {**{each.word: 1 for each in self.abilities}, **self.keywords}


def read(ruleset: Model, effect: Code) -> CardText:
    """An effect, with all that its keywords stand for."""
    found, meanings = _read(ruleset, effect), {}
    waiting = list(found.keywords)
    for name in waiting:
        if name not in meanings and (meant := ruleset.keywords[name].effect):
            meanings[name] = _read(ruleset, meant)
            for inner, number in meanings[name].keywords.items():
                found.keywords[inner] = found.keywords.get(inner, 0) + number
                waiting.append(inner)
    for name, text in meanings.items():
        found.abilities += [
            evolve(each, keyword=name, number=found.keywords[name]) for each in text.abilities
        ]
    return found


def meaning(ruleset: Model, name: str) -> list[Written]:
    """The abilities that a keyword itself stands for."""
    effect = ruleset.keywords[name].effect
    return [evolve(each, keyword=name) for each in _read(ruleset, effect).abilities] if effect else []


def marks(ruleset: Model, card: Card) -> dict[str, int]:
    """The numbers of a card's keywords, and 1 for each kind of ability that it has."""
    if effect := card.effect:
        with contextlib.suppress(InputError):  # The compiler reports it, with the effects' other mistakes.
            return read(ruleset, effect).marks
    return {}


def keyword(ruleset: Model, text: str) -> str | None:
    """The keyword that a piece of an effect spells, with or without a number."""
    word = _KEYWORD.fullmatch(text)
    spelt = spelling.word(word["name"]) if word else None
    return next((name for name in ruleset.keywords if spelling.word(name) == spelt), None)


def _read(ruleset: Model, effect: Code) -> CardText:
    found = CardText()
    continues = False
    for piece in effects.split(effect):
        word, (heading, body) = _KEYWORD.fullmatch(piece.text), _halves(piece.text)
        name = keyword(ruleset, piece.text)
        if word and name and not (continues and word["name"] in ruleset.verbs):
            found.keywords[name] = found.keywords.get(name, 0) + int(word["after"] or word["inside"] or 1)
            continues = False
        elif heading and heading.split()[0] not in _STATEMENTS:
            found.abilities.append(_ability(ruleset, piece, heading, body))
            continues = True
        elif continues and (not word or word["inside"] or piece.text in ("pass", "return")):
            last = found.abilities[-1]
            last.text += f"; {piece.text}"
            last.body = Code(f"{last.body.text}\n{piece.text}", last.body.place)
        elif word and not word["inside"]:
            raise mistake(unknown("keyword", word["name"], ruleset.keywords), piece.place)
        else:
            headings = ", ".join(
                f"`{x}:`" for x in (*ruleset.abilities, "on <event>", "while", "instead of <verb>")
            )
            raise mistake(f"`{piece.text}` is no keyword, so it needs a heading: {headings}", piece.place)
    return found


def _halves(text: str) -> tuple[str, str]:
    """What stands before and after the first line's first colon outside brackets."""
    depth = 0
    for match in _BRACKET_OR_COLON.finditer(text):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if not depth and match[0] in ":\n":
            return (text[: match.start()].strip(), text[match.end() :]) if match[0] == ":" else ("", text)
    return "", text


def _ability(ruleset: Model, piece: Code, heading: str, body: str) -> Written:
    place = piece.place
    first, _, others = body.partition("\n")
    text = "\n".join(filter(None, [first.strip(), textwrap.dedent(others)]))
    words = {spelling.word(x): x for x in ("on", "while", "instead", *ruleset.abilities)}
    opening = _OPENING.fullmatch(heading)
    if not opening or spelling.word(opening["word"]) not in words:
        if opening and opening["rest"] and opening["word"].casefold() in ("when", "whenever"):
            raise mistake(f"unknown heading '{opening['word']}'; a trigger starts with `on <event>:`", place)
        raise mistake(unknown("heading", opening["word"] if opening else heading, words.values()), place)
    code = Code(text, place if first.strip() else place.below(1))
    found = Written(
        " ".join(piece.text.split()),
        code,
        words[spelling.word(opening["word"])],
        (opening["tag"] or "").strip(),
    )
    rest = opening["rest"]
    if found.word in ("on", "instead"):
        what, known = ("event", list(ruleset.events)) if found.word == "on" else ("verb", list(ruleset.verbs))
        subject = _SUBJECT.fullmatch(rest)
        if not subject or subject["name"] not in known:
            raise mistake(unknown(what, subject["name"] if subject else rest, known), place)
        found.subject, found.anyone, rest = subject["name"], bool(subject["any"]), subject["rest"]
    if found.word == "while" and rest and not re.match(r"(in|if)\b", rest):
        rest = f"if {rest}"
    clauses = _CLAUSES.fullmatch(rest)
    if not clauses:
        raise mistake(
            f"can't read the heading `{heading}`: after its name come (costs), once, in <zone>, if <test>",
            place,
        )
    if clauses["costs"] and found.word not in ruleset.abilities:
        raise mistake("only an activated ability has costs", place)
    if clauses["zone"] and clauses["zone"] not in ruleset.zones:
        raise mistake(unknown("zone", clauses["zone"], ruleset.zones), place)
    found.once, found.zone = bool(clauses["once"]), clauses["zone"] or ""
    found.costs, found.test = (
        Code(clauses[x].strip(), place) if clauses[x] else None for x in ("costs", "test")
    )
    return found
