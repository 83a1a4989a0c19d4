"""A function that we call, in a file that may also open its input by itself."""

from aoc.core.solution import Solution


def among_its_own_files(solution: Solution) -> Solution:
    return solution._replace(setup=solution.setup._replace(may_open_input=True))
