"""Making imports find what the solution's author would have found."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

from . import own_code

PROJECT_FILES = ("setup.py", "setup.cfg", "pyproject.toml")


class PinnedPackage:
    """Left to `sys.path`, an editable install's `days` would merge with the workspace's."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != os.path.basename(self.folder):
            return None
        package = ModuleSpec(name, None, is_package=True)
        package.submodule_search_locations = [self.folder]
        return package


class _LocalProjects:
    """The last resort: a package in the repository that its author had installed."""

    def __init__(self, root: str) -> None:
        self.root = root

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if path is not None or not _asked_by_own_code():
            return None
        usual = PathFinder.find_spec(name)
        if usual and usual.origin:  # With none, it is only a folder: perhaps the project's own.
            return None
        folders = [self.root, *(entry.path for entry in os.scandir(self.root) if entry.is_dir())]
        projects = [
            source
            for folder in folders
            if any(os.path.isfile(os.path.join(folder, file)) for file in PROJECT_FILES)
            for source in (folder, os.path.join(folder, "src"))
        ]
        spec = PathFinder.find_spec(name, projects)
        return spec if spec and spec.origin else None


def pin_days(root: str) -> None:
    sys.meta_path.insert(0, PinnedPackage(os.path.join(root, "days")))


def arrange(root: str, first: list[str], later: list[str]) -> None:
    """`first` is a script's own folder. `later` go between the standard library and the rest."""
    own_code.read_from_source(root)
    if not os.path.isfile(os.path.join(root, "days.py")):
        pin_days(root)
    installed = (at for at, folder in enumerate(sys.path) if folder in own_code.INSTALLED)
    at = next(installed, len(sys.path))
    sys.path[at:at] = later
    sys.path[:0] = first
    is_early = first and PathFinder in sys.meta_path
    place = sys.meta_path.index(PathFinder) if is_early else len(sys.meta_path)
    sys.meta_path.insert(place, _LocalProjects(root))


def forget(names: set[str], folders: list[str]) -> None:
    """Drop those of the preloaded packages that the user has a module of their own for."""
    shadowed = {
        name
        for folder in (folders if names else ())
        for name in names.intersection(os.path.splitext(file)[0] for file in os.listdir(folder))
    }
    for name in [name for name in sys.modules if name.partition(".")[0] in shadowed]:
        del sys.modules[name]


def _asked_by_own_code() -> bool:
    """Libraries try optional imports all the time."""
    frame = sys._getframe(2)
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return own_code.is_own(frame.f_code.co_filename)
