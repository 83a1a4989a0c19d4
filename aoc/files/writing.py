"""Atomic writes: a reader, or a run after a kill, sees the old file or the whole new one."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aoc.files.reading import decode, read_bytes, sniff
from aoc.values.errors import SetupError

OWNER_ONLY = 0o600


def replace(
    path: Path, content: str | bytes, *, private: bool = False, durable: bool = True
) -> None:
    """A `durable` file reaches the disk before it takes the old one's place."""
    path = path.resolve()  # Write through a symbolic link, not over it.
    with _staged(path, content, private, durable) as staged:
        if path.exists() and not private:
            staged.chmod(path.stat().st_mode)
        staged.replace(path)


def replace_json(
    path: Path, document: object, *, private: bool = False, durable: bool = True
) -> None:
    replace(path, json.dumps(document, indent=2) + "\n", private=private, durable=durable)


def create(path: Path, content: str) -> bool:
    """Write a file unless there is one. Returns whether it was written."""
    if os.path.lexists(path):
        return False
    with _staged(path, content, private=False, durable=True) as staged:
        try:
            os.link(staged, path)  # Unlike a rename, this fails if the file has just appeared.
        except FileExistsError:
            return False
        except OSError:  # Some file systems have no hard links.
            staged.replace(path)
    return True


def edit(path: Path, change: Callable[[str], str]) -> bool:
    """Change a user's text file, keeping its encoding and line ends. Returns whether it changed."""
    data = read_bytes(path) if path.exists() else b""
    before = decode(data, path)
    after = change(before)
    if after == before:
        return False
    bom, codec = sniff(data)
    if "\r\n".encode(codec) in data:
        after = after.replace("\n", "\r\n")
    replace(path, bom + after.encode(codec))
    return True


@contextmanager
def locked(lock_path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Exclude other processes. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    lock_path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _staged(path: Path, content: str | bytes, private: bool, durable: bool) -> Iterator[Path]:
    staged = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    mode = OWNER_ONLY if private else 0o666
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        yield staged
    except OSError as error:
        raise SetupError(
            f"Cannot write {path}: {error.strerror}.", "Check the folder's permissions and space."
        ) from None
    finally:
        with suppress(OSError):
            staged.unlink()
