"""Serving our own `aocd` and `aoc` to a solution. They give the case in hand, and post nothing."""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from io import FileIO
from types import ModuleType
from typing import Any

from .. import paths, this_job

AOCD_MODULES = (
    *("models", "get", "post", "exceptions", "transforms", "examples", "types", "utils"),
    *("cli", "cookies", "runner"),
)


def find_spec(name: str) -> ModuleSpec | None:
    """The stand-in for a module of `aoc` or `aocd`, unless the user has their own of that name."""
    package, _dot, module = name.partition(".")
    if package == "aocd" and module in AOCD_MODULES:
        return ModuleSpec(name, _StandInLoader())  # type: ignore[arg-type]
    if name not in ("aoc", "aocd"):
        return None
    found = PathFinder.find_spec(name)
    if name == "aoc" and (theirs := _somebody_elses_aoc(found)):
        return theirs
    if name == "aocd" and found and found.origin and _is_in_workspace(found.origin):
        return found
    return ModuleSpec(name, _StandInLoader(), is_package=True)  # type: ignore[arg-type]


class _StandInLoader:
    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        with paths.standard_path():
            source = import_module(f".{module.__name__.partition('.')[0]}_stand_in", __package__)

        def attribute(name: str) -> Any:
            if module.__name__ == "aocd" and name in AOCD_MODULES:
                return import_module(f"aocd.{name}")
            return source.attribute(module.__name__, name)

        vars(module).update(__getattr__=attribute, __all__=source.__all__)


class NoStoredInputError(LookupError):
    pass


def is_this_puzzle(year: Any, day: Any) -> bool:
    asked = ((year, this_job.order.year), (day, this_job.order.day))
    return all(not named or not ours or int(named) == ours for named, ours in asked)


def examples_of(year: Any, day: Any) -> list[Any]:
    return list(this_job.order.examples) if is_this_puzzle(year, day) else []


def path_of_input(year: Any = None, day: Any = None) -> str:
    """A file with the case in hand, or another day's stored input if the solution names one."""
    order = this_job.order
    if is_this_puzzle(year, day):
        return this_job.as_file()
    year, day = int(year or order.year), int(day or order.day)
    return os.path.join(order.root, "inputs", str(year), f"{day:02}{order.input_suffix}")


def input_of(year: Any = None, day: Any = None) -> str:
    path = path_of_input(year, day)
    if is_this_puzzle(year, day) and this_job.case:
        this_job.note_input_taken()
        return this_job.case.text
    try:
        with FileIO(path) as file:
            data = file.readall()
    except FileNotFoundError:
        year, day = int(year or this_job.order.year), int(day or this_job.order.day)
        raise NoStoredInputError(f"{year}/{day:02}") from None
    return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").rstrip("\n")


def _is_in_workspace(path: str) -> bool:
    path = paths.real(path)
    return paths.is_own(path) and path.startswith(os.path.join(this_job.order.root, ""))


def _somebody_elses_aoc(found: ModuleSpec | None) -> ModuleSpec | None:
    """The user's own module named `aoc`, if there is one.

    A plain folder counts too, although Python would prefer an installed package to it.
    """
    own_folders = [folder for folder in sys.path if _is_in_workspace(os.path.join(folder, "aoc"))]
    for spec in (PathFinder.find_spec("aoc", own_folders), found):
        folders = list(spec.submodule_search_locations or ()) if spec else []
        if spec and not any(os.path.isfile(os.path.join(at, "guest", "boot.py")) for at in folders):
            return spec
    return None
