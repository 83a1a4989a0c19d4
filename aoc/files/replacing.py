"""Making way for a new file without losing the old one."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aoc.values.errors import SetupError

OLD_SUFFIX = ".old"


@contextmanager
def set_aside(path: Path) -> Iterator[Path | None]:
    """Gives the old file's new name, if there was one. It gets its own back if the block fails."""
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
