"""The one way that a solution on disk is run."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Protocol, Self

from aoc.basics.calendar import PuzzleId
from aoc.core.job import Job, Output, Progress
from aoc.core.result import Failure, Fault, Result
from aoc.core.running import functions as function
from aoc.core.running.kinds import kind_of
from aoc.core.running.scheduler import Scheduler, Worker
from aoc.core.running.shared import Host, Shared
from aoc.guest.protocol import Generate, Generated, ListNames, Names

AFTER_A_TIMEOUT = Failure(Fault.NOT_RUN, "Not run after a timeout.")

Reply = Names | Generated | Failure


class Runner(Protocol):
    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        """A result for each case and part, in order. A result among the jobs keeps its place.

        Each case has a fresh process. After a timeout a job's other cases are skipped, and after a
        failure to load they are left out.
        """

    def ask(self, job: Job, task: ListNames | Generate) -> list[Reply]:
        """What a module gives when it is not solving."""


class ProcessRunner:
    def __init__(self, progress: Progress, host: Host) -> None:
        self._shared, self._scheduler = Shared(progress, host), Scheduler(progress)
        self.host = host

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._scheduler.close()
        self._shared.pool.close()
        self._shared.stages.close()

    @property
    def cancelled(self) -> threading.Event:
        return self._scheduler.cancelled

    def code_loaded(self) -> dict[str, str]:
        """From any thread: the stamps of source files, since `start_afresh`."""
        return self._shared.code.copy()

    def cancel(self) -> None:
        """From any thread. Runs raise `CancelledError` until `start_afresh`. Servers live on."""
        self._scheduler.cancel()

    def start_afresh(self) -> None:
        self._scheduler.cancelled.clear()
        self._shared.forget()
        self._shared.pool.drop_outdated()

    def prepare_for_more(self) -> None:
        self._shared.pool.prepare_idle()

    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        return self._scheduler.in_order(self._tasks(jobs), parallel)

    def _tasks(
        self, jobs: Iterable[Job | Result]
    ) -> Iterator[Callable[[Worker[Result]], None] | Result]:
        """The user's own part 2 may read a file that their part 1 writes, so it waits for that."""
        writers: dict[PuzzleId, threading.Event] = {}
        for job in jobs:
            if isinstance(job, Result):
                yield job
                continue
            solution, done = job.solution, threading.Event()
            yield partial(self._do, job, writers.pop(solution.puzzle, None), done)
            if job.is_users_own and solution.setup.may_write:
                writers[solution.puzzle] = done

    def ask(self, job: Job, task: ListNames | Generate) -> list[Reply]:
        def work(worker: Worker[Reply]) -> None:
            for reply in function.ask(self._shared, worker, job, task):
                worker.post(reply)

        return list(self._scheduler.in_order([work], 1))

    def _do(
        self, job: Job, after: threading.Event | None, done: threading.Event, worker: Worker[Result]
    ) -> None:
        with ExitStack() as ending:
            ending.callback(done.set)
            if after:
                after.wait()
            results = ending.enter_context(closing(self._results(job, worker)))
            for result in results:
                self._shared.code.update(result.code)
                # What it prints next must come after this, and whoever reads it may stop here.
                worker.post(result, wait=job.output is Output.DIRECT)

    def _results(self, job: Job, worker: Worker[Result]) -> Generator[Result, None, None]:
        run = partial(kind_of(job.solution).run, self._shared, worker, job)
        if not job.cases:
            yield from run([])
        cases = [case for case in job.cases if job.parts_on(case)]
        deadline = time.monotonic() + (job.batch_seconds or 0)
        is_batch = job.batch_seconds is not None
        while cases:
            failures: list[Failure] = []
            done = 0
            for result in run(cases if is_batch else cases[:1]):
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
