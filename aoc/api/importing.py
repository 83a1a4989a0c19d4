"""Finding the `days` package for a script or a notebook that aoc did not start."""

import os
import sys
import sysconfig
from importlib.machinery import ModuleSpec
from pathlib import Path

from aoc.guest.imports import PinnedPackage
from aoc.workspace.registry import DAYS
from aoc.workspace.settings import find_root

LAUNCHERS = tuple(map(sysconfig.get_path, ("purelib", "scripts", "stdlib")))


def find_days() -> ModuleSpec | None:
    """Find `days` in the workspace of the running script, or else in that of the working folder."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    starts = [Path(os.path.abspath(script)).parent] if script else []  # noqa: PTH100  (keeps links)
    # The launcher of a notebook's kernel or of pytest says nothing about where the user is.
    starts = [start for start in starts if not any(map(start.is_relative_to, LAUNCHERS))]
    for root in filter(None, map(find_root, (*starts, Path.cwd()))):
        folder = root / DAYS
        if (folder / "__init__.py").exists():  # Python can import an ordinary package without us.
            return None
        if folder.is_dir():
            if str(root) not in sys.path:  # The days may import helpers from the top folder.
                sys.path.append(str(root))
            return PinnedPackage(str(folder)).find_spec(DAYS)
    return None
