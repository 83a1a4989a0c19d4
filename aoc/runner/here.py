"""Running a solution in this very process: for a notebook's cells, and for an editor's debugger."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from aoc.guest import calls, case_in_hand, errors, own_code, surroundings
from aoc.guest.job import RECURSION_LIMIT
from aoc.guest.wire import Message
from aoc.runner import judging
from aoc.runner.explaining import failure_in
from aoc.runner.orders import Surroundings, order_for
from aoc.runner.runner import ProcessRunner
from aoc.runner.stack import deep_stack
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.result import Failure, Result
from aoc.values.solution import Call, Interpreter

THIS_PYTHON = Interpreter(sys.executable, "the program that called aoc")
THIS_VERSION = {"version": sys.version_info[:3], "implementation": sys.implementation.name}


class InThisProcess:
    """A `Runner` with no limits. The user's modules are loaded afresh for each case."""

    def __init__(self, processes: ProcessRunner) -> None:
        self._processes = processes
        self.ask = processes.ask

    def run(self, jobs: Iterable[Job | Result], parallel: int = 1) -> Iterator[Result]:
        for job in jobs:
            if not (isinstance(job, Job) and isinstance(job.solution.way, Call) and job.cases):
                yield from self._processes.run([job])
                continue
            for case in filter(job.parts_on, job.cases):
                order = order_for(job, [case], self._processes.around)
                with _as_a_job_would_find_it(order):
                    results = _call(job, case, order)
                yield from results
                if any(result.failure and result.failure.on_loading for result in results):
                    break


def call_loaded(job: Job, case: Case) -> list[Result]:
    """For a solution whose module is in `sys.modules`. Nothing around it is changed."""
    order = order_for(job, [case], Surroundings())
    case_in_hand.setting = {**order["setting"], "scratch": os.devnull}
    try:
        return _call(job, case, order)
    finally:
        case_in_hand.setting = {}


def _call(job: Job, case: Case, order: Message) -> list[Result]:
    events: list[Message] = []
    failure: Failure | None = None
    case_in_hand.was_read = False
    case_in_hand.take(case.text, case.all_params)
    try:
        calls.solve(order, lambda event, **facts: events.append({"event": event, **facts}))
    except (Exception, SystemExit) as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        # Where `%debug` and `pdb.pm` look.
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        vars(sys)["last_exc"] = error
        failed = {"event": "failed", **errors.facts_of(error)}
        facts = {**THIS_VERSION, "recursion_limit": sys.getrecursionlimit()}
        failure = failure_in(failed, job.solution, THIS_PYTHON, facts, loaded=bool(events))
    results = [
        result
        for event in events
        if event["event"] == "answers"
        for result in judging.answers_in(event, job, case, {})
    ]
    undone = job.parts_on(case)[len(results) :]
    return results + [Result(job.solution, part, case, failure=failure) for part in undone]


@contextmanager
def _as_a_job_would_find_it(order: Message) -> Iterator[None]:
    """No cache of an example's may reach the input, and no call of aocd's the site."""
    root = order["setting"]["root"]
    theirs = _take_out_modules(root)
    path, folder, limit = list(sys.path), Path.cwd(), sys.getrecursionlimit()
    with tempfile.TemporaryDirectory() as scratch, deep_stack():
        surroundings.enter({**order["setting"], "scratch": scratch}, order["first"])
        sys.setrecursionlimit(RECURSION_LIMIT)
        os.chdir(order["cwd"] or folder)
        try:
            yield
        finally:
            os.chdir(folder)
            surroundings.leave()
            sys.setrecursionlimit(limit)
            sys.path[:] = path
            _take_out_modules(root)
            sys.modules.update(theirs)


def _take_out_modules(root: str) -> dict[str, ModuleType]:
    """The workspace's packages, and those that have stand-ins. Our own submodules stay loaded."""
    packages = {"days", "aocd"}
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__dict__", {}).get("__file__") or "")
        if file.startswith(root + os.sep) and own_code.is_own(file):
            packages.add(name.partition(".")[0])
    packages -= {"aoc", "__main__", "__mp_main__"}
    names = [name for name in sys.modules if name == "aoc" or name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
