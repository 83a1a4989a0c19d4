"""Standing between a solution and the files that it opens.

This is how a fixed file name leads to the case in hand with no file of the user's touched, how
tokens stay out of reach, and how the data files that an answer depends on are known.
"""

from __future__ import annotations

import builtins
import errno
import io
import os
import stat
import sys
from functools import partial, update_wrapper
from typing import Any, Callable

from . import case_in_hand, own_code, stamps
from .input_names import is_named_like_input, may_be_input

SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/", "/usr/lib/", "/run/")
LARGEST_STAMPED = 2**24
WRITING = os.O_WRONLY | os.O_RDWR

_real_stat = os.stat
_offered: set[str] = set()
_installed = False


def install() -> None:
    """Before any library is loaded, since some keep the functions that they found. Inert until a
    job has begun."""
    global _installed
    if _installed:
        return
    _installed = True
    builtins.open = io.open = _hooked(_open, io.open)
    os.open = _hooked(_os_open, os.open)
    for module, names in ((os, ("stat", "access")), (os.path, ("exists", "isfile"))):
        for name in names:
            setattr(module, name, _hooked(_look, getattr(module, name)))
    accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)  # Until Python 3.10.
    if accessor:
        accessor.stat = os.stat
        accessor.open = io.open if sys.version_info >= (3, 10) else os.open


def _hooked(hook: Callable[..., Any], real: Any) -> Any:
    # Like a built-in, and unlike a function, a partial does not become a method in a class.
    hooked = update_wrapper(_Unbound(hook, real), real)
    for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if real in abilities:
            abilities.add(hooked)
    return hooked


class _Unbound(partial):  # type: ignore[type-arg]
    def __get__(self, *_: object) -> _Unbound:
        return self

    def __reduce__(self) -> str:
        return str(vars(self)["__name__"])


def _open(real: Any, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    return real(_opened(file, "r" not in mode), mode, *args, **kwargs)


def _os_open(real: Any, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("dir_fd") is None:
        path = _opened(path, bool(flags & WRITING))
    return real(path, flags, *args, **kwargs)


def _look(real: Any, path: Any, *args: Any, **kwargs: Any) -> Any:
    """The input must seem to exist, or the solution's own downloader would run."""
    offers = case_in_hand.setting.get("offers") and kwargs.get("dir_fd") is None
    if offers and (name := _absolute(path)) and not _is_folder(name):
        # With no suffix, it may as well be a folder that is about to be made.
        is_file_name = "." in os.path.basename(name) or os.path.basename(name) in ("input", "in")
        if name in _offered or (
            (is_file_name or case_in_hand.setting["fixed"]) and _is_input(name)
        ):
            path = case_in_hand.as_file()
    return real(path, *args, **kwargs)


def _opened(path: Any, writing: bool) -> Any:
    setting = case_in_hand.setting
    name = _absolute(path) if setting else None
    if name is None:
        return path
    if name.startswith(tuple(setting["secret"])):
        raise PermissionError(errno.EACCES, "aoc keeps tokens from solutions", path)
    if name.startswith(setting["scratch"]):
        if name == os.path.join(setting["scratch"], case_in_hand.INPUT_FILE):
            case_in_hand.mark_read()
        return path
    if setting["offers"] and (name in _offered or _is_input(name, writing)):
        _offered.add(name)
        if writing:  # It would store an example over its author's real input.
            return case_in_hand.scratch("written")
        case_in_hand.mark_read()
        return case_in_hand.as_file()
    if not writing and _is_users(name) and name not in own_code.loaded and _is_small_file(name):
        own_code.record(name, stamps.of_path(name))
    return path


def _is_input(name: str, writing: bool = False) -> bool:
    setting = case_in_hand.setting
    if fixed := setting["fixed"]:
        tail = os.path.normpath(fixed).replace(os.pardir + os.sep, "")
        return bool(name == tail or name.endswith(os.sep + tail))
    if not _is_users(name) or name.startswith(setting["scratch"]) or _is_folder(name):
        return False
    inside = name.startswith(os.path.join(own_code.root, ""))
    short = name[len(own_code.root) :] if inside else name
    if is_named_like_input(short):
        return inside or not writing
    is_missing = not writing and not _is_small_file(name)
    return is_missing and "." in os.path.basename(name) and may_be_input(short)


def _is_users(name: str) -> bool:
    inside = name.startswith(os.path.join(own_code.root, ""))
    return own_code.is_own(name) and (inside or not name.startswith(SYSTEM_FOLDERS))


def _absolute(path: Any) -> str | None:
    if not isinstance(path, (str, bytes, os.PathLike)):
        return None
    try:
        return os.path.abspath(os.fsdecode(path))
    except OSError:  # The working folder has gone.
        return None


def _kind_and_size(name: str) -> tuple[int, int]:
    try:
        status = _real_stat(name)
    except (OSError, ValueError):
        return 0, 0
    return stat.S_IFMT(status.st_mode), status.st_size


def _is_folder(name: str) -> bool:
    return _kind_and_size(name)[0] == stat.S_IFDIR


def _is_small_file(name: str) -> bool:
    kind, size = _kind_and_size(name)
    return kind == stat.S_IFREG and size <= LARGEST_STAMPED
