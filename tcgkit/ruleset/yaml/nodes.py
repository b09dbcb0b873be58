"""Values that remember where they were written, and how to ask one for text, code, a list or a mapping."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from tcgkit.ruleset.model import Code
from tcgkit.ruleset.problems import Place, mistake, unknown
from tcgkit.ruleset.spelling import shorten

_NOWHERE = Place()


@frozen
class Node:
    """A scalar, a list of nodes, or a dict of nodes by their keys' text.

    `place` is the line of the value's key, if it has one. A scalar also has its `text` as written, and
    `start`, the line where that text begins.
    """

    value: "bool | int | float | str | list[Node] | dict[str, Node] | None"
    place: Place = _NOWHERE
    text: str = ""
    start: Place = _NOWHERE

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self.value, list | dict)

    def plain(self) -> Any:
        """The value as ordinary lists, dicts and scalars."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def tree(value: Any, place: Place | None = None) -> Node:
    """Ordinary lists, dicts and scalars as a tree, all at one place. Nodes among them are kept."""
    place = place or Place()
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        return Node({str(key): tree(item, place) for key, item in value.items()}, place)
    if isinstance(value, list | tuple):
        return Node([tree(item, place) for item in value], place)
    text = "" if value is None else unicodedata.normalize("NFC", str(value))
    return Node(value if isinstance(value, bool | int | float | None) else text, place, text, place)


def code(node: Node) -> Code:
    """Any scalar as code."""
    if not node.is_scalar:
        raise mistake(
            f"expected an expression or an effect, not {described(node)}; "
            "put it in quotes, or on its own lines after `|`",
            node.place,
        )
    if node.value is None:
        return Code("none", node.start)
    return Code(str(node.value) if isinstance(node.value, int) else node.text.rstrip(), node.start)


def text(node: Node, what: str = "text") -> str:
    """A scalar as it was written."""
    if not node.is_scalar:
        raise mistake(f"expected {what}, not {described(node)}", node.place)
    return node.text.strip()


def mapping(node: Node, what: str) -> dict[str, Node]:
    """The entries of a mapping. Nothing at all is an empty one."""
    if node.value is None:
        return {}
    if not isinstance(node.value, dict):
        raise mistake(f"{what} takes `key: value` pairs, not {described(node)}", node.place)
    return dict(node.value)


def items(node: Node) -> list[Node]:
    """The items of a list. Nothing at all is an empty one, and anything else a list of one."""
    if isinstance(node.value, list):
        return node.value
    return [] if node.value is None else [node]


def unknown_key(key: str, node: Node, known: list[str], owner: str) -> str:
    """The cause for a key that doesn't belong, which is often the tail of a value cut at a comma."""
    cause = unknown(f"key of {owner}", shorten(key), known)
    if node.value is None and (start := key.partition(":")[0]) in known:
        return f"unknown key '{shorten(key)}'; put a space after `{start}:`"
    if node.value is None and not key.isidentifier():
        return f"unknown key '{shorten(key)}'; inside {{ }} a comma ends a value, so put that value in quotes"
    return cause


def described(node: Node) -> str:
    """A value as a message names it."""
    if node.is_scalar:
        return f"'{shorten(node.text)}'"
    return "a list" if isinstance(node.value, list) else "a mapping"
