"""Making imports find what the solution's author would have found.

The user's modules are always read from source. Cached bytecode would hide an edit of the same
length made within a second, which is how a typo gets fixed.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from io import FileIO
from types import CodeType, ModuleType
from typing import Any, Callable

from . import paths, stopwatch, this_job
from .protocol import Imported, Order

PROJECT_FILES = ("setup.py", "setup.cfg", "pyproject.toml")

already_compiled: dict[str, tuple[bytes, CodeType, str]] = {}
"""For each real path: its source, its code and its stamp."""
reported: set[str] = set()
"""The user's files that this job has imported, or has looked for in vain."""
preloaded: dict[str, bool] = {}
"""The packages that the server has imported ahead of its jobs.

The value is True for an installed package, and False for a part of the standard library.
"""
rewrite: Callable[[Any, str], CodeType] | None = None
"""In a traced run, this function compiles the user's source, given that source and its path."""
place_of: Callable[[str], str] = str
"""Where this run finds a path. The guard puts its own function here."""
_after_import: dict[str, Callable[[ModuleType], None]] = {}
_from_bytecode = SourceFileLoader.get_code
_read_unseen = SourceFileLoader.get_data
_execute = SourceFileLoader.exec_module
_create_extension = ExtensionFileLoader.create_module


class PinnedPackage:
    """Finds the package `days` in one folder only.

    Left to `sys.path`, the `days` of an editable install of aoc would merge with the workspace's.
    """

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != os.path.basename(self.folder):
            return None
        package = ModuleSpec(name, None, is_package=True)
        package.submodule_search_locations = [place_of(self.folder)]
        return package


class _LocalProjects:
    """Finds a package in the repository that its author had installed, and that is not now."""

    def __init__(self, root: str) -> None:
        self.root = root

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if path is not None or not _is_asked_by_own_code():
            return None
        usual = PathFinder.find_spec(name)
        if usual and usual.origin:  # With no origin it is a mere folder, perhaps the project's own.
            return None
        with this_job.OurOwnWork():
            folders = [self.root, *(each.path for each in os.scandir(self.root) if each.is_dir())]
            projects = [
                source
                for folder in folders
                if any(os.path.isfile(os.path.join(folder, file)) for file in PROJECT_FILES)
                for source in (folder, os.path.join(folder, "src"))
            ]
        spec = PathFinder.find_spec(name, projects)
        return spec if spec and spec.origin else None


class _BeyondTheCopy:
    """Finds a module that is above the workspace, and so is not in the copy."""

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if not paths.copy:
            return None
        folders = (paths.real(os.path.abspath(folder)) for folder in path or sys.path)
        beyond = [each for each in folders if not paths.is_inside(each, this_job.order.copied)]
        return PathFinder.find_spec(name, beyond)


class _MissingModules:
    """Reports where a module was looked for in vain, so that the watch sees it being created."""

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> None:
        for folder in filter(paths.is_own, path or sys.path) if _is_asked_by_own_code() else ():
            stem = os.path.join(paths.real(os.path.abspath(folder)), name.rpartition(".")[2])
            for file in (f"{stem}.py", os.path.join(stem, "__init__.py")):
                with this_job.OurOwnWork():
                    _report(file, paths.stamp_of(file))


class _StandIns:
    """Finds our stand-ins for `aoc` and `aocd`, which most solutions never need to load."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        # Under the run button we are in the user's process, and the guest is `aoc.guest` itself.
        if name.partition(".")[0] not in ("aoc", "aocd") or name.startswith(f"{__package__}."):
            return None
        with this_job.OurOwnWork():
            spec: ModuleSpec | None = ours("isolation.stand_ins").find_spec(name)
        return spec


def pin_days(root: str) -> None:
    sys.meta_path.insert(0, PinnedPackage(os.path.join(root, "days")))


def arrange(first: Sequence[str]) -> None:
    """Set imports up for the order in hand, with the folders `first` before all others."""
    order = this_job.order
    SourceFileLoader.get_code = _get_code  # type: ignore[method-assign,assignment]
    SourceFileLoader.exec_module = _exec_module  # type: ignore[method-assign,assignment]
    SourceFileLoader.get_data = _get_data  # type: ignore[method-assign,assignment]
    ExtensionFileLoader.create_module = _load_extension  # type: ignore[method-assign]
    stopwatch.pause_for_imports()
    if not os.path.isfile(os.path.join(order.root, "days.py")):
        pin_days(order.root)
    installed = (index for index, folder in enumerate(sys.path) if folder in paths.INSTALLED)
    index = next(installed, len(sys.path))
    sys.path[index:index] = order.later
    sys.path[:0] = first
    is_early = first and PathFinder in sys.meta_path
    index = sys.meta_path.index(PathFinder) if is_early else len(sys.meta_path)
    sys.meta_path.insert(index, _LocalProjects(order.root))
    sys.meta_path += _BeyondTheCopy(), _MissingModules()
    sys.meta_path.insert(0, _StandIns())


def preload(libraries: Sequence[str]) -> None:
    """Import libraries in a server, for all the jobs that it goes on to do."""
    for name in libraries:
        if name not in sys.modules:
            with suppress(Exception):  # A job that needs the library reports what is wrong.
                preloaded[name.partition(".")[0]] = paths.is_installed(import_module(name))


def forget_shadowed(order: Order) -> None:
    """Drop each preloaded package that a module of the user's would have been found before."""
    shadowed = {
        name
        for folder in ((*order.first, *order.later) if preloaded else ())
        for name in preloaded.keys() & {os.path.splitext(file)[0] for file in os.listdir(folder)}
        if preloaded[name] or folder in order.first
    }
    # In a forked job, even looking at every module's name costs a copy of many pages.
    for name in list(sys.modules) if shadowed else ():
        if name.partition(".")[0] in shadowed:
            del sys.modules[name]


def when_imported(name: str, change: Callable[[Any], None]) -> None:
    """Call `change` with a module of the standard library: now, or when something imports it."""
    _after_import[name] = change
    if name in sys.modules:
        change(sys.modules[name])


def ours(name: str) -> Any:
    """Import another module of the guest, unaffected by the user's folders."""
    with paths.standard_path(), this_job.OurOwnWork():
        return import_module(f".{name}", __package__)


def compiled(path: str) -> CodeType:
    """A file's code, which is reused only while every byte of its source is the same.

    The code bears the real path even in a copy, and so tracebacks, profiles and debuggers do.
    """
    with this_job.OurOwnWork():
        path = place_of(os.path.abspath(path))
        real = paths.real(path)
        # A module from above the workspace is not in the copy.
        with FileIO(path if os.path.exists(path) else real) as file:
            source = file.readall()
        known = already_compiled.get(real)
        stamp = known[2] if known and known[0] == source else paths.stamp_of_bytes(source)
        if path == real or not this_job.has_written or stamp == paths.stamp_of(real):
            _report(real, stamp)
        if not known or known[0] != source:
            if b"\0" in source:  # Python's own message names neither the file nor the cause.
                raise SyntaxError("this is UTF-16 or binary; save it as UTF-8", (real, 1, 0, None))
            code = compile(source, real, "exec", dont_inherit=True)
            known = already_compiled[real] = source, code, stamp
        return rewrite(source, real) if rewrite else known[1]


def _report(path: str, stamp: str) -> None:
    """Report an import at once, so that even a job that never ends is watched for saves."""
    if this_job.order.root and path not in reported:
        reported.add(path)
        this_job.observe(Imported(path, stamp))


def _get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
    was_paused = stopwatch.set_paused(True)  # Running a module may be timed, but loading it is not.
    try:
        return compiled(self.path) if paths.is_own(self.path) else _from_bytecode(self, fullname)
    finally:
        stopwatch.set_paused(was_paused)


def _get_data(self: SourceFileLoader, path: str) -> bytes:
    """Read a package's data, as for `pkgutil.get_data`, through the `open` that we watch."""
    if not paths.is_own(self.path) or str(path).endswith((".py", ".pyc")):
        return _read_unseen(self, path)
    with open(path, "rb") as file:
        return file.read()


def _exec_module(self: SourceFileLoader, module: ModuleType) -> None:
    was_paused = stopwatch.set_paused(True)
    try:
        if is_own := paths.is_own(self.path):
            module.__file__ = place_of(os.path.abspath(self.path))
        stopwatch.set_paused(not (is_own or _is_in_plugin(module)))
        _execute(self, module)
    finally:
        stopwatch.set_paused(was_paused)
    if change := _after_import.get(module.__name__):
        change(module)


def _is_in_plugin(module: ModuleType) -> bool:
    """Whether a module is in the installed package that is being run as a solution."""
    order = this_job.order
    if order.file is not None:
        return False
    return module.__name__.partition(".")[0] == order.module.partition(".")[0]


def _load_extension(self: ExtensionFileLoader, spec: ModuleSpec) -> ModuleType:
    if os.path.basename(os.path.dirname(self.path)) not in paths.STANDARD_FOLDERS:
        this_job.has_run_compiled_code |= this_job.is_in_charge()
    if paths.is_own(self.path):
        with this_job.OurOwnWork():
            _report(paths.real(os.path.abspath(self.path)), paths.stamp_of(self.path))
    return _create_extension(self, spec)


def _is_asked_by_own_code() -> bool:
    """Whether the import in progress is in the user's code. Libraries try many optional ones."""
    frame = sys._getframe(2)
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return paths.is_own(frame.f_code.co_filename)
