"""Advent of Code from a notebook, a script or an editor's run button.

    day = aoc.puzzle("2023/07")
    results = day.check(part1, parse=parse)
    day.submit(results[-1])

Nothing is loaded until it is used: the command, and the start of Python itself, import this too.
This mark tells pytest not to warn that the package was imported before it: PYTEST_DONT_REWRITE
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from aoc.api.button import main
    from aoc.api.puzzles import Puzzle, puzzle
    from aoc.api.types import Example, Submission
    from aoc.basics.errors import AocError
    from aoc.basics.version import __version__
    from aoc.display.public_result import Result

__all__ = ["AocError", "Example", "Puzzle", "Result", "Submission", "__version__", "main", "puzzle"]

_HOMES = {
    "main": "aoc.api.button",
    **dict.fromkeys(("Puzzle", "puzzle"), "aoc.api.puzzles"),
    **dict.fromkeys(("Example", "Submission"), "aoc.api.types"),
    "Result": "aoc.display.public_result",
    "AocError": "aoc.basics.errors",
    "__version__": "aoc.basics.version",
}

if not TYPE_CHECKING:  # Or a type checker would accept any name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'aoc' has no attribute {name!r}")
        return getattr(__import__(_HOMES[name], fromlist=[name]), name)

    def __dir__() -> list[str]:
        return __all__


class _Days:
    """Makes the workspace's `days` importable from a script or a notebook in any of its folders."""

    def find_spec(self, name: str, *_: object) -> object:
        if name != "days":
            return None
        from aoc.api.importing import find_days

        return find_days()


class _Helpers:
    """The last resort for an import in a day: the day's own folder, and the workspace's."""

    def find_spec(self, name: str, path: object = None, *_: object) -> object:
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        importer = frame.f_globals
        if not str(importer.get("__name__")).startswith("days."):
            importer = getattr(sys.modules.get("__main__"), "__dict__", {})
        if path is not None or not (script := importer.get("__file__")):
            return None
        # No pathlib: whatever this imported would come back here.
        steps = os.path.abspath(script).split(os.sep)  # noqa: PTH100, PTH206
        for depth in (2, 3):  # days/day07.py, days/y2022/day10.py
            if len(steps) > depth and steps[-depth] == "days":
                from importlib.machinery import PathFinder

                folders = [os.sep.join([*steps[:-up], ""]) for up in (1, depth)]  # noqa: PTH118
                return PathFinder.find_spec(name, folders)
        return None


sys.meta_path.insert(0, _Days())  # type: ignore[arg-type]
sys.meta_path.append(_Helpers())  # type: ignore[arg-type]
