"""Reading the parts of a scenario file, with errors that name the line."""

from collections.abc import Iterable

from tcgkit.engine.layout import LARGEST
from tcgkit.ruleset import Node
from tcgkit.ruleset.problems import Place, mistake, unknown


class Failed(Exception):
    """The game didn't go as the scenario says."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(f"{place}: {cause}")


def mapping(node: Node, what: str, keys: Iterable[str] | None = None) -> dict[str, Node]:
    if node.value is None:
        return {}
    if not isinstance(node.value, dict):
        raise mistake(f"{what} should be a mapping of names to values", node.place)
    known = None if keys is None else list(keys)
    for key, item in node.value.items():
        if known is not None and key not in known:
            raise mistake(unknown(f"key of {what}", key, known), item.place)
    return dict(node.value)


def items(node: Node) -> list[Node]:
    """A list, or one value as a list of one."""
    return [] if node.value is None else node.value if isinstance(node.value, list) else [node]


def some_keys(node: Node, what: str, keys: Iterable[str] | None = None) -> dict[str, Node]:
    """A mapping in a script, where an empty one would pass without checking anything."""
    if found := mapping(node, what, keys):
        return found
    raise mistake(f"{what} is empty, so it expects nothing", node.place)


def some_items(node: Node, what: str) -> list[Node]:
    if found := items(node):
        return found
    raise mistake(f"this lists no {what}, so it expects nothing", node.place)


def whole(node: Node, least: int = -LARGEST, most: int = LARGEST) -> int:
    if type(node.value) is not int or not least <= node.value <= most:
        bounds = f" from {least} to {most}" if least > -LARGEST else ""
        raise mistake(f"expected a whole number{bounds}", node.place)
    return node.value


def one_of(node: Node, what: str, known: Iterable[str]) -> int:
    names = list(known)
    if node.text not in names:
        raise mistake(unknown(what, node.text, names), node.place)
    return names.index(node.text)
