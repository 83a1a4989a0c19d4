"""Telling whether what a run loaded is still what is on disk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from io import FileIO

try:  # hashlib would load OpenSSL, which takes longer than a quick solution does.
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b

GONE = "gone"
LARGEST_READ = 2**24


def of_bytes(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


def of_path(path: str) -> str:
    """A file's content, since times miss a quick edit. For a folder, the names in it."""
    try:
        if os.path.isdir(path):
            return of_bytes(ascii(sorted({*os.listdir(path)} - {"__pycache__"})).encode())
        with FileIO(path) as file:
            status = os.fstat(file.fileno())
            if status.st_size > LARGEST_READ:
                return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            return of_bytes(file.readall())
    except OSError:
        return GONE


def changed(stamps: Mapping[str, str]) -> list[str]:
    return [path for path, stamp in stamps.items() if of_path(path) != stamp]
