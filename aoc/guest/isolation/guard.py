"""Keeping a run inside its copy of the user's files.

The copy is complete before the run begins, so relative paths and `__file__` need no help. The guard
does two things. It leads `open` from an absolute path in the workspace into the copy, and its audit
hook refuses Python's writes anywhere else. That prevents accidents, and is not a sandbox.
"""

from __future__ import annotations

import errno
import os
import re
import sys
from typing import Any

from .. import imports, paths, this_job
from . import files

DEVICES = ("/dev/", "/proc/", "\\\\.\\")
CACHES = ("~/.cache", "~/.config/matplotlib", "~/.matplotlib", "~/Library/Caches")
CACHE_VARIABLES = ("XDG_CACHE_HOME", "LOCALAPPDATA", "MPLCONFIGDIR")
REFUSAL = (
    "this is not your own run, so aoc lets it change only its copies of the workspace and of "
    "tempfile.gettempdir(). Use a path that is relative, or that is made from __file__"
)
# For each event that changes files, the numbers of the arguments that are those files' paths.
CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.rename", "os.link"), (0, 1)),
    "os.symlink": (1,),
}
WATCHED = frozenset(
    {*CHANGES, "open", "sqlite3.connect", "ctypes.dlopen", "os.system", "subprocess.Popen"}
)

_has_audit_hook = False


def enter() -> None:
    """Guard this process from now on, and have its imports look in the copy."""
    global _has_audit_hook
    files.file_to_open, imports.place_of = file_to_open, place_of
    sys.path[:] = [place_of(folder) if os.path.isabs(folder) else folder for folder in sys.path]
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = None  # It remembers the folder that it found.
    # Any hook makes `copy.deepcopy` two to four times slower, so a timed run has none.
    if not (this_job.order.is_timed or _has_audit_hook):
        _has_audit_hook = True  # A hook cannot be taken away, so it serves later jobs too.
        sys.addaudithook(_audit)


def place_of(path: str) -> str:
    """Where this run finds an absolute path: in the copy, if the path is the workspace's."""
    order = this_job.order
    if not order.copy or _is_temporary(path):
        return path
    if path in (*order.input_paths, *order.withheld):
        return paths.in_copy(path, order.copy)
    if not paths.is_own(os.path.join(path, "")) or _is_in_python(path):
        return path
    repository, revision = order.stands_for
    # Through a link, a path may lead into the workspace without starting like it.
    for resolve in (str, os.path.realpath):
        for folder, source in ((order.root, order.root), (repository, revision)):
            if folder and paths.is_inside(spelled := resolve(path), top := resolve(folder)):
                return paths.in_copy(source + spelled[len(top) :], order.copy)
    return path


def file_to_open(path: str, writes: bool) -> str:
    """The file to open in place of an absolute path."""
    order, path = this_job.order, place_of(path)
    real = paths.real(path)
    # A copy holds only the workspace, but `..` may lead above that.
    if real != path and not paths.is_inside(real, order.copied) and not os.path.lexists(path):
        if not writes:
            return path if real in order.withheld else real
        if os.path.isdir(os.path.dirname(real)):
            os.makedirs(os.path.dirname(path), exist_ok=True)
    if writes:
        _check_write(path)
    return path


def _is_temporary(path: str) -> bool:
    """Whether a path is in one of this command's own folders, such as the copy."""
    order = this_job.order
    folders = (order.copy, order.temporary, order.scratch)
    return any(paths.is_inside(path, folder) for folder in folders)


def _is_in_python(path: str) -> bool:
    """Whether a path is in the running Python's environment, which is not copied."""
    holds_workspace = paths.is_inside(this_job.order.root, sys.prefix)
    return paths.is_inside(path, sys.prefix) and not holds_workspace


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    # Python calls this for every `id()` too, so the usual way through must be short.
    if event in WATCHED and this_job.order.copy and this_job.is_solution_running():
        with this_job.OurOwnWork():
            _check_event(event, arguments)


def _check_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        file, mode, flags = arguments
        # PyPy's flags are not the system's, so its mode is used where there is one.
        if mode.strip("bt") != "r" if mode else flags & (os.O_WRONLY | os.O_RDWR):
            _check_write(file)
    elif event == "sqlite3.connect":
        name, _, options = os.fsdecode(arguments[0]).removeprefix("file:").partition("?")
        if name not in ("", ":memory:") and "mode=ro" not in options:
            _check_write(name)
    elif event == "ctypes.dlopen":
        this_job.has_run_compiled_code = True
    elif event == "os.system":
        _check_command([arguments[0]], None)
    elif event == "subprocess.Popen":
        _, words, folder, _ = arguments
        _check_command([words] if isinstance(words, (str, bytes, os.PathLike)) else words, folder)
    elif event == "os.mkdir" and _is_in_a_cache(paths.absolute(arguments[0]) or ""):
        pass  # Helpers make a folder such as ~/.cache/aoc before they look for the input in it.
    else:
        for number in CHANGES[event]:
            _check_write(arguments[number])
        if event == "os.rename":  # `fileinput` edits a file by renaming it first.
            files.note_opening(os.path.abspath(os.fsdecode(arguments[0])), reads=True, writes=True)


def _check_write(file: object) -> None:
    path = paths.absolute(file)
    if path is None or "\0" in path or path.startswith(DEVICES):
        return
    path = os.path.realpath(path)  # A link may lead out of the copy.
    if _is_temporary(path):
        this_job.has_written = True
    elif not _is_a_librarys_cache(path):
        raise PermissionError(errno.EACCES, REFUSAL, path)


def _is_a_librarys_cache(path: str) -> bool:
    """Whether an installed library is writing where libraries keep things, such as its fonts."""
    if "__pycache__" in path.split(os.sep) and not paths.is_own(path):
        return True
    frame: Any = sys._getframe() if _is_in_a_cache(path) else None
    while frame and not paths.is_own(file := frame.f_code.co_filename):
        is_ours = file.startswith(os.path.dirname(paths.GUEST) + os.sep)
        if file.startswith(tuple(paths.INSTALLED)) and not is_ours:
            return True
        frame = frame.f_back
    return False


def _is_in_a_cache(path: str) -> bool:
    named = filter(None, map(os.environ.get, CACHE_VARIABLES))
    folders = (os.path.realpath(os.path.expanduser(folder)) for folder in (*CACHES, *named))
    return any(paths.is_inside(os.path.realpath(path), folder) for folder in folders)


def _check_command(words: list[Any], folder: Any) -> None:
    """We cannot see what another program writes, so it may not be told of the user's real files."""
    order, line = this_job.order, " ".join(map(os.fsdecode, words))
    this_job.has_written = True
    cause = "this is not your own run, so it may not give another program a real file of yours"
    without_safe_paths = line.replace(place_of(order.root), "").replace(sys.prefix, "")
    if order.root + os.sep in without_safe_paths:
        raise PermissionError(errno.EACCES, cause, order.root)
    here = paths.absolute(folder or ".") or ""
    if place_of(here) != here:
        raise PermissionError(errno.EACCES, cause, here)
    for word in re.findall(r"[^\s'\"<>|;=]+", line):
        expanded = os.path.expanduser(os.path.expandvars(word))
        path = os.path.abspath(os.path.join(here, expanded))
        if not _is_temporary(path) and paths.may_be_users_data(path):
            raise PermissionError(errno.EACCES, cause, path)
        if order.is_trial:
            files.report("name", paths.real(path), path)
