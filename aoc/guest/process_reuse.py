"""Where there is no fork, making a process fit for another job.

A new process costs as much as many examples. So the user's modules are dropped, and what is around
them is put back. If a job leaves anything else behind, such as a thread or a patched library, its
process does no more jobs.
"""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from . import imports, paths, streams, system, this_job

OURS = (f"{__package__}.", "aoc.", "aocd.")
SYS_NAMES = ("argv", "stdin", "excepthook", "displayhook", "breakpointhook")
# Ordinary use of these modules leaves handlers or settings that we can neither see nor undo. Other
# libraries import them harmlessly, so only an import in the user's own code counts.
KEEP_STATE = frozenset(
    {"logging", "warnings", "signal", "tracemalloc", "sqlite3", "locale", "z3", "mpmath"}
)
# These act when they are imported, start threads, or hold on to the process or its terminal.
HOLD_ON = frozenset(
    {
        *("this", "antigravity", "readline", "pdb", "bdb", "rlcompleter"),
        *("multiprocessing", "concurrent", "tkinter", "_tkinter", "turtle", "curses", "pygame"),
        *("colorama", "icecream", "loguru", "IPython", "ipdb", "debugpy", "dotenv"),
        *("jax", "jaxlib", "torch", "tensorflow", "polars", "pyarrow", "grpc", "ortools"),
    }
)
COMPILED = (".so", ".pyd", ".dylib")
SEPARATORS = bytes.maketrans(b",.;:", b"    ")


class Surroundings:
    """A record of the process as it is between jobs, which can be put back after one."""

    def __init__(self) -> None:
        self._modules = dict(sys.modules)
        self._environment, self._folder = dict(os.environ), os.getcwd()
        lists: tuple[list[Any], ...] = sys.path, sys.meta_path, sys.path_hooks
        self._lists = [(items, list(items)) for items in lists]
        self._of_sys = {name: getattr(sys, name) for name in SYS_NAMES}
        self._contents: list[tuple[dict[str, object], dict[str, object]]] = []

    def note_libraries(self) -> None:
        """Record what each library holds.

        Call this after our own wrapping, just before the user's code runs.
        """
        self._contents = [
            (vars(module), dict(vars(module)))
            for name, module in list(sys.modules.items())
            if isinstance(module, ModuleType) and name != "sys" and not name.startswith(OURS)
        ]

    def can_run_another_job(self, modules: list[str]) -> bool:
        """Whether all that the job changed can be undone. `modules` are those that it imported."""
        threading = sys.modules.get("threading")
        is_busy = threading and threading.active_count() > 2  # The second thread is ours.
        if is_busy or sys.gettrace() or sys.getprofile() or system.may_have_children():
            return False
        libraries = {
            name for name in modules if not (_is_dropped(name) or name.startswith(OURS[0]))
        }
        packages = {name.partition(".")[0] for name in libraries}
        if packages & HOLD_ON or _may_keep_the_case(libraries):
            return False
        if any(
            _imports_a_module_with_state(source) for source, *_ in imports.already_compiled.values()
        ):
            return False
        with suppress(Exception):  # A loop that ends early leaves fileinput "already active".
            sys.modules["fileinput"].close()
        with suppress(Exception):  # Comparing two numpy arrays raises an error.
            return all(map(_is_unchanged, self._contents))
        return False

    def put_back(self, modules: list[str]) -> None:
        for name in filter(_is_dropped, modules):
            sys.modules.pop(name, None)
        sys.modules.update(self._modules)
        this_job.end()
        gc.enable()
        gc.collect()  # This closes the job's files, which Windows would not let the runner remove.
        streams.start_again()
        vars(sys).update(self._of_sys)
        for now, before in self._lists:
            now[:] = before
        for folder in list(sys.path_importer_cache):
            if paths.is_own(os.path.join(folder, "")):
                del sys.path_importer_cache[folder]
        if dict(os.environ) != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        os.chdir(self._folder)


def _is_dropped(name: str) -> bool:
    """Whether a module is unloaded between jobs: it is the user's, a stand-in, or a mere folder."""
    names = getattr(sys.modules.get(name), "__dict__", {})
    file = names.get("__file__")
    if f"{name}.".startswith(OURS) or not isinstance(file, str):
        return name not in sys.builtin_module_names and not name.startswith(OURS[0])
    return paths.is_own(file) and not file.endswith(COMPILED)


def _may_keep_the_case(names: set[str]) -> bool:
    """Whether any of these modules may hold on to the case, or to a module of the user's."""
    modules = [sys.modules.get(name) for name in names]
    if any(paths.is_own(paths.file_of(module)) for module in modules):
        return True
    return this_job.has_taken_input and any(map(paths.is_installed, modules))


def _imports_a_module_with_state(source: bytes) -> bool:
    lines = (line.partition(b"#")[0] for line in source.splitlines() if b"import" in line)
    words = (word for line in lines for word in line.translate(SEPARATORS).split())
    return not KEEP_STATE.isdisjoint(word.decode("latin-1") for word in words)


def _is_unchanged(contents: tuple[dict[str, object], dict[str, object]]) -> bool:
    now, before = contents
    if now == before:
        return True
    added = (now[name] for name in now.keys() - before.keys() - {"__warningregistry__"})
    return before.items() <= now.items() and all(isinstance(value, ModuleType) for value in added)
