"""`FILE.py:FUNCTION`, where a flag takes a strategy. Only the command line runs a user's code, never the server."""

import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from engine import Play
from engine.core.fields import InputError
from engine.core.messages import listed, say, sentences
from engine.core.strategies import EQUILIBRIUM

_OUR_NAMES = ("app", "engine", "server")


def read_play(flag: str, typed: Mapping[str, str], default: Play = EQUILIBRIUM) -> Play:
    """The name that was typed, or the function that it points to. Raises InputError."""
    text = typed.get(flag, "").strip()
    # The last colon, as a Windows path has one of its own.
    file, _, name = (f"{text}:" if _is_python(text) else text).rpartition(":")
    if not _is_python(file):
        return text or default
    names = _run_file(flag, Path(file).expanduser())
    function: Play | None = names.get(name)
    if callable(function) or isinstance(function, str):
        return function
    example = f"{file}:cautious"
    problem = (
        say("{file} has no function called {name}.", file=file, name=name)
        if name
        else say("Name a function too, as in {example}.", example=example)
    )
    raise InputError(flag, sentences(problem, _offer(names)))


def printing_aside() -> AbstractContextManager[object]:
    """What a user's code prints goes to standard error, so that it cannot spoil the answer."""
    return redirect_stdout(sys.stderr)


def _is_python(file: str) -> bool:
    return file.lower().endswith(".py")


def _run_file(flag: str, path: Path) -> dict[str, Any]:
    if not os.path.isfile(path):
        raise InputError(flag, say("There is no file {file}.", file=str(path.absolute())))
    try:
        with _importing_from(path.resolve().parent):
            return runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise InputError(flag, _failure(path, error)) from error


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Its files come first, even one that is named like ours. Afterwards they come last."""
    namesakes = [name for name in _OUR_NAMES if name in sys.modules and (folder / f"{name}.py").is_file()]
    ours = {name: sys.modules.pop(name) for name in namesakes}
    before = sys.path
    sys.path = [str(folder), *before]
    try:
        yield
    finally:
        sys.path = list(dict.fromkeys([*before, *sys.path]))
        sys.modules.update(ours)


def _failure(path: Path, error: BaseException) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    cause = f"{type(error).__name__}: {error}"
    if not lines:
        return say("{file} could not be run. {cause}", file=str(path), cause=cause)
    return say("{file} failed at line {line}. {cause}", file=str(path), line=lines[-1], cause=cause)


def _offer(names: Mapping[str, Any]) -> str:
    own = [name for name, value in names.items() if inspect.isfunction(value) and value.__module__ == names["__name__"]]
    return say("It has {functions}.", functions=listed(own)) if own else ""
