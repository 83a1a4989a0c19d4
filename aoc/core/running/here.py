"""Running a solution in this very process: for a notebook's cells, and for an editor's debugger."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from aoc.core.job import Case, Job
from aoc.core.result import Result
from aoc.core.running.failures import failure_in
from aoc.core.running.functions import task_for
from aoc.core.running.orders import order_for
from aoc.core.running.results import answers_in
from aoc.core.running.runner import ProcessRunner
from aoc.core.running.shared import Host
from aoc.core.running.system import deep_stack
from aoc.core.solution import Interpreter
from aoc.guest import current, errors, functions, paths
from aoc.guest import job as guest
from aoc.guest.protocol import (
    RECURSION_LIMIT,
    Answers,
    Event,
    GoOn,
    Loaded,
    Order,
    Ready,
    Setting,
    Solve,
    Touched,
)

THIS_PYTHON = Interpreter(sys.executable, "the program that called aoc")


class _NeedsProcess(BaseException):
    """It is about to use a file, for which it may need a stage."""


class _Events(list[Event]):
    def send(self, event: Event) -> None:
        self.append(event)

    def receive(self) -> GoOn:
        if isinstance(self[-1], Touched) and self[-1].how == "start":
            return GoOn()
        raise _NeedsProcess


class InThisProcess:
    """A `Runner` with no limits. The user's modules are loaded afresh for each case."""

    def __init__(self, processes: ProcessRunner) -> None:
        self._processes = processes
        self.ask = processes.ask

    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        for job in jobs:
            if not (isinstance(job, Job) and job.cases and job.solution.is_handed_the_case):
                yield from self._processes.run([job])
                continue
            for case in filter(job.parts_on, job.cases):
                try:
                    results = self._run_here(job, case)
                except _NeedsProcess:
                    results = list(self._processes.run([job._replace(cases=[case])]))
                yield from results
                if any(result.failure and result.failure.on_loading for result in results):
                    break

    def _run_here(self, job: Job, case: Case) -> list[Result]:
        order, events = order_for(job, [case], task_for(job), self._processes.host), _Events()
        protected = () if job.is_users_own else (order.setting.root,)
        with tempfile.TemporaryDirectory() as scratch:
            order = order._replace(
                setting=order.setting._replace(scratch=scratch, protected=protected),
                asks=("read",) if job.solution.setup.may_open_input else (),
            )
            with _as_a_job_would_find_it(order):
                guest.enter(order, events)
                return _call(job, case, order, events)


def call_loaded(job: Job, case: Case) -> list[Result]:
    """For a solution whose module is in `sys.modules`. Nothing around it is changed or observed."""
    order, events = order_for(job, [case], task_for(job), Host()), _Events()
    current.begin(order._replace(setting=Setting()), events)
    return _call(job, case, order, events)


def _call(job: Job, case: Case, order: Order, events: _Events) -> list[Result]:
    assert isinstance(order.task, Solve)
    failure = None
    try:
        functions.solve(order, order.task)
    except (Exception, SystemExit) as error:
        current.setting = Setting()
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        # Where `%debug` and `pdb.pm` look.
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        vars(sys)["last_exc"] = error
        this = Ready(sys.version_info[:3], sys.implementation.name, False, {})
        this = this._replace(recursion_limit=sys.getrecursionlimit())
        failure = failure_in(errors.event_for(error), job.solution, THIS_PYTHON, this)
        has_loaded = any(isinstance(event, Loaded) for event in events)
        failure = failure._replace(on_loading=failure.on_loading or not has_loaded)
    current.setting = Setting()
    answers = (event for event in events if isinstance(event, Answers))
    results = [result for event in answers for result in answers_in(event, job, case)]
    undone = job.parts_on(case)[len(results) :]
    return results + [Result(job.solution, part, case, failure=failure) for part in undone]


@contextmanager
def _as_a_job_would_find_it(order: Order) -> Iterator[None]:
    """No cache of an example's may reach the input, and no call of aocd's the site."""
    theirs = _take_out_modules(order.setting.root)
    folder, limit, arguments = Path.cwd(), sys.getrecursionlimit(), sys.argv
    baseline = guest.Baseline(order)
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        with deep_stack():
            yield
    finally:
        current.setting, sys.argv = Setting(), arguments
        os.chdir(folder)
        baseline.undo()
        sys.setrecursionlimit(limit)
        _take_out_modules(order.setting.root)
        sys.modules.update(theirs)


def _take_out_modules(root: str) -> dict[str, ModuleType]:
    """The workspace's packages, and those that have stand-ins. Our own submodules stay loaded."""
    packages = {"days", "aocd"}
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__dict__", {}).get("__file__") or "")
        if file.startswith(root + os.sep) and paths.is_own(file):
            packages.add(name.partition(".")[0])
    packages -= {"aoc", "__main__", "__mp_main__"}
    names = [name for name in sys.modules if name == "aoc" or name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
