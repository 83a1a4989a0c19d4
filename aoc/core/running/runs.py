"""One run of a solution, and what it is seen to do."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc.core.job import Case, Job, Output, Plan
from aoc.core.result import Failure, Result
from aoc.core.running import failures
from aoc.core.running.connection import Connection
from aoc.core.running.interpreters import OURS
from aoc.core.running.orders import order_for
from aoc.core.running.placement import Again, Placement
from aoc.core.running.pool import InterpreterError
from aoc.core.running.scheduler import Worker
from aoc.core.running.shared import Shared
from aoc.core.solution import CODE_SUFFIXES, Interpreter, shown
from aoc.guest import protocol, stamps
from aoc.guest.protocol import Breached, Exited, GoOn, Loaded, Order, Raised, Touched

if TYPE_CHECKING:
    from aoc.programs.input_path import Finder

OUR_PYTHON = Interpreter(sys.executable, OURS)
FILES_NAMED = 3

Happening = protocol.Product | protocol.Ran | Failure


class Run:
    def __init__(
        self,
        shared: Shared,
        worker: Worker[Any],
        job: Job,
        cases: Sequence[Case],
        plan: Plan,
        finder: "Finder | None" = None,
    ) -> None:
        self.shared, self.worker, self.job, self.cases = shared, worker, job, cases
        self.where = Placement(shared.stages, job, plan, finder)
        self.connection: Connection | None = None
        solution = job.solution
        is_moved = (solution.file, solution.python.path) in shared.moved
        self._python = OUR_PYTHON if is_moved else solution.python
        self._refusal: Failure | None = None
        """Why it did not load in the interpreter that was found for it."""
        self._why_moved = ""
        self._begin()

    @property
    def printed(self) -> str:
        return self.connection.printed if self.connection else ""

    def events(
        self, task_for: Callable[["Run"], protocol.Task | Failure]
    ) -> Generator[Happening, None, None]:
        given = 0
        while True:
            self._begin()
            self.where.begin()
            if isinstance(task := task_for(self), Failure):
                yield task
                return
            with suppress(Again), closing(self._try(task)) as events:
                products = 0
                for event in events:
                    products += isinstance(event, protocol.PRODUCTS)
                    if products > given or not isinstance(event, protocol.PRODUCTS):
                        given = max(given, products)
                        yield event
                return

    def recall_plan(self) -> None:
        """What an earlier run of this command has found out need not be found again."""
        if (known := self.shared.plans.get(self._key)) and not self.where.plan.retries:
            self.where.plan = known

    def remember_plan(self) -> None:
        plan, has_case = self.where.plan, self.where.was_read or not self.where.finder
        if has_case and not (plan.doubt or plan.has_placeholders):
            self.shared.plans[self._key] = plan._replace(
                ending=self.job.solution.setup.ending, retries=()
            )

    def plan_after(self, failure: Failure | None, *, misses_example: bool = False) -> Plan | None:
        """Another way to try."""
        if not self.where.finder or (self.where.was_read and not self.job.solution.is_program):
            return None
        from aoc.programs.retries import Outcome, next_plan

        has_printed = self.job.solution.is_program and bool(self.printed)
        facts = failure, self.where.was_read, has_printed, misses_example, self.observations
        return next_plan(Outcome(self.where.finder, self.where.plan, *facts))

    def marked(self, result: Result) -> Result:
        """With what it came from."""
        plan, root = self.where.plan, self.job.solution.root
        path = shown(Path(plan.input_path), root) if plan.input_path and self._has_opened else None
        doubt = self.where.finder and self.where.finder.doubt_about(plan, self.data_read)
        if stale := [
            at
            for at in self.data_read
            if self._withheld.get(at) not in (None, self.job.solution.file)
        ]:
            doubt = doubt or f"it read your {shown(Path(min(stale)), root)}, not the other part's"
        result = result._replace(loaded=self.loaded, input_path=path, trace=tuple(self._trace))
        # A yes to how a line is read says nothing of how the program was run.
        return result._replace(doubt=doubt, form=None) if doubt and result.answer else result

    @property
    def data_read(self) -> set[str]:
        touches = (event for event in self.observations if isinstance(event, Touched))
        return {touch.path for touch in touches if touch.how == "read"} - self.where.written

    @property
    def _withheld(self) -> dict[str, Path | None]:
        """What runs on this case have written that is not in the workspace, and whose it is."""
        solution = self.job.solution
        key = solution.puzzle, solution.name, self.cases[0].label if self.cases else ""
        return self.shared.withheld.setdefault(key, {})

    @property
    def _has_opened(self) -> bool:
        touched = {event.path for event in self.observations if isinstance(event, Touched)}
        return self.job.solution.is_command or self.where.plan.input_path in touched

    @property
    def _key(self) -> tuple[object, ...]:
        solution = self.job.solution
        return (
            solution.file,
            solution.setup,
            solution.is_program and solution.way,
            self.job.is_users_own,
        )

    def close(self, *, delivers: bool, withheld: set[str] | None = None) -> None:
        """Unless what it wrote in a stage is delivered, it is kept apart for the user to see."""
        if self.where.stage and delivers:
            self._keep_apart(self.where.stage.deliver(withheld or set()))
        elif self.where.stage:
            self._withheld.update(dict.fromkeys(self.where.written, self.job.solution.file))
            if self.job.output is not Output.DISCARDED:
                self._keep_apart(self.where.stage.written())
        self.where.leave()

    def _begin(self) -> None:
        self.observations: list[protocol.Observation] = []
        """With real paths."""
        self._trace: list[protocol.Seen] = []
        self.loaded: dict[str, str] = {}
        self._has_loaded = False

    def _order(self, task: protocol.Task) -> Order:
        file = self.job.solution.file
        order = self.where.adapted(order_for(self.job, self.cases, task, self.shared.host))
        sources = self.shared.sources.get(file, (str(file),))
        return order._replace(may_retry=self._python.was_found, sources=sources)

    def _try(self, task: protocol.Task) -> Generator[Happening, None, None]:
        solution = self.job.solution
        try:
            case = self.cases[0] if self.cases else None
            connection = Connection(self.shared, self.worker, self.job, case, self._python)
            self.connection = connection
            if self.where.stage:
                connection.with_real_paths = self.where.stage.with_real_paths
            with closing(connection.events(self._order(task))) as events:
                try:
                    for event in events:
                        yield from self._handle(event, connection)
                except Again:
                    connection.is_dropped = True
                    raise
            self._say_if_moved()
        except InterpreterError as error:
            if not self._python.was_found:
                raise
            self._move(f"has no working Python. {error.cause[:-1]}")
        finally:
            self.shared.sources[solution.file] = tuple(p for p in self.loaded if p.endswith(".py"))

    def _handle(self, event: protocol.Event | Failure, via: Connection) -> Iterator[Happening]:
        returns = not self.job.solution.is_program
        self.loaded.update(via.libraries)
        match event:
            case Loaded():
                self._has_loaded = True
            case Touched():
                self._record(touch := self.where.consider(event))
                if touch.waits:
                    via.reply(GoOn(self.where.asks(), touch.path in self.where.plan.input_paths))
            case protocol.TookInput() | protocol.HandedIn() | protocol.BeganPart():
                self.where.was_read |= isinstance(event, protocol.TookInput)
                self.observations.append(event)
            case protocol.Seen():
                self._trace.append(event)
            case protocol.Ran():
                self.where.end(self.observations)
                yield event
            case protocol.Answers() | protocol.Names() | protocol.Generated():
                self._say_if_moved()
                yield event
            case Exited(status) if status or returns:
                yield self._failed(failures.crash(status, returns=returns))
            case Failure():
                yield self._failed(event)
            case Raised() | Breached():
                failure = failures.failure_in(event, self.job.solution, self._python, via.ready)
                failure = self._failed(
                    failure._replace(message=via.with_real_paths(failure.message))
                )
                if not self._is_refusal(event):
                    yield failure
                elif self._python.was_found:
                    self._refusal = failure
                    assert isinstance(event, Raised)
                    self._move(f"does not load in {self._python.path} ({failures.summary(event)})")
                else:  # It is no better in ours.
                    self._why_moved = "" if self._refusal else self._why_moved
                    yield self._refusal or failure

    def _failed(self, failure: Failure) -> Failure:
        is_loading = not (self.job.solution.is_program or self._has_loaded)
        return failure._replace(on_loading=failure.on_loading or is_loading)

    def _is_refusal(self, event: Raised | Breached) -> bool:
        families = event.families if isinstance(event, Raised) else []
        if "ImportError" in families or "SyntaxError" in families:
            return True
        # Such as `int | None` in an older Python. A script has no stage of loading.
        is_loading = not (self._has_loaded or self.job.solution.is_program)
        return "Exception" in families and is_loading and not self.job.probes.post_mortem

    def _move(self, why: str) -> None:
        self._why_moved, self._python = why, OUR_PYTHON
        raise Again

    def _say_if_moved(self) -> None:
        if why := self._why_moved:
            solution, self._why_moved = self.job.solution, ""
            self.shared.moved.add(key := (solution.file, solution.python.path))
            message = f"{solution.place} {why}, so it runs in {OUR_PYTHON.path}."
            self.worker.post(partial(self.shared.say_once, key, message))

    def _record(self, touch: Touched) -> None:
        path, plan = touch.path, self.where.plan
        is_code = path.endswith(CODE_SUFFIXES)
        if touch.how == "write" and path in self.loaded and not is_code:
            self.loaded[path] = stamps.REWRITTEN
        if touch.how != "import":
            self.observations.append(touch)
        # All of a command's files count as code, and it may rewrite its data.
        is_data = path not in (*self.where.written, *plan.input_paths, *plan.token_paths)
        if touch.stamp and (is_code or (is_data and not self.job.solution.is_command)):
            # The first stamp stands: a file that changed during the run makes its answer stale.
            stamp = self.loaded.setdefault(path, touch.stamp)
            self.shared.code.update({path: stamp} if is_code else {})

    def _keep_apart(self, written: list[str]) -> None:
        assert self.where.stage
        solution, top = self.job.solution, self.shared.host.written
        files = sorted(path for path in written if os.path.isfile(self.where.seen(path)))
        if not (files and top and self.cases):
            return
        label = self.cases[0].label
        folder = top / str(solution.puzzle) / re.sub(r"\W+", "-", label).strip("-")
        names = [shown(Path(path), solution.root).removeprefix(Path(path).anchor) for path in files]
        with suppress(OSError):
            for path, name in zip(files, names, strict=True):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.where.seen(path), folder / name)
            listed = ", ".join(names[:FILES_NAMED]) + ", ..." * (len(names) > FILES_NAMED)
            message = f"On {label} it wrote {listed}. That is not in your folder, but in {folder}."
            self.worker.post(partial(self.shared.say_once, (solution.file, "wrote"), message))
