"""Turning jobs into results. This is the one way in which a solution on disk is run."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Protocol, Self, cast

from aoc.basics.calendar import PuzzleId
from aoc.core.job import Job, Launch, Output
from aoc.core.result import Failure, Fault, Result
from aoc.core.running import functions
from aoc.core.running.copies import Copies
from aoc.core.running.pool import Pool
from aoc.core.running.runs import Launcher, Run, Runnable
from aoc.core.running.scheduler import Scheduler, Worker
from aoc.core.session import Session
from aoc.core.solution import Function, Solution
from aoc.guest.protocol import Generate, Generated, ListNames, Names

AFTER_A_TIMEOUT = Failure(Fault.NOT_RUN, "Not run after a timeout.")

Reply = Names | Generated | Failure


class Runner(Protocol):
    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        """A result for each case and part, in order. A ready result among the jobs keeps its place.

        Each case has a fresh process. After a timeout, a job's other cases are skipped. After a
        failure to load, they are left out.
        """

    def ask(self, job: Job, task: ListNames | Generate) -> list[Reply]:
        """Import a solution's module to list its functions, or to call its generator."""


class ProcessRunner:
    """Runs each job in a process of the user's interpreter."""

    def __init__(self, session: Session, *, keep_stdout_clean: bool = False) -> None:
        self.session = session
        self._scheduler = Scheduler(session.progress)
        nobody = Worker[Result](lambda: None)
        self._launcher = Launcher(session, keep_stdout_clean, Pool(), Copies(), {}, {}, {}, nobody)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._scheduler.close()
        self._launcher.pool.close()
        self._launcher.copies.close()

    @property
    def cancelled(self) -> threading.Event:
        return self._scheduler.cancelled

    def code_used(self) -> dict[str, str]:
        """A stamp for each source file used since `start_afresh`. Any thread may ask."""
        return self._launcher.code.copy()

    def cancel(self) -> None:
        """Make runs raise `CancelledError` until `start_afresh`. Any thread may call this."""
        self._scheduler.cancel()

    def start_afresh(self) -> None:
        """Forget what has been learnt about the solutions, since they may have been edited."""
        self._scheduler.cancelled.clear()
        self._launcher = self._launcher._replace(code={}, learnt={})
        self._launcher.pool.drop_outdated()
        self._launcher.copies.look_again()

    def prepare_for_more(self) -> None:
        self._launcher.pool.prepare_idle()

    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        return self._scheduler.in_order(self._tasks(jobs), parallel)

    def launch_for(self, job: Job) -> Launch | Failure:
        """How a job would be run, for a caller that wants to run it in its own process."""

        def work(worker: Worker[Launch | Failure]) -> None:
            worker.post(kind_of(job.solution).prepare(job, self._launcher._replace(worker=worker)))

        launches: list[Launch | Failure] = list(self._scheduler.in_order([work], 1))
        return launches[0]

    def ask(self, job: Job, task: ListNames | Generate) -> list[Reply]:
        def work(worker: Worker[Reply]) -> None:
            launch = Launch(task, job.solution.setup.folder, in_copy=True)
            with closing(Run(self._launcher._replace(worker=worker), job, launch)) as run:
                for event in run:
                    if isinstance(event, Reply):
                        worker.post(event)

        return list(self._scheduler.in_order([work], 1))

    def _tasks(
        self, jobs: Iterable[Job | Result]
    ) -> Iterator[Callable[[Worker[Result]], None] | Result]:
        # The user's part 2 may read a file that their part 1 writes, so it waits for part 1.
        writers: dict[PuzzleId, threading.Event] = {}
        for job in jobs:
            if isinstance(job, Result):
                yield job
                continue
            solution, done = job.solution, threading.Event()
            yield partial(self._do, job, writers.pop(solution.puzzle, None), done)
            if job.is_users_own and solution.setup.may_write:
                writers[solution.puzzle] = done

    def _do(
        self, job: Job, after: threading.Event | None, done: threading.Event, worker: Worker[Result]
    ) -> None:
        with ExitStack() as ending:
            ending.callback(done.set)
            if after:
                after.wait()
            launcher = self._launcher._replace(worker=worker)
            for result in ending.enter_context(closing(_results(launcher, job))):
                # A job that prints straight to the terminal waits until its result has been shown.
                worker.post(result, wait=job.output is Output.DIRECT)


def kind_of(solution: Solution) -> Runnable:
    """Core knows how to run a function. Any other kind brings its own `prepare` and `read`."""
    return functions if isinstance(solution.kind, Function) else cast(Runnable, solution.kind)


def _results(launcher: Launcher, job: Job) -> Generator[Result, None, None]:
    """The job's results, from as many runs as its cases need."""
    kind = kind_of(job.solution)
    if not job.cases:
        yield from launcher.results(kind, job)
    cases = [case for case in job.cases if job.parts_on(case)]
    deadline = time.monotonic() + (job.batch_seconds or 0)
    is_batch = job.batch_seconds is not None
    while cases:
        failures: list[Failure] = []
        done = 0
        for result in launcher.results(
            kind, job._replace(cases=cases[:] if is_batch else cases[:1])
        ):
            failures += filter(None, [result.failure])
            assert result.case
            done += result.part == job.parts_on(result.case)[-1]
            yield result
        del cases[: max(1, done)]
        if any(failure.on_loading for failure in failures):
            return
        if is_batch and (failures or time.monotonic() > deadline):
            return
        if any(failure.kind is Fault.TIMEOUT for failure in failures):
            for case in cases:
                for part in job.parts_on(case):
                    yield Result(job.solution, part, case, failure=AFTER_A_TIMEOUT)
            return
