"""The facts of a failure: its type, its message and the user's own frames."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from . import own_code
from .wire import Message

FRAMES_AT_EACH_END = 8
MESSAGE_CHARACTERS = 2000
GUEST = os.path.dirname(__file__)


class Breach(Exception):
    """The solution breaks a rule. The command has the words for each."""

    def __init__(self, rule: str, **facts: object) -> None:
        self.facts = {"rule": rule, **facts}


def facts_of(error: BaseException) -> Message:
    if isinstance(error, Breach):
        return {"breach": error.facts}
    with own_code.standard_path():
        import traceback

        facts = _exception(error)
        if isinstance(error, SyntaxError):
            facts["syntax"] = "".join(traceback.format_exception_only(type(error), error)[:-1])
        if error.__cause__:  # A pool keeps the frames of its workers here.
            facts["cause"] = _exception(error.__cause__)
    if isinstance(error, ModuleNotFoundError) and error.name:
        facts["missing"] = {"name": error.name, "present": _modules_present(error.name)}
    facts["families"] = [kind.__name__ for kind in type(error).__mro__]
    return facts


def current_stack() -> list[Any]:
    with own_code.standard_path():
        import traceback

        stacks = (list(traceback.walk_stack(top))[::-1] for top in sys._current_frames().values())
        return [frame for stack in stacks for frame in _frames(stack, or_libraries=False)]


def _exception(error: BaseException) -> Message:
    import traceback

    try:
        message = str(error)
    except Exception:
        message = "(its message cannot be shown)"
    if len(message) > MESSAGE_CHARACTERS:
        message = message[:MESSAGE_CHARACTERS] + "..."
    frames = _frames(traceback.walk_tb(error.__traceback__), or_libraries=True)
    return {"type": type(error).__name__, "message": message, "frames": frames}


def _frames(frames: Iterable[tuple[FrameType, int]], or_libraries: bool) -> list[Any]:
    """Each is a file, line, function and source line. A number stands for that many left out."""
    import linecache

    entries = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    files = {file for file, _, _ in entries}
    shown = set(filter(own_code.is_own, files))
    if or_libraries and not shown:  # An installed plugin has no frames of the user's.
        shown = {file for file in files if not file.startswith(GUEST) and "importlib" not in file}
    kept: list[Any] = [entry for entry in entries if entry[0] in shown]
    if (hidden := len(kept) - 2 * FRAMES_AT_EACH_END) > 0:
        kept[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END] = [hidden]
    return [
        entry if isinstance(entry, int) else [*entry, linecache.getline(entry[0], entry[1] or 0)]
        for entry in kept
    ]


def _modules_present(missing: str) -> list[str]:
    """Those that it could be a misspelling of."""
    with own_code.standard_path():
        import pkgutil
    names = {module.name for module in pkgutil.iter_modules()}.union(sys.builtin_module_names)
    return sorted(name for name in names if name[0].lower() == missing[0].lower())
