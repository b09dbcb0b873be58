"""What the features of any holder are made from: its quantities, code that reads one, and keys."""

import zlib
from collections.abc import Iterator

from tcgkit.compiler import values
from tcgkit.compiler.build import Build
from tcgkit.compiler.catalog import Holder, Quantity
from tcgkit.compiler.runtime.feature_cells import (
    AS_KIND,
    AS_NUMBER,
    AS_SLOT,
    AS_THING,
    AS_ZONE,
)

SORTS = {
    values.NUMBER: AS_NUMBER,
    values.KIND: AS_KIND,
    values.SLOT: AS_SLOT,
    values.ZONE: AS_ZONE,
    values.ZONES: AS_ZONE,
    **dict.fromkeys(values.THINGS, AS_THING),
}


def name_key(*names: str) -> int:
    """Keys come from names, so that what a bot has learned outlasts a change in numbering."""
    return zlib.crc32("/".join(names).encode(errors="surrogatepass")) >> 2


def held_by(build: Build, holder: Holder) -> Iterator[tuple[int, Quantity]]:
    for index, each in enumerate(build.catalog.quantities):
        if each.holder == holder and each.role in ("stat", "keyword", "state") and each.type != values.TEXT:
            yield index, each


def numbers_of(build: Build, holder: Holder, role: str) -> list[tuple[int, Quantity]]:
    return [(i, x) for i, x in held_by(build, holder) if x.type == values.NUMBER and x.role == role]


def read(build: Build, index: int, thing: str) -> str:
    if build.catalog.quantities[index].visible != "all":
        return f"(S[STATE_{index} + {thing}] if S[SEEN_{index} + {thing}] & viewer else 0)"
    is_state = build.catalog.quantities[index].role == "state"
    return f"S[STATE_{index} + {thing}]" if is_state else f"stat_{index}({thing})"


def key_of(quantity: Quantity, value: str) -> str:
    sort = SORTS.get(quantity.type)
    if sort == AS_NUMBER:
        return f"band({value})"
    return f"value_key({sort}, {value}, viewer)" if sort else value
