"""Turning jobs into results. This is the one way in which a solution on disk is run."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol, cast

from aoc.basics.calendar import PuzzleId
from aoc.guest.protocol import Generate, Generated, ListNames, Names, Order, Probes
from aoc.model.job import Case, Job, Limits, Output
from aoc.model.result import Failure, Fault, Result, Status
from aoc.model.solution import Function, Solution
from aoc.runner import returned_answers
from aoc.runner.one_run import Run, Worker
from aoc.runner.orders import order_for
from aoc.runner.shared_resources import Shared
from aoc.runner.system import cores
from aoc.runner.turns import Turn
from aoc.workspace.session import Session

AFTER_A_TIMEOUT = Failure(Fault.NOT_RUN, "Not run after a timeout.")

Reply = Names | Generated | Failure


class Runnable(Protocol):
    """A kind of solution, as the runner uses it."""

    def prepare(self, job: Job, worker: Worker) -> Order | Failure:
        """Work out how to run the job, or why it cannot be run. All guessing happens here."""

    def read(self, run: Run) -> Iterator[Result]:
        """Follow the run to its end, and give a result for each part of each case that it did.

        It must do the job's first case, and may leave the others. For a job with no cases, it
        gives results only if the solution fails to load.
        """


class Runner(NamedTuple):
    """What a command runs solutions with, and the flags that apply to all its jobs."""

    session: Session
    shared: Shared
    python: str | None = None
    """The interpreter that `--python` names."""
    limits: Limits = Limits()
    probes: Probes = Probes()
    output: Output = Output.DIRECT
    preloads: bool = False
    parallel: int = 1
    is_for_posting: bool = False
    has_keyboard: bool = True

    def with_timeout(self, seconds: float | None) -> "Runner":
        return self._replace(limits=self.limits._replace(timeout=seconds))

    def on_every_core(self, jobs: int | None = None) -> "Runner":
        """A runner that does jobs side by side, unless a debugger needs the terminal to itself."""
        if self.probes.post_mortem:
            return self
        return self._replace(parallel=jobs or cores(), output=Output.RELAYED)

    def for_posting(self) -> "Runner":
        """A runner that reuses nothing from earlier runs: no loaded library, and no build."""
        return self._replace(preloads=False, is_for_posting=True)

    def job(self, solution: Solution, cases: Sequence[Case], part: int | None = None) -> Job:
        job = Job(solution, cases, part, self.limits, self.probes, self.output, self.preloads)
        return job._replace(is_for_posting=self.is_for_posting, has_keyboard=self.has_keyboard)

    def run(self, jobs: Iterable[Job | Result], *, with_hints: bool = True) -> Iterator[Result]:
        """A result for each case and part, in order. A ready result among the jobs keeps its place.

        Each case has a fresh process. After a timeout, a job's other cases are skipped. After a
        failure to load, they are left out.
        """
        for result in self.shared.turns.in_order(self._turns_for(jobs), self.parallel):
            yield self._with_hints(result) if with_hints else result

    def ask(self, job: Job, task: ListNames | Generate) -> list[Reply]:
        """Import a solution's module to list its functions, or to call its generator."""

        def replies(turn: Turn[Reply]) -> Iterator[Reply]:
            with Run(Worker(self.shared, turn), job, order_for(job, self.session, task)) as run:
                yield from (event for event in run if isinstance(event, Reply))

        return list(self.shared.turns.in_order([Turn(replies)], 1))

    def ends_debugging(self, result: Result) -> bool:
        """Whether the user has just left a debugger, and so wants to edit rather than go on."""
        was_post_mortem = self.probes.post_mortem and result.status is Status.ERROR
        return was_post_mortem or result.fault is Fault.DEBUGGER_QUIT

    def _turns_for(self, jobs: Iterable[Job | Result]) -> Iterator[Turn[Result]]:
        # The user's part 2 may read a file that their part 1 writes, so it waits for part 1.
        writers: dict[PuzzleId, Turn[Result]] = {}
        for job in jobs:
            if isinstance(job, Result):
                yield Turn(partial(_as_it_is, job))
                continue
            after = writers.pop(job.solution.puzzle, None)
            # A job that prints straight to the terminal waits until its result has been shown.
            turn = Turn(partial(self._do, job, after), waits=job.output is Output.DIRECT)
            if job.is_users_own and job.solution.context.may_write:
                writers[job.solution.puzzle] = turn
            yield turn

    def _do(self, job: Job, after: Turn[Result] | None, turn: Turn[Result]) -> Iterator[Result]:
        """The job's results, from as many runs as its cases need."""
        if after:
            after.future.exception()
        worker, is_batch = Worker(self.shared, turn), job.batch_seconds is not None
        if not job.cases:
            yield from run_once(job, worker)
        cases = [case for case in job.cases if job.parts_on(case)]
        deadline = time.monotonic() + (job.batch_seconds or 0)
        while cases:
            failures: list[Failure] = []
            done = 0
            for result in run_once(job._replace(cases=cases[:] if is_batch else cases[:1]), worker):
                assert result.case
                failures += filter(None, [result.failure])
                done += result.part == job.parts_on(result.case)[-1]
                yield result
            del cases[: max(1, done)]
            if any(failure.on_loading for failure in failures):
                return
            if is_batch and (failures or time.monotonic() > deadline):
                return
            if any(failure.kind is Fault.TIMEOUT for failure in failures):
                for case in cases:
                    yield from _failed(job, case, AFTER_A_TIMEOUT)
                return

    def _with_hints(self, result: Result) -> Result:
        """Add to a failing example's result the hints that the example itself may be at fault."""
        if not (result.is_example and result.failed):
            return result
        if result.failure and result.failure.on_loading:
            return result
        from aoc.examples.hints import hints_for  # A run on an input needs no examples.

        hints = hints_for(self.session, result)
        return result._replace(advice=(*result.advice, *hints))


def run_once(job: Job, worker: Worker) -> Iterator[Result]:
    """The three steps of every run: prepare an order, carry it out, and read the results."""
    kind = kind_of(job.solution)
    order = kind.prepare(job, worker)
    if isinstance(order, Failure):
        yield from _failed(job, job.cases[0] if job.cases else None, order)
    elif job.cases or not order.prints_answers:  # A program cannot be loaded without being run.
        with Run(worker, job, order) as run:
            for result in kind.read(run):
                yield run.with_its_facts(result)


def kind_of(solution: Solution) -> Runnable:
    """A plain function is run by us. Any other kind brings its own `prepare` and `read`."""
    if isinstance(solution.kind, Function):
        return returned_answers
    return cast(Runnable, solution.kind)


def _failed(job: Job, case: Case | None, failure: Failure) -> list[Result]:
    parts = job.parts_on(case) if case else job.parts
    return [Result(job.solution, part, case, failure=failure) for part in parts]


def _as_it_is(result: Result, _: Turn[Result]) -> list[Result]:
    return [result]
