"""YAML 1.2 files as trees that remember where each value was written."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from tcgkit.ruleset.limits import MAX_ALIASES, MAX_NESTING, MAX_VALUES, MAX_YAML_BYTES
from tcgkit.ruleset.problems import Log, Place, mistake
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.texts import decode, read_bytes, shown
from tcgkit.ruleset.yaml.nodes import Node

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]{0,30}(?<!_)")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_STRING_TAG = "tag:yaml.org,2002:str"
_QUOTE_IT = "; put text that holds `: ` or starts with a sign in quotes, or on its own lines after `|`"


def read_yaml(path: str | Path, log: Log | None = None) -> Node:
    """The tree of a YAML file. With a `log`, mistakes that leave the rest readable are noted, not raised."""
    path = Path(path)
    decoded = decode(read_bytes(path, MAX_YAML_BYTES), shown(path))
    if log is not None:
        log.reading(path, "", decoded.how())
    return parse_yaml(decoded.text, shown(path), log)


def parse_yaml(text: str, file: str = "<text>", log: Log | None = None) -> Node:
    """The tree of some YAML text."""
    own = Log()
    # Editors leave tabs at the ends of lines, where they mean nothing, and the parser would refuse them.
    # No-break spaces come with text copied from a web page.
    text = "\n".join(line.rstrip(" \t") for line in text.replace("\u00a0", " ").split("\n"))
    try:
        root = _Composer(
            YAML(typ="safe", pure=True).parse(text), file, own if log is None else log
        ).document()
    except MarkedYAMLError as error:
        raise mistake(*_explain(error, text, file)) from None
    except ReaderError as error:
        place = Place(file, text.count("\n", 0, error.position) + 1)
        raise mistake("this line holds a control character", place) from None
    except (YAMLError, AssertionError, OverflowError, UnicodeError) as error:
        raise mistake(f"this is not valid YAML: {shorten(str(error))}", Place(file, 1)) from None
    own.finish()
    return root


def _explain(error: MarkedYAMLError, text: str, file: str) -> tuple[str, Place]:
    mark = error.problem_mark or error.context_mark
    lines = text.split("\n")
    line = min(mark.line if mark else 0, len(lines) - 1)
    problem, context = str(error.problem or ""), str(error.context or "")
    if "'\\t'" in problem or re.match(r" *\t", lines[line]):
        return "YAML does not allow a tab here; use spaces", Place(file, line + 1)
    if lines[line].startswith("```"):
        return "this line is Markdown's mark around code; delete it", Place(file, line + 1)
    cause = f"this is not valid YAML: {problem or context}"
    if (
        error.context_mark
        and re.search("flow|quoted|simple key", context)
        and error.context_mark.line != line
    ):
        return f"{cause}, {context} that starts on this line", Place(file, error.context_mark.line + 1)
    hint = "; check the indentation" if "block" in context or "mapping values" in problem else ""
    return cause + hint + _QUOTE_IT, Place(file, line + 1)


class _Composer:
    """Builds nodes from the parser's events, so that limits apply before anything large is made."""

    def __init__(self, stream: Iterator[Any], file: str, log: Log) -> None:
        self.stream, self.file, self.log = stream, file, log
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # the node, its count of values, its height
        self.values = self.aliases = self.deepest = 0

    def next(self) -> Any:
        try:
            return next(self.stream)
        except ValueError as error:
            raise YAMLError(str(error)) from None

    def document(self) -> Node:
        root = None
        while not isinstance(event := self.next(), events.StreamEndEvent):
            if isinstance(event, events.DocumentStartEvent):
                node = self.node(self.next(), 1)
                if root and node.value is not None:
                    raise mistake("a file holds one YAML document; remove the `---` above", node.place)
                root = root or node
        return root or Node(None, Place(self.file, 1))

    def node(self, event: Any, depth: int) -> Node:
        place = Place(self.file, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            return self.alias(event.anchor, place, depth)
        values, deepest = self.values, self.deepest
        self.deepest = 0
        self.count(1, depth, place)
        if event.tag not in (None, _STRING_TAG):
            self.log.add(place, "YAML tags are not used here; put text that starts with `!` in quotes")
        if isinstance(event, events.ScalarEvent):
            node = self.scalar(event, place)
        elif isinstance(event, events.SequenceStartEvent):
            items = []
            while not isinstance(item := self.next(), events.SequenceEndEvent):
                items.append(self.node(item, depth + 1))
            node = Node(items, place)
        else:
            node = Node(self.mapping(depth), place)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values, self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        return node

    def count(self, values: int, depth: int, place: Place) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MAX_NESTING:
            raise mistake(f"this is nested deeper than the limit of {MAX_NESTING} levels", place)
        if self.values > MAX_VALUES:
            raise mistake(
                f"the file holds more than the limit of {MAX_VALUES:,} values, counting aliases", place
            )

    def alias(self, anchor: str, place: Place, depth: int) -> Node:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise mistake(f"the file uses more than the limit of {MAX_ALIASES:,} aliases", place)
        if anchor not in self.anchors:
            raise mistake(f"no finished `&{shorten(anchor)}` comes before this alias{_QUOTE_IT}", place)
        node, values, height = self.anchors[anchor]
        self.count(values, depth + height, place)
        return node

    def scalar(self, event: Any, place: Place) -> Node:
        # JSON writes a character past U+FFFF as two escapes.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = unicodedata.normalize("NFC", text.replace("\a", ""))
        start = place.below(1) if event.style in ("|", ">") else place
        value: bool | int | float | str | None = text
        if not event.style and event.tag is None:
            if text in _WORDS:
                value = _WORDS[text]
            elif _INTEGER.fullmatch(text):
                value = int(text.replace("_", ""))
            elif _FLOAT.fullmatch(text):
                value = float(text)
        return Node(value, place, text, start)

    def mapping(self, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        while not isinstance(event := self.next(), events.MappingEndEvent):
            key = self.node(event, depth + 1)
            value = self.node(self.next(), depth + 1)
            if not key.is_scalar:
                self.log.add(key.place, "a key must be plain text" + _QUOTE_IT)
            elif key.text == "<<":
                for other in value.value if isinstance(value.value, list) else [value]:
                    if isinstance(other.value, dict):
                        merged = other.value | merged
                    else:
                        self.log.add(key.place, "`<<` takes a mapping or a list of mappings")
            elif key.text in own:
                first = own[key.text].place.line
                self.log.add(key.place, f"duplicate key '{shorten(key.text)}'; it is also on line {first}")
            else:
                own[key.text] = evolve(value, place=key.place, start=value.start if value.text else key.place)
        return merged | own
