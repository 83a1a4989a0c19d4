"""Importing libraries once in the server, rather than in every job that it forks."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib import import_module

from . import current, imports, paths, system
from .protocol import Finished, Order, Solve

# These are never imported ahead. They act when they are imported, start threads, or hold on to the
# process or its terminal.
NEVER = frozenset(
    {
        *("aoc", "aocd", "days", "this", "antigravity", "readline", "pdb", "bdb", "rlcompleter"),
        *("multiprocessing", "concurrent", "tkinter", "_tkinter", "turtle", "curses", "pygame"),
        *("colorama", "icecream", "loguru", "IPython", "ipdb", "debugpy", "dotenv"),
        *("jax", "jaxlib", "torch", "tensorflow", "polars", "pyarrow", "grpc", "ortools"),
        *("__main__", "__mp_main__", __package__),
    }
)
# These are known to do nothing with the input. Any other library may have read it, or may have run
# a solution, while it was being imported.
KNOWN_TO_BE_PLAIN = frozenset({"numpy", "scipy", "networkx", "sympy", "pandas", "z3", "shapely"})
COMPILED = (".so", ".pyd", ".dylib")


def preload(modules: list[str]) -> None:
    for name in modules:
        if name not in sys.modules:
            with suppress(Exception):  # A job that needs the library reports what is wrong.
                imports.preloaded[name.partition(".")[0]] = _is_installed(import_module(name))


def with_libraries(finished: Finished, modules: list[str], order: Order) -> Finished:
    """Add to a job's last report those of its `modules` that are worth importing ahead."""
    is_plugin = isinstance(order.task, Solve) and order.task.gives == "a plugin's pair"
    libraries = _worth_preloading(modules, only_plain=is_plugin or current.has_taken_input)
    return finished._replace(libraries=libraries, survives_fork=_survive_fork(modules))


def _worth_preloading(names: list[str], only_plain: bool) -> list[str]:
    """The libraries among these modules that do the same whenever they are imported."""
    new = {name: sys.modules.get(name) for name in names}
    unfit = set(NEVER)
    for name, module in new.items():
        package, file = name.partition(".")[0], _file_of(module)
        is_doubtful = only_plain and _is_installed(module) and package not in KNOWN_TO_BE_PLAIN
        if paths.is_own(file) or is_doubtful:
            unfit.add(package)
    return [name for name in new if name.partition(".")[0] not in unfit and _file_of(new[name])]


def _survive_fork(names: list[str]) -> bool:
    """Whether a process that has imported all these modules may still fork."""
    modules = ((name, sys.modules.get(name)) for name in names)
    return all(
        system.survives_fork(name, _file_of(module).endswith(COMPILED) and _is_installed(module))
        for name, module in modules
    )


def may_keep_the_case(names: set[str]) -> bool:
    """Whether any of these modules may hold on to the case, or to a module of the user's."""
    files = (_file_of(sys.modules.get(name)) for name in names)
    strangers = (name for name in names if name.partition(".")[0] not in KNOWN_TO_BE_PLAIN)
    return any(map(paths.is_own, files)) or (
        current.has_taken_input and any(_is_installed(sys.modules.get(name)) for name in strangers)
    )


def _file_of(module: object) -> str:
    file = getattr(module, "__dict__", {}).get("__file__")
    return file if isinstance(file, str) else ""


def _is_installed(module: object) -> bool:
    return _file_of(module).startswith(tuple(folder + os.sep for folder in paths.INSTALLED))
