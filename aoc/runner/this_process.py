"""Running a function in this very process: for a notebook's cells, and for an editor's debugger."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType

from aoc.basics.temporary import new_folder
from aoc.guest import calling as calling
from aoc.guest import errors, paths, this_job
from aoc.guest import job_process as guest
from aoc.guest.isolation import files
from aoc.guest.protocol import RECURSION_LIMIT, Answers, Event, Loaded, Order, Ready, Solve
from aoc.model.job import Case, Job
from aoc.model.result import Failure, Result
from aoc.model.solution import Interpreter
from aoc.runner import returned_answers
from aoc.runner.copy_in_use import CopyInUse
from aoc.runner.failures import failure_in
from aoc.runner.one_run import Worker
from aoc.runner.orders import folder_of_the_command, order_for
from aoc.runner.runner import Runner, kind_of
from aoc.runner.shared_resources import Shared
from aoc.runner.system import deep_stack
from aoc.runner.turns import Turn

THIS_PYTHON = Interpreter(sys.executable, "the program that called aoc")


class _Events(list[Event]):
    """Takes the place of the pipes between the guest and the runner."""

    def send(self, event: Event) -> None:
        self.append(event)

    def receive(self) -> None:
        pass


class InThisProcess(Runner):
    """A runner with no limits. The user's modules are loaded afresh for each case.

    Only a function that is handed its text can run here. Any other solution gets a process.
    """

    def run(self, jobs: Iterable[Job | Result], *, with_hints: bool = True) -> Iterator[Result]:
        for job in jobs:
            if not (isinstance(job, Job) and job.cases and job.solution.is_handed_its_text):
                yield from super().run([job])
                continue
            for case in filter(job.parts_on, job.cases):
                results = self._run_here(job._replace(cases=[case]))
                yield from results
                if any(result.failure and result.failure.on_loading for result in results):
                    break

    def _run_here(self, job: Job) -> list[Result]:
        def prepared(turn: Turn[Order | Failure]) -> list[Order | Failure]:
            return [kind_of(job.solution).prepare(job, Worker(self.shared, turn))]

        [order] = self.shared.turns.in_order([Turn(prepared)], 1)
        if isinstance(order, Failure) or order.doubt:
            return list(super().run([job]))
        with _as_a_job_would_find_it(order):
            results = _call_in_its_folder(self.shared, job, order)
        return [self._with_hints(result) for result in results]


def call_loaded(shared: Shared, job: Job, case: Case) -> list[Result]:
    """Call a solution whose module is already in `sys.modules`.

    An example runs in a copy. For the user's own input, nothing around the solution is changed.
    """
    job = job._replace(cases=[case])
    order = order_for(job, shared.session, returned_answers.task_for(job))
    if case.is_example:
        return _call_in_its_folder(shared, job, order)
    this_job.begin(order._replace(root=""), events := _Events())
    return _call(job, order, events)


def _call_in_its_folder(shared: Shared, job: Job, order: Order) -> list[Result]:
    """Call a solution in the user's folder or in a copy, and then put this process back."""
    folder, variables = os.getcwd(), dict(os.environ)
    temporary, import_path = tempfile.tempdir, list(sys.path)
    order = order._replace(
        folder=order.folder or folder_of_the_command(job.solution), scratch=str(new_folder())
    )
    copy = CopyInUse(shared, job, order) if order.in_copy else None
    try:
        guest.enter(copy.order if copy else order, events := _Events())
        results = _call(job, this_job.order, events)
    finally:
        this_job.end()
        files.unwrap_all()
        tempfile.tempdir, sys.path[:] = temporary, import_path
        os.environ.clear()
        os.environ.update(variables)
        os.chdir(folder)
        shutil.rmtree(order.scratch, ignore_errors=True)
        if copy and (note := copy.give_back(is_changed=True)):
            shared.session.note_once(note)
    return list(map(copy.with_what_was_left_out, results)) if copy else results


def _call(job: Job, order: Order, events: _Events) -> list[Result]:
    assert isinstance(order.task, Solve)
    [case], failure = job.cases, None
    try:
        calling.solve(order, order.task)
    except (Exception, SystemExit) as error:
        this_job.end()
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        # This is where `%debug` and `pdb.pm` look for the last exception.
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        vars(sys)["last_exc"] = error
        this = Ready(sys.version_info[:3], sys.implementation.name, False, {})
        this = this._replace(recursion_limit=sys.getrecursionlimit())
        solution = job.solution._replace(python=THIS_PYTHON)
        failure = failure_in(errors.event_for(error), solution, this)
        has_loaded = any(isinstance(event, Loaded) for event in events)
        failure = failure._replace(on_loading=failure.on_loading or not has_loaded)
    this_job.end()
    answers = (event for event in events if isinstance(event, Answers))
    results = [
        result for event in answers for result in returned_answers.results_in(event, job, case)
    ]
    undone = job.parts_on(case)[len(results) :]
    return results + [Result(job.solution, part, case, failure=failure) for part in undone]


@contextmanager
def _as_a_job_would_find_it(order: Order) -> Iterator[None]:
    """Set this process up like a new one, and put it back afterwards.

    The user's modules are unloaded, so that an example's cached values cannot reach the input.
    """
    theirs = _take_out_modules()
    limit, arguments = sys.getrecursionlimit(), sys.argv
    baseline = guest.Baseline(order)
    guest.go_offline()
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        with deep_stack():
            yield
    finally:
        this_job.end()
        sys.argv = arguments
        baseline.undo()
        sys.setrecursionlimit(limit)
        _take_out_modules()
        sys.modules.update(theirs)


def _take_out_modules() -> dict[str, ModuleType]:
    """Unload the user's own packages, wherever they are, and those that have stand-ins.

    Our own submodules stay loaded, and so does a debugger, which is running this very code.
    """
    packages, running = {"days", "aocd"}, {"aoc", "__main__", "__mp_main__"}
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        running.add(str(frame.f_globals.get("__name__")).partition(".")[0])
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__dict__", {}).get("__file__") or "")
        if file.endswith(".py") and paths.is_own(file) and "pydev" not in file:
            packages.add(name.partition(".")[0])
    packages -= running - {"days"}
    names = [name for name in sys.modules if name == "aoc" or name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
