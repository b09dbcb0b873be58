"""Plain data that is worked out when it is first read, from a position as it once stood."""

import threading
from collections.abc import Callable, ItemsView, Iterator, Mapping, MutableMapping, ValuesView
from typing import TYPE_CHECKING, Any, Self

from tcgkit.engine.memory import Memory
from tcgkit.engine.positions import Position

_thread = threading.local()


class Snapshot(Position):
    """A position that can only be read, and stays as it is when the game moves on.

    It keeps just the cells that tell something. Native code needs arrays of the full size, many times as
    large, so each thread lends one set of those to the snapshot that it is reading.
    """

    def __init__(self, position: Position) -> None:
        self.game, self.names = position.game, position.names
        self.cells, self.records = position.cells[: self.game.layout.frames], position.records[:0]
        self.memory = Memory(self.game.layout, self.cells, self.records)

    def _addresses(self) -> tuple[int, int, int]:
        borrower, lent = getattr(_thread, "loan", (None, None))
        if lent is None or borrower is not self:
            if lent is None or lent.game is not self.game:
                lent = Position(self.game)
            lent.cells[: len(self.cells)] = self.cells
            _thread.loan = self, lent
        return lent._addresses()


class LazyFields:
    """The base of a frozen attrs class whose fields can be left for later.

    Comparing, printing, copying and pickling read every field, and a copy has nothing but the fields.
    """

    __slots__ = ("_makers",)

    @classmethod
    def lazily(cls, makers: Mapping[str, Callable[[], object]], **fields: object) -> Self:
        """An instance with these `fields`, and a function for each of the others."""
        made = object.__new__(cls)
        for name, value in (("_makers", makers), *fields.items()):
            object.__setattr__(made, name, value)
        return made

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """Python asks this only for a slot that is still empty, or a name that is no slot."""
            if name == "_makers" or name not in getattr(self, "_makers", ()):
                raise AttributeError(f"'{type(self).__name__}' has no '{name}'", name=name, obj=self)
            object.__setattr__(self, name, value := self._makers[name]())
            return value


class LazyDict(dict[str, Any]):
    """A real dict, as JSON and attrs need, in which a value that is a function stands for its result."""

    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        value = super().__getitem__(key)
        if callable(value):
            self[key] = value = value()
        return value

    def __iter__(self) -> Iterator[str]:
        # With this overridden, `dict()`, `copy`, `**` and `|` go through `__getitem__`.
        return super().__iter__()

    def __eq__(self, other: object) -> bool:
        return dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    if not TYPE_CHECKING:
        get, setdefault, popitem = MutableMapping.get, MutableMapping.setdefault, MutableMapping.popitem

        def items(self) -> ItemsView[str, Any]:
            return dict(self).items()

        def values(self) -> ValuesView[Any]:
            return dict(self).values()

        def pop(self, key: str, *default: Any) -> Any:
            self.get(key)
            return super().pop(key, *default)
