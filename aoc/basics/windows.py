"""What Windows, and for case macOS, does otherwise with files, their names and streams."""

import errno
import os
import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TextIO

IS_WINDOWS = sys.platform == "win32"
HAS_SYMBOLIC_LINKS = not IS_WINDOWS  # There they take a privilege that most users lack.
MAY_IGNORE_CASE = sys.platform in ("win32", "darwin")
JUNCTION = 0xA0000003
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
NOT_IN_A_NAME = r'[<>:"\\|?*\x01-\x1f]|[. ]\Z|\A(?=(?i:CON|PRN|AUX|NUL|COM\d|LPT\d) *(\.|\Z))'


def move_over(source: Path, target: Path) -> None:
    """Windows refuses while the target is open elsewhere, if only in a virus scanner."""
    for pause in RETRY_PAUSES if IS_WINDOWS else ():
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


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


def allowed_name(name: str) -> str:
    return re.sub(NOT_IN_A_NAME, "_", name) if IS_WINDOWS else name


def is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (IS_WINDOWS and error.errno == errno.EINVAL)


def encoding_for(stream: TextIO) -> str:
    """Windows gives a file or a pipe its code page, which has no stars, blocks or most names."""
    return "utf-8" if IS_WINDOWS and not os.environ.get("PYTHONIOENCODING") else stream.encoding


def turn_on_escapes() -> None:
    if IS_WINDOWS and sys.stdout.isatty():
        os.system("")  # Running anything has that effect on the console.
