"""A solution that we call, and that returns its answers."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.core.job import Case, Job, Plan
from aoc.core.result import Failure, Result
from aoc.core.running.results import NEVER_READ, answers_in
from aoc.core.running.runs import Happening, Run
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import Function
from aoc.guest.protocol import Answers, Solve, Task


def run(shared: Shared, worker: Worker[Any], job: Job, cases: Sequence[Case]) -> Iterator[Result]:
    task = task_for(job)
    due = [(case, part) for case in reversed(cases) for part in reversed(job.parts_on(case))]
    with started(shared, worker, job, cases) as run, closing(_events(run, task)) as events:
        for event in events:
            if isinstance(event, Answers):
                for result in answers_in(event, job, due[-1][0]):
                    due.pop()
                    is_unread = task.takes == "nothing" and result.answer and not run.where.was_read
                    yield run.marked(result._replace(failure=NEVER_READ) if is_unread else result)
            elif isinstance(event, Failure):
                failed = [pair for pair in reversed(due) if pair[0] is due[-1][0]]
                for case, part in failed if cases else [(None, part) for part in job.parts]:
                    yield run.marked(Result(job.solution, part, case, failure=event))
                due.clear()


def _events(run: Run, task: Solve) -> Generator[Happening, None, None]:
    """If it fails for want of a file or a token before it has its input, it is tried again."""
    with closing(run.events(lambda _: task)) as events:
        for event in events:
            if isinstance(event, Failure) and (plan := run.plan_after(event)):
                run.where.plan = plan
                break
            yield event
        else:
            return
    yield from _events(run, task)


def ask(shared: Shared, worker: Worker[Any], job: Job, task: Task) -> Generator[Any, None, None]:
    with started(shared, worker, job, []) as run:
        yield from run.events(lambda _: task)


def task_for(job: Job) -> Solve:
    way = job.solution.way
    assert isinstance(way, Function)
    return Solve(*way, job.solution.name != DEFAULT_IMPL, job.parts, job.batch_seconds or 0)


@contextmanager
def started(shared: Shared, worker: Worker[Any], job: Job, cases: Sequence[Case]) -> Iterator[Run]:
    finder = None
    if job.solution.setup.may_open_input:
        from aoc.programs.input_path import Finder

        finder = Finder(job.solution, cases[0] if cases else Case("", ""))
    run = Run(shared, worker, job, cases, finder.first_plan() if finder else Plan(), finder)
    run.recall_plan()
    try:
        yield run
    finally:
        run.remember_plan()
        run.close(delivers=job.is_users_own)
