"""JSON objects as rows, under a header of their keys."""

import json
from typing import Any

from tcgkit.ruleset.limits import MAX_CELLS
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sheets.worksheets import Worksheet, too_many_cells
from tcgkit.ruleset.spelling import shorten
from tcgkit.ruleset.texts import Decoded, legible


def read_records(decoded: Decoded, file: str) -> Worksheet:
    """A list of objects, or objects by name. Either may be the value of `cards` or `data`."""

    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise mistake(f"an object has the key '{shorten(key)}' twice", Place(file))
            found[legible(key)] = value
        return found

    try:
        data = json.loads(decoded.text, object_pairs_hook=distinct, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise mistake(f"this is not valid JSON: {error.msg}", Place(file, error.lineno)) from None
    except RecursionError:
        raise mistake("this JSON is nested too deeply", Place(file)) from None
    if isinstance(data, dict):
        data = data.get("cards", data.get("data", data))
    if isinstance(data, dict):
        data = [_named(name, each) for name, each in data.items()]
    if not isinstance(data, list) or not all(isinstance(each, dict) for each in data):
        raise mistake('expected a list of objects, such as [{"name": "Wolf", "cost": 1}]', Place(file))
    keys = list(dict.fromkeys(key for each in data for key in each))
    if len(keys) * len(data) > MAX_CELLS:
        raise too_many_cells(file)
    rows = [[legible(_cell(each.get(key))) for key in keys] for each in data]
    return Worksheet(file=file, rows=[keys, *rows], keyed=True, how=f"{decoded.how()}, JSON")


def _named(name: str, record: Any) -> Any:
    """The key of an object is its name, unless it has one: then the key is an ID."""
    unnamed = isinstance(record, dict) and "name" not in map(str.casefold, record)
    return {"name": name, **record} if unnamed else record


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
