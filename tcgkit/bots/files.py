"""Bots that are named as `file.py:function`."""

import functools
import hashlib
import inspect
import os
import re
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import frozen

from tcgkit.engine import Option, View
from tcgkit.outputs import user_path
from tcgkit.ruleset.problems import InputError, Place, mistake, unknown

# The path is all that comes before the last colon, so that it may start with a drive.
_SPEC = re.compile(r"(?P<path>.+\.py)\s*(?::\s*(?P<function>[^:/\\]*))?", re.IGNORECASE)


@frozen
class FileBot:
    """A function from a file. What it raises is told as a mistake at its line."""

    name: str
    path: str
    function: Callable[..., Any]
    checksum: str

    def __call__(self, view: View, options: list[Option]) -> Any:
        try:
            return self.function(view, options)
        except (Exception, SystemExit) as error:
            raise _failure(f"the bot '{self.name}' raised", error, self.path) from error


def names_a_file(spec: object) -> bool:
    """Whether making this bot would run a file. A name that was stored, or sent by others, must not."""
    return isinstance(spec, str) and bool(_SPEC.fullmatch(spec.strip()))


def file_bot(spec: str) -> FileBot:
    """The function that a spec names. Its file is run once, and again when it has changed."""
    found = _SPEC.fullmatch(spec := spec.strip())
    assert found
    path, name = os.fspath(user_path(found["path"])), found["function"]
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise mistake(f"can't read this bot: {error.strerror}", Place(path)) from None
    module = _run(path, Path(path).resolve(), source)
    own = [x for x, y in vars(module).items() if inspect.isfunction(y) and y.__module__ == module.__name__]
    if not name:
        example = f"{found['path']}:{own[-1] if own else 'choose'}"
        raise mistake(f"say which function is the bot, as in {example}", Place(path))
    if not hasattr(module, name):
        raise mistake(unknown("function", name, own), Place(path))
    function = getattr(module, name)
    try:
        inspect.signature(function).bind("view", "options")
    except (TypeError, ValueError):
        line = function.__code__.co_firstlineno if name in own else 0
        raise mistake(f"'{name}' must be a function of (view, options)", Place(path, line)) from None
    return FileBot(spec, path, function, hashlib.sha256(source).hexdigest())


@functools.cache
def _run(path: str, whole_path: Path, source: bytes) -> types.ModuleType:
    """Run a file as a module of its own, which may import those beside it."""
    module = types.ModuleType(f"tcgkit_bot_{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = str(whole_path), module
    if str(whole_path.parent) not in sys.path:
        sys.path.append(str(whole_path.parent))
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _failure("running this file raised", error, path) from error
    return module


def _failure(what: str, error: BaseException, path: str) -> InputError:
    """The error, at the last line of the bot's own file that it passed through."""
    lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == path]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, text = [error.lineno], error.msg
    line = lines[-1] if lines else 0
    return mistake(f"{what} {type(error).__name__}{text and f': {text}'}", Place(path, line or 0))
