"""Each solution's first run in `aoc compare` or `aoc bench`, which shows if it may be timed."""

from collections.abc import Callable, Sequence

from aoc.model.job import Job
from aoc.model.result import Result
from aoc.model.solution import Solution
from aoc.runner.runner import Runner
from aoc.tools.compare.agreement import with_doubts_settled
from aoc.tools.compare.other_files import first_run
from aoc.tools.compare.timing import with_hash_seed


def check_each(
    runner: Runner, solutions: Sequence[Solution], job_for: Callable[[Solution, list[Result]], Job]
) -> list[tuple[Job, list[Result]]]:
    """Run each solution in turn, and return the job that did so with its results.

    `job_for` is given a solution, and the results of the solutions before it.
    """
    names = list(dict.fromkeys(solution.name for solution in solutions))
    jobs, results = list[Job](), list[Result]()
    for done, solution in enumerate(solutions):
        runner.session.progress.advanced(f"Checking {solution.puzzle}", done / len(solutions))
        # With one hash seed for all, two solutions could agree on the order of a set by luck.
        job = with_hash_seed(job_for(solution, results), names.index(solution.name))
        job, own = first_run(runner, job)
        jobs.append(job)
        results += own
    results = with_doubts_settled(results, runner.session)
    return [(job, [r for r in results if r.solution == job.solution]) for job in jobs]
