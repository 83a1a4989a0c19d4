"""Confirming a function's answer by running its file as itself.

We call each part with the text alone, with no last newline, and in a process of its own. The file's
main block may do otherwise: it may pass `steps=309`, or call part 2 after part 1 has filled a
global. So the file is run from the top, in a copy, and has to print the same answer.
"""

import math
import time

from aoc.guest.protocol import Probes
from aoc.model.answer import UNSOLVED
from aoc.model.job import Case, Job, Limits, Output
from aoc.model.result import Fault, Result
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.solving.last_runs import last_runs
from aoc.solving.roster import roster_of
from aoc.workspace.selecting import require_day
from aoc.workspace.settings import Workspace

# The file may take this many times as long as its parts have taken, plus the spare seconds.
SLOWDOWN, SPARE_SECONDS = 3, 5.0


class MainBlockRun:
    """One run of a file as itself. It may start before our own run has given its answer."""

    def __init__(self, script: Solution, case: Case, part: int, memory: float | None) -> None:
        self._deadline, self.was_cut_off = math.inf, False
        self.job = Job(script, [case], part, Limits(memory=memory), output=Output.DISCARDED)
        self.job = self.job._replace(is_for_posting=True, has_had_its_time=self._has_had_its_time)
        self.result: Result | None = None

    def _has_had_its_time(self) -> bool:
        self.was_cut_off = time.monotonic() > self._deadline
        return self.was_cut_off

    def limit_by(self, ours: Result, workspace: Workspace) -> None:
        """Set the time limit, now that our own run has shown how long the part takes.

        There has to be a limit, because a main block may go on to a slow part 2, or to a plot.
        """
        if ours.answer is None:
            self._deadline = 0
            return
        part_1 = last_runs(workspace, ours.puzzle).get(1) if ours.part == 2 else None
        seconds = ours.elapsed + (part_1.seconds if part_1 else 0)
        self._deadline = time.monotonic() + _time_allowed(seconds)


def doubt_from_main_block(
    runner: Runner, ours: Result, run: MainBlockRun | None = None
) -> str | None:
    """Why the file, run as itself, does not confirm our result. None if it does, or need not.

    `run` is a finished run of that file, if one was made beside our own.
    """
    if not (ours.solution.as_itself and ours.case):
        return None
    if run is None:
        run = MainBlockRun(ours.solution.as_itself, ours.case, ours.part, runner.limits.memory)
        run.limit_by(ours, runner.session.workspace)
        [run.result] = runner.run([run.job])
    theirs = run.result
    assert theirs
    if theirs.order and theirs.order.doubt:
        return " ".join([f"{theirs.order.doubt}.", *theirs.advice])
    opening = f"When {ours.solution.place} is run by itself"
    if theirs.last_values and run.was_cut_off:
        return f"{opening}, it prints {theirs.last_values[-1]} with no label, and then goes on."
    if difference := _difference(runner, ours, theirs):
        return (
            f"{opening}, {difference}. "
            f"aoc got {ours.answer} by calling part {ours.part} with the text alone."
        )
    return f"{opening}, {theirs.doubt}." if theirs.is_run_in_doubt else None


def _difference(runner: Runner, ours: Result, theirs: Result) -> str | None:
    """How the file's output fails to show our answer, as the end of a sentence."""
    if theirs.fault is Fault.NOT_READ:
        return "it does not read your input"
    if ours.part == 1 and ours.answer in theirs.last_values and len({*theirs.last_values}) == 2:
        # The first value may be a step on the way to the last, unless the last is part 2's.
        first, last = theirs.last_values
        seconds = _time_allowed(theirs.elapsed)
        is_part_2s = last == UNSOLVED or last == _part_2(runner, ours, seconds)
        if ours.answer == (first if is_part_2s else last):
            return None
        if not is_part_2s:
            return f"it prints {last} after {first}"
        return f"it prints {first} for this part"
    if theirs.answer == ours.answer:
        return None
    if theirs.answer:
        return f"it prints {theirs.answer} for this part"
    if theirs.error and theirs.fault is not Fault.UNCLEAR:
        return f"it gives no answer ({theirs.error.rstrip('.')})"
    return f"it does not print `Part {ours.part}: {ours.answer}`"


def _part_2(runner: Runner, ours: Result, seconds: float) -> str | None:
    """What part 2 returns for the same input, from a quiet run in a copy."""
    assert ours.case
    quiet = runner._replace(probes=Probes(), output=Output.DISCARDED).with_timeout(seconds)
    solutions, _ = roster_of(quiet, require_day(runner.session, ours.puzzle), 2, ours.impl)
    jobs = [quiet.job(solution, [ours.case], 2) for solution in solutions if 2 in solution.parts]
    results = list(quiet.run(jobs))
    return results[0].answer if results else None


def _time_allowed(seconds: float) -> float:
    """The limit for a run that repeats work which has taken this long."""
    return SLOWDOWN * seconds + SPARE_SECONDS
