"""The rule of timing: a solution's time is all the work that its own code does.

So the stopwatch stands still while a library is imported, wherever the `import` is written, and
while we do our own work, such as compiling the user's source. It runs while the top level of one of
the user's modules does. Nothing here costs any time unless a new module is being imported.
"""

from __future__ import annotations

import sys
from _thread import get_ident
from time import perf_counter
from typing import Any

_paused_by: set[int] = set()
"""The threads that are doing something which does not count."""
_paused_at = _paused_for = 0.0


def set_paused(is_paused: bool) -> bool:
    """Say whether this thread's work is left out from now on. Returns whether it was until now."""
    global _paused_at, _paused_for
    thread = get_ident()
    was_paused = thread in _paused_by
    if is_paused and not was_paused:
        if not _paused_by:
            _paused_at = perf_counter()
        _paused_by.add(thread)
    elif was_paused and not is_paused:
        _paused_by.discard(thread)
        if not _paused_by:
            _paused_for += perf_counter() - _paused_at
    return was_paused


def seconds_paused() -> float:
    return _paused_for + (perf_counter() - _paused_at if _paused_by else 0)


def pause_for_imports() -> None:
    """Wrap the function that Python calls for each module that it has not imported yet."""
    machinery: Any = sys.modules["importlib._bootstrap"]
    find_and_load = machinery._find_and_load
    if find_and_load.__module__ == __name__:
        return

    def find_and_load_untimed(*args: Any, **kwargs: Any) -> Any:
        was_paused = set_paused(True)
        try:
            return find_and_load(*args, **kwargs)
        finally:
            set_paused(was_paused)

    # Tracebacks and warnings leave out the frames of importlib, which they know by the file's name.
    file = find_and_load.__code__.co_filename
    find_and_load_untimed.__code__ = find_and_load_untimed.__code__.replace(co_filename=file)
    machinery._find_and_load = find_and_load_untimed
