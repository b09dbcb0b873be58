"""JSON from a file or a browser as an attrs class, with nothing converted and no key to spare."""

import json
from typing import Any, TypeVar

from cattrs import BaseValidationError, Converter

from tcgkit.ruleset.problems import Place, mistake

Shape = TypeVar("Shape")


def _scalar(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    if isinstance(value, str):
        value.encode()  # JSON can hold lone surrogates, which nothing could print
    return value


_converter = Converter(forbid_extra_keys=True, omit_if_default=True)
for _kind in (bool, int, float, str):
    _converter.register_structure_hook(_kind, _scalar)


def parse_json(text: str | bytes, shape: type[Shape], cause: str, place: Place | None = None) -> Shape:
    """`cause` is the error for a text of any other shape."""
    try:
        return _converter.structure(json.loads(text), shape)
    except (BaseValidationError, ValueError, TypeError, AttributeError, RecursionError):
        raise mistake(cause, place) from None


def json_line(thing: object) -> bytes:
    return json.dumps(_converter.unstructure(thing), ensure_ascii=False).encode() + b"\n"
