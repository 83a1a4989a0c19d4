"""A command's temporary folders, and clearing those that a killed command has left.

All of a command's folders are inside one. That folder holds a file which the command keeps locked,
and the system frees a lock however its process ends.
"""

import _thread
import atexit
import os
import re
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

OWNER_FILE = "aoc-workbench.owner"
OWNER_TEXT = b"This folder is aoc-workbench's, and is in use while this file is locked.\n"
LOCK_PREFIX = "aoc-workbench-"
OUR_FOLDER = r"aoc-[a-z]{6}"
OUR_LOCK = rf"{LOCK_PREFIX}[0-9a-f]{{16}}\.lock"
# No name has a digit, because scripts take their year and day from the digits in `__file__`.
AS_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")

_making = _thread.allocate_lock()
_numbers = count()
_command_folder: Path | None = None


def new_folder() -> Path:
    """A new, empty folder, which is removed when the command ends.

    Its path is short, because a socket's path stops at 104 characters on macOS.
    """
    global _command_folder
    with _making:
        if not (_command_folder and _command_folder.is_dir()):  # Some systems clear out old files.
            _command_folder = _new_command_folder()
        folder = _command_folder / f"{next(_numbers):x}".translate(AS_LETTERS)
    folder.mkdir()
    return folder


def clear_leftovers(parent: Path) -> None:
    """Remove each folder and lock file of ours that no running command is using."""
    with suppress(OSError):
        names = os.listdir(parent)  # noqa: PTH208  (Paths are slow, and there may be many.)
        for name in (name for name in names if name.startswith("aoc-")):
            if name.endswith(".lock") and re.fullmatch(OUR_LOCK, name):
                remove_unless_locked(parent / name, b"")
            elif re.fullmatch(OUR_FOLDER, name) and not (parent / name).is_symlink():
                is_abandoned = remove_unless_locked(parent / name / OWNER_FILE, OWNER_TEXT)
                if is_abandoned:
                    shutil.rmtree(parent / name, ignore_errors=True)


def remove_unless_locked(path: Path, content: bytes) -> bool:
    """Remove a lock file if it is this user's, has this content and is free. Says if it did."""
    with suppress(OSError):
        status = path.lstat()
        if not stat.S_ISREG(status.st_mode) or path.read_bytes() != content:
            return False
        if sys.platform == "win32":
            path.unlink()  # Windows refuses this while any process has the file open.
            return True
        if status.st_uid != os.getuid():
            return False
        with path.open("rb") as file:
            _lock(file.fileno())
            if not os.path.samestat(os.fstat(file.fileno()), path.lstat()):
                return False  # Another command has removed it, and a third has made it anew.
            path.unlink()
        return True
    return False


def _new_command_folder() -> Path:
    parent = Path(tempfile.gettempdir()).resolve()
    while True:
        folder = parent / f"aoc-{os.urandom(3).hex().translate(AS_LETTERS)}"
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            break
    owner = os.open(folder / OWNER_FILE, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0))
    # The text comes after the lock, so a folder that could not be locked is never taken for free.
    with suppress(OSError):
        _lock(owner)
        os.write(owner, OWNER_TEXT)
    atexit.register(_tidy_up, folder, owner, os.getpid())
    return folder


def _lock(descriptor: int) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _tidy_up(folder: Path, owner: int, pid: int) -> None:
    if os.getpid() == pid:  # A notebook may fork, and its children run its exit handlers too.
        os.close(owner)
        shutil.rmtree(folder, ignore_errors=True)
        clear_leftovers(folder.parent)
