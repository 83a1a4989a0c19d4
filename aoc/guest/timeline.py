"""Which stretches of a script's output cannot be about the case, going by when it opened what."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from . import streams

stretches: list[list[int]] = []
"""Each as two offsets in bytes."""
# Nothing that it prints before it has the input is an answer.
_open_since: int | None = 0
_last_read_at = -1


def opened_sample() -> None:
    """With nothing printed since it took the input, the input's answer is still to come."""
    global _open_since
    if _open_since is None and (now := bytes_printed()) > _last_read_at:
        _open_since = now


def opened_input() -> None:
    global _open_since, _last_read_at
    _last_read_at = bytes_printed()
    if _open_since is not None and _open_since < _last_read_at:
        stretches.append([_open_since, _last_read_at])
    _open_since = None


def bytes_printed() -> int:
    with suppress(
        AttributeError, OSError, ValueError, RuntimeError
    ):  # It is the script's to close.
        sys.stdout.flush()
    with suppress(OSError):
        return os.fstat(streams.STDOUT).st_size
    return 0
