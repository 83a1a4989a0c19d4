"""Listing a repository's own source files."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

NOT_SOURCES = frozenset({"__pycache__", "node_modules", "site-packages", "target", "build", "dist"})
# What makes a folder somebody else's: another repository, or an environment.
FOREIGN_MARKS = frozenset({".git", "pyvenv.cfg", "conda-meta"})
DEEPEST = 8


def files_in(root: Path, most_folders: int | None = None) -> Iterator[str]:
    """Paths from the root, with `/`, the shallowest first. Links to folders are not followed."""
    waiting, listed = deque([""]), 0
    while waiting and listed != most_folders:
        folder, listed = waiting.popleft(), listed + 1
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                found = {entry.name: entry for entry in listing}
            if folder and not FOREIGN_MARKS.isdisjoint(found):
                continue
            for name in sorted(found):
                # A name with bytes that are not text could not be written in the settings.
                if name.startswith(".") or name in NOT_SOURCES or not name.isprintable():
                    continue
                if found[name].is_file():
                    yield folder + name
                elif found[name].is_dir(follow_symlinks=False) and folder.count("/") < DEEPEST:
                    waiting.append(f"{folder}{name}/")
        except OSError:
            continue
