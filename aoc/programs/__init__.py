"""All that concerns code which was not written for aoc: finding, launching and reading it.

The command line, the API and the pytest plugin plug `DISCOVERY` into the registry. Each of its
methods imports what it needs, so that a plain day in `days/` loads nothing else from this package.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aoc.basics.calendar import PuzzleId
    from aoc.model.job import Case
    from aoc.model.solution import Interpreter, Solution
    from aoc.workspace.registry import Day, FunctionLister, Registry, SolutionFile


class ProgramDiscovery:
    """Implements `aoc.workspace.registry.Discovery`, which describes the methods."""

    def read_entries(self, tables: object, settings_file: Path) -> tuple[Any, ...]:
        from aoc.programs.entries import read_entries

        return read_entries(tables, settings_file)

    def with_listed_days(
        self, registry: "Registry", days: "dict[PuzzleId, Day]", only: "PuzzleId | None"
    ) -> "dict[PuzzleId, Day]":
        from aoc.programs.listed_files import with_listed_days

        return with_listed_days(registry, days, only)

    def solutions_in(
        self,
        day: "Day",
        file: "SolutionFile",
        python: "Interpreter",
        list_functions: "FunctionLister | None",
    ) -> "list[Solution]":
        from aoc.programs.solutions import solutions_of_any_shape

        return solutions_of_any_shape(day, file, python, list_functions)

    def found_input(self, day: "Day") -> Path | None:
        from aoc.programs.found_inputs import found_input

        return found_input(day)

    def only_data_file(self, day: "Day") -> Path | None:
        if not day.files:
            return None
        from aoc.programs.found_inputs import only_data_file

        return only_data_file(day)

    def input_files(self, day: "Day") -> list[Path]:
        from aoc.programs.found_inputs import input_files

        return input_files(day)

    def found_samples(self, day: "Day") -> "list[Case]":
        from aoc.programs.found_inputs import found_samples

        return found_samples(day)


DISCOVERY = ProgramDiscovery()
