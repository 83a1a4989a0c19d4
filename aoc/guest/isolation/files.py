"""Reporting the files that a solution opens, and keeping token files from it.

This wraps `open` instead of using an audit hook. Any audit hook slows `id()`, and so makes
`copy.deepcopy` two to four times slower, whereas a wrapper costs only when a file is opened.
"""

from __future__ import annotations

import builtins
import errno
import io
import os
import sys
from functools import partial, update_wrapper
from typing import Any, Callable

from .. import paths, this_job
from ..protocol import PLACEHOLDER_TOKEN, Touch, Touched
from ..system import SYSTEM_FOLDERS, folded

file_to_open: Callable[[str, bool], str] | None = None
"""The guard's function of this name, once a run in a copy has loaded the guard."""
_wrapped: list[tuple[Any, str, Any]] = []
_reported: set[Touched] = set()


class Wrapper(partial):  # type: ignore[type-arg]
    """Stands in for a built-in function. Like a built-in, it never becomes a class's method."""

    def __get__(self, *_: object) -> Wrapper:
        return self

    def __reduce__(self) -> str:
        return str(vars(self)["__name__"])


def wrap(module: Any, name: str, handler: Callable[..., Any]) -> None:
    """Send a solution's calls of a function to `handler`, which gets the function first."""
    function = getattr(module, name, None)
    if function is None or isinstance(function, Wrapper):
        return
    wrapper = update_wrapper(Wrapper(_call, handler, function), function)
    setattr(module, name, wrapper)
    _wrapped.append((module, name, function))
    if function in os.supports_dir_fd:
        os.supports_dir_fd.add(wrapper)
    # Until Python 3.11, pathlib keeps references of its own to these functions.
    accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)
    if accessor and vars(accessor).get(name) is function:
        setattr(accessor, name, wrapper)


def unwrap_all() -> None:
    """Give a process that is not ours, such as a notebook's, its own functions back."""
    while _wrapped:
        setattr(*_wrapped.pop())


def _call(handler: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if this_job.is_solution_running():
        return handler(function, *args, **kwargs)
    return function(*args, **kwargs)


def watch_opening() -> None:
    _reported.clear()
    wrap(builtins, "open", _open)
    wrap(io, "open", _open)
    wrap(os, "open", _open_descriptor)
    # `linecache` reads through this module, which kept the original `open` if it was loaded first.
    wrap(sys.modules.get("tokenize"), "_builtin_open", _open)


def _open(function: Any, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    if isinstance(mode, str):
        file = _before_opening(file, "r" in mode or "a+" in mode, mode.strip("bt") != "r")
    return function(file, mode, *args, **kwargs)


def _open_descriptor(function: Any, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("dir_fd") is None:
        reads = not flags & (os.O_WRONLY | os.O_TRUNC)
        path = _before_opening(path, reads, bool(flags & (os.O_WRONLY | os.O_RDWR)))
    return function(path, flags, *args, **kwargs)


def _before_opening(file: Any, reads: bool, writes: bool) -> Any:
    """Report a file that is about to be opened, and return the file to open."""
    order, path = this_job.order, paths.absolute(file)
    if file == 0 or path == "/dev/stdin":
        this_job.note_standard_input_read()
    if path is None or "\0" in path:
        return file
    real = paths.real(path)
    is_secret = folded(real).startswith(tuple(map(folded, order.token_files)))
    if is_secret and writes:
        raise PermissionError(errno.EACCES, "aoc keeps tokens from solutions", file)
    if is_secret or (not writes and _is_missing_cookie_file(path, real)):
        this_job.write_text(placeholder := this_job.in_run_folder("token"), PLACEHOLDER_TOKEN)
        return placeholder
    opened = path
    if file_to_open and order.copy:
        with this_job.OurOwnWork():
            opened = file_to_open(path, writes)
    note_opening(path, reads, writes, opened)
    return file if opened == path else opened


def _is_missing_cookie_file(path: str, real: str) -> bool:
    """A clone lacks a file such as `session.cookie`, but a helper may open that first of all."""
    name = os.path.basename(path).lower().removeprefix(".").removesuffix(".txt")
    words = set(name.replace("-", "_").replace(".", "_").split("_")) - {"aoc"}
    is_named_so = bool(words) and words <= {"session", "cookie", "token"}
    return is_named_so and not (os.path.exists(path) or os.path.exists(real))


def note_opening(path: str, reads: bool, writes: bool, opened: str = "") -> None:
    """Report the use of an absolute path. `opened` is the file that stands in for it, if any."""
    real, opened = paths.real(path), opened or path
    is_input = reads and real in this_job.order.input_paths
    if is_input and this_job.order.copy and _refill_if_emptied(opened):
        report("write", real, opened)
    if reads:
        report("read", real, opened)
    if writes:
        report("write", real, opened)
    if is_input or (reads and real == this_job.in_run_folder(this_job.INPUT_FILE)):
        this_job.note_input_taken()


def _refill_if_emptied(file: str) -> bool:
    """Put the case back in a copy's input file that a download has emptied. Says if it did.

    A script may begin with `curl ... > input.txt`. That fails here, since solutions are offline.
    """
    case = this_job.case
    if not (case and case.text and os.path.isfile(file)) or os.path.getsize(file):
        return False
    this_job.write_text(file, case.text, this_job.order.ending)
    return True


def report(how: Touch, path: str, file: Any) -> None:
    """Tell the runner once of a file of the user's. `file` is what the solution will really use."""
    order = this_job.order
    is_the_systems = folded(path).startswith(SYSTEM_FOLDERS)
    if not paths.is_own(path) or (is_the_systems and not paths.is_inside(path, order.root)):
        return
    with this_job.OurOwnWork():
        ours = filter(None, (order.scratch, order.temporary))
        if any(paths.is_inside(path, folder) for folder in ours) or os.path.isdir(file):
            return
        if (touch := Touched(how, path)) not in _reported:
            _reported.add(touch)
            this_job.observe(touch)
