"""Other people's solvers, from aocd's entry points: `(year, day, data) -> (a, b)`."""

import os
from importlib.metadata import EntryPoints, entry_points

from aoc.registry.contract import ContractError, Function, Solution
from aoc.values.puzzle import PuzzleId
from aoc.worker.protocol import Solver

TOKEN_VARIABLES = ("AOC_SESSION", "ADVENT_OF_CODE_SESSION")
NO_ANSWERS = ("", "None")


def installed_plugins() -> EntryPoints:
    return entry_points(group="adventofcode.user")


def load_plugin(solver: Solver, puzzle: PuzzleId) -> Solution:
    _hide_account()
    solve_both = installed_plugins()[solver.impl].load()
    place = f"The plugin {solver.impl}"

    def solve(text: str) -> object:
        answers = solve_both(year=puzzle.year, day=puzzle.day, data=text)
        if not isinstance(answers, tuple | list) or len(answers) != 2:
            raise ContractError(f"{place} did not return a pair of answers.")
        answer = answers[solver.part - 1]
        return None if isinstance(answer, str) and answer in NO_ANSWERS else answer

    return Solution(None, Function(solve, place, frozenset(), frozenset()))


def _hide_account() -> None:
    """Solvers written for aocd may call its `submit`. With no token to find, they cannot."""
    for name in TOKEN_VARIABLES:
        os.environ.pop(name, None)
    os.environ["AOCD_DIR"] = os.environ["AOCD_CONFIG_DIR"] = os.devnull
