"""The one way that a solution on disk is run."""

import os
import threading
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Protocol, Self

from aoc.guest.wire import Message
from aoc.runner.attempts import Attempt
from aoc.runner.calls import call
from aoc.runner.exchange import Stage
from aoc.runner.lanes import Lane, Lanes
from aoc.runner.memory import MemoryWatch
from aoc.runner.orders import Surroundings, order_for
from aoc.runner.servers import Servers
from aoc.values.case import Case
from aoc.values.job import Job, Output
from aoc.values.progress import Progress
from aoc.values.result import Failure, Fault, Result
from aoc.values.solution import Call

AFTER_A_TIMEOUT = Failure(Fault.NOT_RUN, "Not run after a timeout.")


class Runner(Protocol):
    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        """A result for each case and part, in order. A result among the jobs keeps its place.

        Each case has a fresh process. After a timeout a job's other cases are skipped, and after a
        failure to load they are left out.
        """

    def ask(self, job: Job, request: Message) -> list[Message | Failure]:
        """A module's replies to another of the guest's tasks: `names` or `generate`."""


class ProcessRunner:
    def __init__(self, progress: Progress, around: Surroundings) -> None:
        self._stage = Stage(progress, around, Servers(), MemoryWatch(), {}, {}, set())
        self._lanes = Lanes(progress)
        self.around = around

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lanes.close()
        self._stage.servers.close()

    @property
    def cancelled(self) -> threading.Event:
        return self._lanes.cancelled

    def code_loaded(self) -> dict[str, str]:
        """From any thread: the stamps of source files, since `start_afresh`."""
        return self._stage.code.copy()

    def cancel(self) -> None:
        """From any thread. Runs raise `CancelledError` until `start_afresh`. Servers live on."""
        self._lanes.cancel()

    def start_afresh(self) -> None:
        self._lanes.cancelled.clear()
        self._stage.moved.clear()
        self._stage.code.clear()
        self._stage.servers.drop_outdated()

    def prepare_for_more(self) -> None:
        self._stage.servers.prepare_idle()

    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        tasks = (partial(self._do, job) if isinstance(job, Job) else job for job in jobs)
        return self._lanes.in_order(tasks, parallel)

    def ask(self, job: Job, request: Message) -> list[Message | Failure]:
        def task(lane: Lane[Message | Failure]) -> None:
            attempt = Attempt(self._stage, lane, job, None)
            order = {**order_for(job, [], self._stage.around), **request}
            with closing(attempt.events(order)) as events:
                for event in events:
                    if event["event"] in ("names", "generated"):
                        lane.post(event)
                    elif event["event"] != "loaded":
                        lane.post(attempt.failure_in(event))

        return list(self._lanes.in_order([task], 1))

    def _do(self, job: Job, lane: Lane[Result]) -> None:
        with closing(self._results(job, lane)) as results:
            for result in results:
                self._stage.code.update(result.code)
                # What it prints next must come after this, and whoever reads it may stop here.
                lane.post(result, wait=job.output is Output.DIRECT)

    def _results(self, job: Job, lane: Lane[Result]) -> Generator[Result, None, None]:
        if not job.cases and isinstance(job.solution.way, Call):
            yield from call(self._stage, lane, job, [])
        cases = [case for case in job.cases if job.parts_on(case)]
        deadline = time.monotonic() + (job.batch_seconds or 0)
        is_batch = job.batch_seconds is not None
        while cases:
            failures: list[Failure] = []
            done = 0
            for result in self._in_one_process(job, lane, cases if is_batch else cases[:1]):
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

    def _in_one_process(
        self, job: Job, lane: Lane[Result], cases: Sequence[Case]
    ) -> Iterable[Result]:
        if isinstance(job.solution.way, Call):
            return call(self._stage, lane, job, cases)
        from aoc.runner.programs import run_program

        return run_program(self._stage, lane, job, cases[0])


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
