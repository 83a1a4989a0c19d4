"""Finding the `days` package for code that we did not start."""

import os
import sys
import sysconfig
from importlib.machinery import ModuleSpec
from pathlib import Path

from aoc.guest.imports import PinnedPackage

LAUNCHERS = tuple(map(sysconfig.get_path, ("purelib", "scripts", "stdlib")))


def find_days() -> ModuleSpec | None:
    """Above the running script, or else above the working folder."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    starts = [Path(os.path.abspath(script)).parent] if script else []  # noqa: PTH100  (keeps links)
    # A kernel's or pytest's launcher says nothing of where the user is.
    starts = [at for at in starts if not any(map(at.is_relative_to, LAUNCHERS))]
    for start in (*starts, Path.cwd()):
        for root in (start, *start.parents):
            folder = root / "days"
            if folder.is_dir():
                if (folder / "__init__.py").exists():  # Somebody's ordinary package.
                    return None
                if str(root) not in sys.path:  # For helpers beside it.
                    sys.path.append(str(root))
                return PinnedPackage(str(folder)).find_spec("days")
    return None
