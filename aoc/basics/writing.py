"""Writing files atomically, and the locks that keep two commands from editing one file at once."""

import itertools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

from aoc.basics.errors import SetupError, TryLaterError, cannot_write
from aoc.basics.temporary import LOCK_PREFIX, remove_unless_locked
from aoc.basics.text import one_line
from aoc.basics.text_files import decode, read_bytes

QUIET_SECONDS = 1
PATIENCE_SECONDS = 30.0
POLL_SECONDS = 0.02
IS_WINDOWS = sys.platform == "win32"
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
OWNER_ONLY = 0o600
OLD_SUFFIX = ".old"


def _warn(message: str) -> None:
    """Report a wait when the caller has no `Progress` to tell. By default this goes to stderr."""
    import logging

    logging.getLogger("aoc").warning(one_line(message))


@contextmanager
def locked(
    lock_path: Path,
    awaited: str,
    *,
    patience: float = PATIENCE_SECONDS,
    say: Callable[[str], None] = _warn,
) -> Iterator[None]:
    """Hold a lock file. The system frees the lock if this process is killed.

    `awaited` completes the sentence "Waiting for ...", which is shown if the lock is busy.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(lock_path)

    def is_taken_within(seconds: float) -> bool:
        try:
            lock_path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(seconds, POLL_SECONDS)
        except Timeout:
            return False
        except OSError as error:
            raise cannot_write(lock_path, error) from None
        return True

    if not is_taken_within(min(QUIET_SECONDS, patience)):
        say(f"Waiting for {awaited}.")
        if not is_taken_within(max(0, patience - QUIET_SECONDS)):
            raise TryLaterError(
                f"Gave up after {patience:g} s of waiting for {awaited}.",
                "Look for an aoc command that is stuck or suspended, end it, and try again.",
            )
    try:
        yield
    finally:
        lock.release()


@contextmanager
def editing(path: Path, *, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
    """Lock a file from reading it until replacing it.

    The lock file is in the temporary folder, so nothing is left beside the user's file.
    """
    from hashlib import sha256  # Importing this loads OpenSSL, which is slow.

    real = os.path.realpath(path)
    # The lock's name depends on the user too. Several users may share the temporary folder, and one
    # user cannot open another user's lock.
    names = os.path.expanduser("~") + os.path.normcase(real)  # noqa: PTH111  (never raises)
    lock_path = Path(
        gettempdir(), f"{LOCK_PREFIX}{sha256(os.fsencode(names)).hexdigest()[:16]}.lock"
    )
    with locked(lock_path, f"another command to finish with {real}", patience=patience):
        yield
    remove_unless_locked(lock_path, b"")


def replace(
    path: Path, content: str | bytes, *, private: bool = False, durable: bool = True
) -> None:
    """Write a file atomically, replacing the file that is there.

    Only its owner can read a `private` file. A `durable` file is flushed to the disk before it
    takes the old file's place, so a power cut cannot leave it empty.
    """
    path = Path(os.path.realpath(path))  # Write through a symbolic link, not over it.
    with _staged(path, content, private, durable) as staged:
        if path.exists() and not private:
            _copy_owner_and_mode(path, staged)
        move_over(staged, path)


def replace_json(
    path: Path, document: object, *, private: bool = False, durable: bool = True
) -> None:
    replace(path, json.dumps(document, indent=2) + "\n", private=private, durable=durable)


def create(path: Path, content: str) -> bool:
    """Write a file atomically, unless the path exists. Returns whether the file was written."""
    if os.path.lexists(path):
        return False
    with _staged(path, content, private=False, durable=True) as staged:
        try:
            os.link(staged, path)  # Unlike a rename, this fails if the file has just appeared.
        except FileExistsError:
            return False
        except OSError:  # Some file systems have no hard links.
            with editing(path):
                if os.path.lexists(path):
                    return False
                move_over(staged, path)
    return True


def edit(path: Path, change: Callable[[str], str]) -> bool:
    """Change a user's text file atomically, keeping its encoding and its line ends.

    Other commands wait meanwhile, so `change` should decide from the text that it is given.
    Returns whether the file changed.
    """
    with editing(path):
        data = read_bytes(path) if path.exists() else b""
        decode(data, path)  # This raises a clear error if the file is not text.
        codec = json.detect_encoding(data)
        saved = data.decode(codec)
        # In a file with mixed line ends, `change` sees each carriage return, and none is lost.
        newline = "\r\n" if saved.count("\r\n") == saved.count("\n") > 0 else "\n"
        before = saved.replace(newline, "\n")
        after = change(before)
        if after != before:
            replace(path, after.replace("\n", newline).encode(codec))
    return after != before


def move_over(source: Path, target: Path) -> None:
    """Rename over the target. Windows refuses while the target is open, as in a virus scanner."""
    for pause in RETRY_PAUSES if IS_WINDOWS else ():
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _copy_owner_and_mode(old: Path, new: Path) -> None:
    status = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):  # Only root may give a file away, as in a container.
            os.chown(new, status.st_uid, status.st_gid)
    new.chmod(status.st_mode)


@contextmanager
def _staged(path: Path, content: str | bytes, private: bool, durable: bool) -> Iterator[Path]:
    """A temporary file beside the path that holds the content, ready to take the path's name."""
    staged = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    mode = OWNER_ONLY if private else 0o666
    is_created = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            is_created = True
            stream.write(content.encode() if isinstance(content, str) else content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        yield staged
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if is_created:
            with suppress(OSError):
                staged.unlink()


@contextmanager
def set_aside(path: Path) -> Iterator[Path | None]:
    """Rename a file to `NAME.old` to make way for a new file, and yield the new name.

    If the block fails before it writes the new file, the old file gets its name back.
    """
    if not os.path.lexists(path):
        yield None
        return
    names = (f"{path.name}{OLD_SUFFIX}{n if n > 1 else ''}" for n in itertools.count(1))
    old = next(free for free in map(path.with_name, names) if not os.path.lexists(free))
    try:
        path.rename(old)
    except OSError as error:
        raise SetupError(
            f"Cannot move {path} aside: {error.strerror}.", "Check the folder's permissions."
        ) from None
    try:
        yield old
    except BaseException:
        if not os.path.lexists(path):
            old.rename(path)
        raise


def with_blank_line(text: str) -> str:
    """The text with a blank line at its end, ready for another paragraph.

    Empty text stays empty.
    """
    newlines = len(text) - len(text.rstrip("\n"))
    return text and text + "\n" * (2 - newlines)
