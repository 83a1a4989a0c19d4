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

from . import case_in_hand, input_names, own_code, stamps

SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/", "/usr/lib/", "/run/")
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
        is_file_name = input_names.is_surely_a_file(name) or case_in_hand.setting["fixed"]
        if name in _offered or (is_file_name and _is_input(name)):
            path = case_in_hand.as_file()
    return real(path, *args, **kwargs)


def _opened(path: Any, writing: bool) -> Any:
    setting = case_in_hand.setting
    name = _absolute(path) if setting else None
    if name is None:
        return path
    is_secret = name.startswith(tuple(setting["secret"]))
    if setting["offers"] and not writing and (is_secret or _is_missing_token(name)):
        if "placeholders" in setting:
            from .placeholders import token_file

            return token_file()
        case_in_hand.mark_wanted(token=True)
    if is_secret:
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
    if setting["offers"] and not writing and not setting["fixed"]:
        _note_what_it_reads(name)
    if not writing and _is_users(name) and name not in own_code.loaded and _is_file(name):
        own_code.record(name, stamps.of_path(name))
    return path


def _note_what_it_reads(name: str) -> None:
    """If it never asks for the input by a name that we know, this may be where it expects it."""
    if _is_sample(name):
        if case_in_hand.timeline:
            case_in_hand.timeline.opened_sample()
        case_in_hand.mark_wanted(sample=name)
    elif case_in_hand.was_read or not _is_inside(name) or not _is_users(name):
        return
    elif input_names.may_be_input(_short(name)) and _is_small_file(name):
        if case_in_hand.is_held_by(name):
            case_in_hand.mark_read()
        case_in_hand.mark_wanted(data=name)


def _is_input(name: str, writing: bool = False) -> bool:
    setting = case_in_hand.setting
    if fixed := setting["fixed"]:
        tail = os.path.normpath(fixed).replace(os.pardir + os.sep, "")
        return bool(name == tail or name.endswith(os.sep + tail))
    if not _is_users(name) or name.startswith(setting["scratch"]) or _is_folder(name):
        return False
    short = _short(name)
    if input_names.is_named_like_input(short):
        return _is_inside(name) or not writing
    is_replaced = name in setting.get("in_place_of", ())
    if not writing and (is_replaced or (setting.get("of_samples") and _is_sample(name))):
        return True
    is_missing = not writing and not _is_file(name)
    return is_missing and "." in os.path.basename(name) and input_names.may_be_input(short)


def _is_sample(name: str) -> bool:
    is_named = input_names.is_named_like_sample(_short(name))
    return is_named and _is_users(name) and not _is_folder(name)


def _short(name: str) -> str:
    """The part of the path that its author chose, even if that was on Windows."""
    return (name[len(own_code.root) :] if _is_inside(name) else name).replace("\\", os.sep)


def _is_inside(name: str) -> bool:
    return name.startswith(os.path.join(own_code.root, ""))


def _is_missing_token(name: str) -> bool:
    is_named = input_names.is_named_like_token(os.path.basename(name))
    return is_named and _is_users(name) and not _kind_and_size(name)[0]


def _is_users(name: str) -> bool:
    return own_code.is_own(name) and (_is_inside(name) or not name.startswith(SYSTEM_FOLDERS))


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


def _is_file(name: str) -> bool:
    return _kind_and_size(name)[0] == stat.S_IFREG


def _is_small_file(name: str) -> bool:
    kind, size = _kind_and_size(name)
    return kind == stat.S_IFREG and size <= stamps.LARGEST_READ
