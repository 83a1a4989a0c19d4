"""What Windows, and for case macOS, does otherwise with files, their names and streams."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
HAS_SYMBOLIC_LINKS = not IS_WINDOWS  # There they take a privilege that most users lack.
MAY_IGNORE_CASE = sys.platform in ("win32", "darwin")
JUNCTION = 0xA0000003


def join_folder(folder: str, link: str) -> None:
    """A link to a folder that needs no privilege: on Windows, a junction."""
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(folder, link)
    else:
        Path(link).symlink_to(folder)


def is_plain_folder(path: str) -> bool:
    """Not a link to one, nor a junction, which Python takes for a folder."""
    try:
        status = os.lstat(path)
    except OSError:
        return False
    return stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != JUNCTION


def remove(path: str) -> None:
    """A file, a link, or a folder with all that is in it. Windows keeps what is read-only."""
    is_folder = is_plain_folder(path)
    for name in os.listdir(path) if is_folder else ():  # noqa: PTH208
        with suppress(OSError):
            remove(f"{path}{os.sep}{name}")
    delete = os.rmdir if is_folder else os.remove
    try:
        delete(path)
    except PermissionError:
        if not IS_WINDOWS:
            raise
        Path(path).chmod(stat.S_IWRITE)
        delete(path)


def as_on_disk(path: str, top: str) -> str:
    """Where `Input.txt` opens `input.txt`, the two must not be taken for different files."""
    if not (MAY_IGNORE_CASE and path.lower().startswith(top.lower() + os.sep)):
        return path
    found = Path(top)
    for step in Path(path[len(top) + 1 :]).parts:
        with suppress(OSError, ValueError):
            if (found / step).exists() and step not in (names := os.listdir(found)):  # noqa: PTH208
                step = next((name for name in names if name.lower() == step.lower()), step)
        found /= step
    return str(found)
