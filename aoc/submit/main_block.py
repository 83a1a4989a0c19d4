"""Confirming a function's answer by running its file as itself.

We call each part with the text alone, with no last newline, and in a process of its own. The file's
main block may do otherwise: it may pass `steps=309`, or call part 2 after part 1 has filled a
global. So the file is run from the top, in a copy, and has to print the same answer.
"""

import math
import time
from collections.abc import Callable

from aoc.model.job import Case, Job, Limits, Output
from aoc.model.result import Fault, Result
from aoc.model.solution import Solution
from aoc.solving.last_runs import last_runs
from aoc.workspace.settings import Workspace

# The file may take this many times as long as its parts have taken, plus the spare seconds.
SLOWDOWN, SPARE_SECONDS = 3, 5.0


class MainBlockRun:
    """One run of a file as itself. It may start before our own run has given its answer."""

    def __init__(self, script: Solution, case: Case, part: int, memory: float | None) -> None:
        self._deadline = math.inf
        self.job = Job(script, [case], part, Limits(memory=memory), output=Output.DISCARDED)
        self.job = self.job._replace(
            is_for_posting=True, has_had_its_time=lambda: time.monotonic() > self._deadline
        )

    def limit_by(self, ours: Result, workspace: Workspace) -> None:
        """Set the time limit, now that our own run has shown how long the part takes.

        There has to be a limit, because a main block may go on to a slow part 2, or to a plot.
        """
        if ours.answer is None:
            self._deadline = 0
            return
        part_1 = last_runs(workspace, ours.puzzle).get(1) if ours.part == 2 else None
        seconds = ours.elapsed + (part_1.seconds if part_1 else 0)
        self._deadline = time.monotonic() + time_allowed(seconds)


def time_allowed(seconds: float) -> float:
    """The limit for a run that repeats work which has taken this long."""
    return SLOWDOWN * seconds + SPARE_SECONDS


def why_unconfirmed(
    ours: Result, theirs: Result, our_part_2: Callable[[], str | None]
) -> str | None:
    """Why the file's own result does not confirm ours, or None if it does.

    Of two values with no labels, the first is part 1's answer only if the second is part 2's.
    Otherwise the first may be a step on the way to the second. `our_part_2` solves part 2.
    """
    if theirs.order and theirs.order.doubt:
        return " ".join([f"{theirs.order.doubt}.", *theirs.advice])
    if theirs.fault is Fault.NOT_READ:
        what = "it does not read your input"
    elif theirs.answer == ours.answer:
        if theirs.is_run_in_doubt:
            return f"When {ours.solution.place} is run by itself, {theirs.doubt}."
        if theirs.later_value in (None, ours.answer) or theirs.later_value == our_part_2():
            return None
        what = f"it prints {theirs.later_value} after {theirs.answer}"
    elif theirs.answer:
        what = f"it prints {theirs.answer} for this part"
    elif theirs.error and theirs.fault is not Fault.UNCLEAR:
        what = f"it gives no answer ({theirs.error.rstrip('.')})"
    else:
        what = f"it does not print `Part {ours.part}: {ours.answer}`"
    return (
        f"When {ours.solution.place} is run by itself, {what}. "
        f"aoc got {ours.answer} by calling part {ours.part} with the text alone."
    )
