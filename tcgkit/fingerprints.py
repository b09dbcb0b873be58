"""Fingerprints of tcgkit's own code, for the keys of caches and runs. Comments and line ends don't count."""

import functools
import hashlib
import inspect
import re
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

_PACKAGE = Path(__file__).parent
# Python's own tokenizer is ten times slower, and its tokens differ from one version to the next.
_STRING = (
    r""" "{3}(?:[^"\\]++|\\.|"(?!""))*+"{3} | '{3}.*?'{3} | "(?:[^"\\]++|\\.)*+" | '(?:[^'\\]++|\\.)*+' """
)
_CODE_THEN_STRING = re.compile(rf"""([^#"']*+) (?: \#[^\n]*+ | ({_STRING}) | \Z )""", re.VERBOSE | re.DOTALL)
_UNSTABLE = re.compile(r" at 0x|^<module|^frozenset|^\w*Path\(")
_IMPORT = re.compile(r"from (tcgkit[\w.]*) import (\([^)]*\)|.*)")


@functools.cache
def code_fingerprint(*roots: str | Callable[..., Any]) -> str:
    """A hash of some code and of all of tcgkit's that it depends on.

    The name of a module or a package stands for it and all that it imports, and hashes alike on any machine.
    A function stands for much less: the modules of the functions that it calls, and the constants they read.
    """
    modules: set[str] = set()
    for module in _files():
        if any(f"{module}.".startswith(f"{root}.") for root in roots if isinstance(root, str)):
            _follow_imports(module, modules)
    found = {*map(code_of, modules), *_used("", tuple(filter(callable, roots)), {})}
    return hashlib.sha256("\0".join(sorted(found)).encode()).hexdigest()


@functools.cache
def code_of(module: str) -> str:
    """A module's bare code as it was when first asked for, or nothing if it isn't one of tcgkit's."""
    return bare(_files()[module].read_text(encoding="utf-8")) if module in _files() else ""


def bare(source: str) -> str:
    """Python without its comments, docstrings, blank lines and trailing spaces."""
    kept, depth, since = list[str](), 0, ""
    for code, string in _CODE_THEN_STRING.findall(source.replace("\r\n", "\n")):
        since += code
        if string.startswith('"""') and code.rstrip(" ")[-1:] in "\n":
            depth, since = depth + sum(map(since.count, "([{")) - sum(map(since.count, ")]}")), ""
            string = string if depth else ""
        kept += code, string.replace("\n", "\\\n")
    return "\n".join(filter(None, map(str.rstrip, "".join(kept).split("\n"))))


@functools.cache
def _files() -> dict[str, Path]:
    names = {path: path.parts[len(_PACKAGE.parts) - 1 :] for path in _PACKAGE.rglob("*.py")}
    return {".".join(name)[:-3].removesuffix(".__init__"): path for path, name in names.items()}


def _follow_imports(module: str, seen: set[str]) -> None:
    if module not in seen:
        seen.add(module)
        for source, names in _IMPORT.findall(code_of(module)):
            # From a package, a module is taken by itself, and any other name by way of `__init__`.
            for name in re.findall(r"\w+", re.sub(r" as \w+", "", names)):
                _follow_imports(f"{source}.{name}" if f"{source}.{name}" in _files() else source, seen)


def _used(name: str, value: Any, seen: dict[int, object]) -> Iterator[str]:
    """Texts that change if a value does. A mutable one, such as a dict, has none, nor has a path."""
    value = inspect.unwrap(value) if callable(value) else value  # Numba's decorators, too
    if isinstance(value, tuple):
        for place, each in enumerate(value):
            yield from _used(f"{name}[{place}]", each, seen)
    elif isinstance(value, FunctionType | type) and code_of(value.__module__):
        if id(value) not in seen:
            seen[id(value)] = value
            yield code_of(value.__module__)
            for key, each in _references(value):
                yield from _used(f"{value.__module__}.{value.__qualname__} {key}", each, seen)
    elif hasattr(type(value), "tobytes"):
        yield f"{name} {value!r} {value.tobytes()!r}"
    elif isinstance(value, Hashable) and not _UNSTABLE.search(repr(value)):
        yield f"{name} {value!r}"


def _references(owner: FunctionType | type) -> Iterator[tuple[str, object]]:
    if isinstance(owner, type):
        yield from ((key, each) for key, each in vars(owner).items() if callable(each))
        return
    names = _names(owner.__code__)
    yield "closure", (owner.__defaults__, *(cell.cell_contents for cell in owner.__closure__ or ()))
    for name in names & owner.__globals__.keys():
        if not isinstance(value := owner.__globals__[name], ModuleType):
            yield name, value
        elif code_of(value.__name__):
            yield from ((f"{name}.{key}", vars(value)[key]) for key in names & vars(value).keys())


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(x) for x in code.co_consts if isinstance(x, CodeType)))
