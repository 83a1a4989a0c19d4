"""The facts of a failure: its type, its message and the user's own frames."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from . import paths, variables
from .calling import Breach
from .protocol import Breached, Frames, Raised, Variable
from .tokens import hide_tokens

FRAMES_AT_EACH_END = 8
FRAMES_WITH_VARIABLES = 2
MESSAGE_CHARACTERS = 2000


def event_for(error: BaseException) -> Breached | Raised:
    if isinstance(error, Breach):
        return error.event
    with paths.standard_path():
        import traceback

        raised = _raised(error, or_libraries=True)._replace(variables=_variables(error))
        if isinstance(error, SyntaxError):
            lines = traceback.format_exception_only(type(error), error)
            raised = raised._replace(syntax="".join(lines[:-1]))
        if error.__cause__:  # A pool keeps the frames of its workers here.
            raised = raised._replace(cause=_raised(error.__cause__, or_libraries=False))
    if isinstance(error, ModuleNotFoundError) and error.name:
        return raised._replace(missing=(error.name, _modules_present(error.name)))
    return raised


def current_stack() -> Frames:
    """Where each of the solution's threads is now."""
    with paths.standard_path():
        import traceback

        stacks = (list(traceback.walk_stack(top))[::-1] for top in sys._current_frames().values())
        return [frame for stack in stacks for frame in _frames(stack, or_libraries=False)]


def _raised(error: BaseException, or_libraries: bool) -> Raised:
    import traceback

    try:
        message = hide_tokens(str(error))
    except Exception:
        message = "(its message cannot be shown)"
    if len(message) > MESSAGE_CHARACTERS:
        message = message[:MESSAGE_CHARACTERS] + "..."
    frames = _frames(traceback.walk_tb(error.__traceback__), or_libraries)
    return Raised([kind.__name__ for kind in type(error).__mro__], str.__str__(message), frames)


def _variables(error: BaseException) -> tuple[list[Variable], ...]:
    import traceback

    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if paths.is_own(frame.f_code.co_filename)]
    try:
        return tuple(variables.used_at(*place, error) for place in own[-FRAMES_WITH_VARIABLES:])
    except Exception:  # Memory may have run out, and the error itself matters more.
        return ()


def _frames(frames: Iterable[tuple[FrameType, int]], or_libraries: bool) -> Frames:
    """The user's own frames, with the middle of a very long stack left out."""
    codes = ((frame.f_code, line) for frame, line in frames)
    entries = [(paths.real(code.co_filename), line, code.co_name) for code, line in codes]
    files = {file for file, _, _ in entries}
    shown = set(filter(paths.is_own, files))
    if or_libraries and not shown:  # An installed plugin has no frames of the user's.
        shown = {
            file for file in files if not file.startswith(paths.GUEST) and "importlib" not in file
        }
    kept: list[Any] = [entry for entry in entries if entry[0] in shown]
    if (hidden := len(kept) - 2 * FRAMES_AT_EACH_END) > 0:
        kept[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END] = [hidden]
    return [entry if isinstance(entry, int) else _with_source(*entry) for entry in kept]


def _with_source(file: str, line: int, function: str) -> tuple[str, int, str, str]:
    import linecache

    return file, line, function, linecache.getline(file, line or 0)


def _modules_present(missing: str) -> list[str]:
    """The modules that a missing one could be a misspelling of, by their first letter."""
    with paths.standard_path():
        import pkgutil
    names = {module.name for module in pkgutil.iter_modules()}.union(sys.builtin_module_names)
    return sorted(name for name in names if name[0].lower() == missing[0].lower())
