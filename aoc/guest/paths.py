"""Facts about paths: whose a file is, where it is in a copy, and whether it has changed."""

from __future__ import annotations

import os
import sys
from _blake2 import blake2b  # hashlib would load OpenSSL too, on every start.
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import FileIO

from .system import SYSTEM_FOLDERS, folded

GUEST = os.path.dirname(__file__)
PACKAGE_FOLDERS = ("site-packages", "dist-packages")
STANDARD_FOLDERS = ("lib_pypy", "lib-dynload", "DLLs")
FIRST_PATH = list(sys.path)
INSTALLED = [folder for folder in FIRST_PATH if os.path.basename(folder) in PACKAGE_FOLDERS]
LIBRARIES = tuple(
    folded(os.path.join(folder, ""))
    for folder in (
        os.path.dirname(os.__file__),
        GUEST,
        *INSTALLED,
        *(folder for folder in FIRST_PATH if os.path.basename(folder) in STANDARD_FOLDERS),
    )
)
PROGRAM_FOLDERS = ("/usr/", "/opt/", "/bin/", "/lib/", "/nix/", "/Library/", "/System/")
GONE = "gone"
"""The stamp of a path at which there is no file."""
LARGEST_HASHED = 2**24

workspace = copy = ""
"""The folders of the job in progress, which `this_job.settle_in` sets."""


def absolute(file: object) -> str | None:
    """The absolute path for an argument of `open`, or None if the argument is not a path."""
    if not isinstance(file, (str, bytes, os.PathLike)):
        return None
    try:
        return os.path.abspath(os.fsdecode(file))
    except OSError:  # The working folder has gone.
        return None


def is_inside(path: str, folder: str) -> bool:
    path, folder = folded(path), folded(folder)
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def is_own(path: str) -> bool:
    """Whether a file is the user's own, rather than part of Python, of a library or of aoc."""
    if not path or path.startswith("<"):
        return False
    if not folded(path).startswith(LIBRARIES):
        return True
    # The days that come with aoc are installed among the libraries, and count as the user's.
    return folded(workspace).startswith(LIBRARIES) and is_inside(path, workspace)


def file_of(module: object) -> str:
    file = getattr(module, "__dict__", {}).get("__file__")
    return file if isinstance(file, str) else ""


def is_installed(module: object) -> bool:
    return file_of(module).startswith(tuple(folder + os.sep for folder in INSTALLED))


def may_be_users_data(path: str) -> bool:
    """Whether an absolute path names a file or folder of the user's, or a place for a new one.

    Programs and the system's files do not count. Nor does text that only looks like a path, as
    `/^move/d` does.
    """
    parent = os.path.dirname(path)
    if os.path.dirname(parent) == parent or not os.path.isdir(parent) or not is_own(path):
        return False
    is_program = os.path.isfile(path) and os.access(path, os.X_OK) and os.name != "nt"
    is_the_systems = folded(path).startswith((*SYSTEM_FOLDERS, *PROGRAM_FOLDERS))
    return not (is_program or is_the_systems or path.lower().endswith(".exe"))


def in_copy(path: str, top: str) -> str:
    """Where a copy holds a file: /home/ann/day01.py is at TOP/home/ann/day01.py.

    With the whole path kept, `..` leads where it should, even above the workspace.
    """
    drive, rest = os.path.splitdrive(path)
    if not drive:
        return top + rest
    folder = drive[0].upper() if drive[1:] == ":" else drive.replace(os.sep, "+")
    return top + os.sep + folder + rest


def out_of_copy(path: str, top: str) -> str:
    """The real path that a path in a copy stands for. Any other path is returned as it is."""
    if not (top and is_inside(path, top)):
        return path
    rest = path[len(top) :]
    if not os.path.splitdrive(top)[0]:
        return rest or os.sep
    drive, _, rest = rest[1:].partition(os.sep)
    if not drive:  # On Windows the top folder is above the drives, and stands for nothing.
        return path
    return (f"{drive}:" if len(drive) == 1 else drive.replace("+", os.sep)) + os.sep + rest


def real(path: str) -> str:
    """The real path that a path stands for, in the job in progress."""
    return out_of_copy(path, copy)


@contextmanager
def standard_path() -> Iterator[None]:
    """Hide the user's folders from our own imports: a script's folder may hold a `code.py`."""
    theirs, sys.path[:] = list(sys.path), FIRST_PATH
    try:
        yield
    finally:
        sys.path[:] = theirs


def stamp_of_bytes(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


def stamp_of(path: str) -> str:
    """A short text that changes when a file's content does, or when a folder's names do.

    It is made from the content, because a file's times can miss a quick edit.
    """
    try:
        if os.path.isdir(path):
            return stamp_of_bytes(ascii(sorted({*os.listdir(path)} - {"__pycache__"})).encode())
        if not os.path.isfile(path):  # Opening a named pipe would wait for its writer.
            return GONE
        with FileIO(path) as file:
            status = os.fstat(file.fileno())
            if status.st_size > LARGEST_HASHED:
                return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            return stamp_of_bytes(file.readall())
    except OSError:
        return GONE


def changed(stamps: Mapping[str, str]) -> list[str]:
    """The paths that no longer have the stamps that they are given with."""
    return [path for path, stamp in stamps.items() if stamp_of(path) != stamp]
