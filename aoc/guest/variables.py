"""Describing the variables of the line that failed, in a few characters each.

None of the user's code is called, not even a `__repr__`, because it could fail or hang.
"""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from . import paths, this_job
from .protocol import Variable
from .tokens import hide_tokens

MOST_VARIABLES = 6
MOST_ITEMS = 6
MOST_CHARACTERS = 80
# Far more is searched for tokens than is shown, because half of a token cannot be recognised.
CHARACTERS_SEARCHED = 2000
MOST_BITS = 256
DEEPEST = 2
BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
PLAIN_TYPES = (type(None), bool, float, complex, range)
PLAIN_LIBRARIES = ("re", "decimal", "pathlib")
# This matches a name, perhaps followed by an attribute that is not called, or by an index that is a
# name or a number.
USE = r"(?<![\w.])([^\W\d]\w*)(?:\.(\w+)\b(?!\()|\[(-?\w+)\])?"
MONITORING_TOOL = 4
# Watching stops after this many exceptions, or a solution that raises and catches millions would be
# slowed down.
OWN_RAISES_WATCHED, RAISES_WATCHED = 100, 5000

_as_raised: dict[tuple[int, int], dict[str, Any]] = {}
"""Each frame's variables at the moment of the latest exception.

The keys are the ids of the exception and the frame.
"""


def keep_from_comprehensions() -> None:
    """Start saving local variables whenever an exception is raised.

    Since Python 3.12, a comprehension's variables are gone by the time that we catch the exception.
    """
    monitoring: Any = getattr(sys, "monitoring", None)
    if not monitoring or monitoring.get_tool(MONITORING_TOOL):
        return
    seen = own = 0
    is_own: dict[str, bool] = {}

    def on_raise(code: CodeType, _: int, error: BaseException) -> None:
        nonlocal seen, own
        seen += 1
        if code.co_filename not in is_own:
            is_own[code.co_filename] = paths.is_own(paths.real(code.co_filename))
        if is_own[code.co_filename]:
            if _as_raised and next(iter(_as_raised))[0] != id(error):
                _as_raised.clear()
            own += 1
            frame = sys._getframe(1)
            now = frame.f_locals
            _as_raised[id(error), id(frame)] = {n: now[n] for n in code.co_varnames if n in now}
        if own > OWN_RAISES_WATCHED or seen > RAISES_WATCHED:
            monitoring.set_events(MONITORING_TOOL, 0)
            _as_raised.clear()

    monitoring.use_tool_id(MONITORING_TOOL, "aoc")
    monitoring.register_callback(MONITORING_TOOL, monitoring.events.RAISE, on_raise)
    monitoring.set_events(MONITORING_TOOL, monitoring.events.RAISE)


def used_at(frame: FrameType, line: int, error: BaseException | None = None) -> list[Variable]:
    """The variables that a line uses, and any loop variable or argument with an input line."""
    import linecache

    code = frame.f_code
    scope = {**frame.f_globals, **frame.f_locals, **_as_raised.get((id(error), id(frame)), {})}
    source = linecache.getlines(paths.real(code.co_filename))[:line]
    if not source:
        return []
    used = dict(islice(_uses(source[-1], code, scope), MOST_VARIABLES))
    lines = this_job.case.text.split("\n") if this_job.case else []
    for name in (*_loop_names(source), *code.co_varnames[: code.co_argcount]):
        if _places_in(lines, scope.get(name)):
            used.setdefault(name, scope[name])
    return [
        (name, "<the input>" if _is_all(lines, value) else brief(value), _places_in(lines, value))
        for name, value in used.items()
    ]


def _uses(source: str, code: CodeType, scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    import re

    known = {*code.co_names, *code.co_varnames, *code.co_cellvars, *code.co_freevars}
    source = re.sub(r"""(?<![fF])("[^"]*"|'[^']*')|#.*""", "", source)
    # The target of an assignment is left out, because it still holds the value from the previous
    # time round the loop.
    source = re.sub(r"^[\w\s,]+=(?!=)", "", source)
    for name, attribute, index in re.findall(USE, source):
        value = scope.get(name)
        if name not in known or name not in scope:
            continue
        if callable(value) or issubclass(type(value), ModuleType):
            continue
        if attribute in (fields := _fields(value)):
            yield f"{name}.{attribute}", fields[attribute]
            continue
        yield name, value
        if index in scope:
            yield index, (position := scope[index])
            if (
                type(value) is list
                and type(position) is int
                and -len(value) <= position < len(value)
            ):
                yield f"{name}[{index}]", value[position]


def _loop_names(source: list[str]) -> Iterator[str]:
    """The variables of the `for` loops that enclose the last line of the source."""
    import re

    depth = sys.maxsize
    for text in reversed(source):
        if text.strip() and (indent := len(text) - len(text.lstrip())) < depth:
            depth = indent
            if loop := re.match(r"\s*for (.*?) in\b", text):
                yield from re.findall(r"\w+", loop[1])


def _is_all(lines: list[str], value: object) -> bool:
    """Whether the value is the whole input."""
    return type(value) is str and len(lines) > 1 and value.rstrip("\n") == "\n".join(lines)


def _places_in(lines: list[str], value: object) -> tuple[int, ...]:
    """The numbers of the first two lines of the input that are equal to this value."""
    if type(value) is not str or len(lines) < 2:
        return ()
    text = value.rstrip("\n")
    return tuple(islice((n for n, line in enumerate(lines, 1) if line == text), 2))


def brief(value: Any) -> str:
    """A short repr of any value, with tokens hidden."""
    try:
        text = hide_tokens(_spelled(value, 0))
    except Exception:
        text = f"<{type(value).__name__}>"
    text = text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "..."
    base = next((kind for kind in (*BRACKETS, dict, str) if issubclass(type(value), kind)), None)
    return f"{text} (length {base.__len__(value):,})" if base and "..." in text else text


def _spelled(value: Any, depth: int) -> str:
    kind = type(value)
    library = kind.__module__.partition(".")[0]
    if kind in PLAIN_TYPES or (library in PLAIN_LIBRARIES and _is_standard(library)):
        return repr(value)
    if kind in (str, bytes, bytearray):
        return repr(value[:CHARACTERS_SEARCHED])
    if kind is int:
        bits = value.bit_length()
        return repr(value) if bits <= MOST_BITS else f"<an int of {bits:,} bits>"
    if library == "numpy" and hasattr(value, "shape"):
        return f"<array of {value.dtype}, shape {value.shape}>" if value.shape else str(value)
    return _spelled_by_its_contents(value, depth)


def _spelled_by_its_contents(value: Any, depth: int) -> str:
    kind = type(value)
    if fields := _fields(value):
        named = (f"{name}={_spelled(item, depth + 1)}" for name, item in fields.items())
        return f"{kind.__name__}({_some(named, len(fields), depth)})"
    if issubclass(kind, dict):
        pairs = (
            f"{_spelled(k, depth + 1)}: {_spelled(v, depth + 1)}" for k, v in dict.items(value)
        )
        return f"{{{_some(pairs, dict.__len__(value), depth)}}}"
    for base, (left, right) in ((base, tuple(ends)) for base, ends in BRACKETS.items()):
        if issubclass(kind, base):
            count = base.__len__(value)
            items = _some(
                (_spelled(item, depth + 1) for item in base.__iter__(value)), count, depth
            )
            is_ambiguous = not count and left == "{"
            comma = "," if base is tuple and count == 1 else ""
            return "set()" if is_ambiguous else f"{left}{items}{comma}{right}"
    return f"<{kind.__name__}>"


def _is_standard(library: str) -> bool:
    file = getattr(sys.modules.get(library), "__file__", None) or ""
    return file.startswith(os.path.dirname(os.__file__))


def _some(items: Iterable[str], count: int, depth: int) -> str:
    shown = list(islice(items, MOST_ITEMS if depth < DEEPEST else 0))
    return ", ".join([*shown, "..."] if count > len(shown) else shown)


def _fields(value: Any) -> dict[str, Any]:
    """The named fields of an object or a named tuple, read without calling any property."""
    kind = type(value)
    if issubclass(kind, tuple):
        return dict(zip(getattr(kind, "_fields", ()), tuple.__iter__(value)))
    try:
        own = object.__getattribute__(value, "__dict__")
    except Exception:
        slots = (name for name in vars(kind).get("__slots__", ()) if name in vars(kind))
        try:
            own = {name: object.__getattribute__(value, name) for name in slots}
        except AttributeError:
            return {}
    return {name: item for name, item in own.items() if not str(name).startswith("__")}
