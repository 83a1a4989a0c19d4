"""Where a run happens, and how its case gets there.

A run begins in the cheapest place that may be right. The guest waits before each step that could
show otherwise, and if one does, the run begins again where it should have.
"""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aoc.basics.windows import as_on_disk
from aoc.core.job import Job, Plan
from aoc.core.running.stage import Stage, Stages
from aoc.core.solution import CODE_SUFFIXES
from aoc.guest import protocol, stamps
from aoc.guest.paths import is_inside
from aoc.guest.protocol import Order, Touch, Touched

if TYPE_CHECKING:
    from aoc.programs.input_path import Finder

NO_TOKEN = "0"
READ_TWICE = (
    "it read its input file, and standard input too, which held the input and not your keys"
)


class Again(Exception):
    """With a new plan, or in another interpreter."""


class Placement:
    def __init__(self, stages: Stages, job: Job, plan: Plan, finder: "Finder | None") -> None:
        """With no `finder`, the solution is handed its input and opens no file for it."""
        self._stages, self.job, self.plan, self.finder = stages, job, plan, finder
        self.stage: Stage | None = None
        self.written: set[str] = set()
        self.was_read = False
        """Whether the solution has taken its case."""

    def begin(self) -> None:
        self.leave()
        self.written, self.was_read = set(), False
        if self._may_run_in_place():
            return
        solution, plan = self.job.solution, self.plan
        top = solution.revision.copy if solution.revision else solution.root
        self.stage = stage = self._stages.take(top)
        for folder in (solution.root, self._working_folder()):
            stage.open(str(folder or top))
        for needed in filter(None, (solution.file, *plan.also_brought)):
            stage.bring(str(needed))
        for path in (*plan.input_paths, *plan.token_paths):
            stage.reserve(path)
        stage.update()
        for path in plan.token_paths:
            stage.place(path, [NO_TOKEN])
        for path in plan.input_paths:
            self._place_case(path)

    def end(self, observations: list[protocol.Observation]) -> None:
        """Another process may have read the case. In place, we leave the file's times alone."""
        is_command = self.job.solution.is_command
        has_started = any(isinstance(at, Touched) and at.how == "start" for at in observations)
        was_read_unseen = (has_started or is_command) and any(
            not self.stage or stamps.may_have_been_read(self.seen(path))
            for path in self.plan.input_paths
        )
        if was_read_unseen and self.was_read and self.stage and is_command:
            self.plan = self.plan._replace(doubt=READ_TWICE)
        self.was_read |= was_read_unseen

    def leave(self) -> None:
        if self.stage:
            self._stages.give_back(self.stage)
            self.stage = None

    def seen(self, path: Path | str) -> str:
        """As the solution sees it."""
        return self.stage.staged(str(path)) if self.stage else str(path)

    def adapted(self, order: Order) -> Order:
        """With its paths as the solution sees them, and the steps before which it waits."""
        job, plan, stage = self.job, self.plan, self.stage
        if self.finder and order.cases:
            order.cases[0] = order.cases[0]._replace(ending=self.finder.ending_for(plan))
        setting, root = order.setting, job.solution.root
        if not job.is_users_own:
            setting = setting._replace(protected=(str(root), os.path.realpath(root)))
        if stage:
            revision = job.solution.revision
            tops = (stage.root, *([str(revision.original)] if revision else []))
            moves = tuple((top, self.seen(stage.root)) for top in tops)
            elsewhere = [
                (path, self.seen(path))
                for path in (*plan.input_paths, *plan.token_paths)
                if not is_inside(path, stage.root)
            ]
            setting = setting._replace(
                root=self.seen(root),
                first=tuple(map(self.seen, setting.first)),
                later=tuple(map(self.seen, setting.later)),
                stage=stage.top,
                moves=moves,
                redirects=(*elsewhere, *((at, self.seen(stage.root)) for at in plan.redirected)),
                protected=(*tops, *map(os.path.realpath, tops)),
            )
            folder = self._working_folder()
            order = order._replace(
                file=order.file and self.seen(order.file), cwd=self.seen(folder) if folder else None
            )
            if order.err == "inherit" and isinstance(order.task, protocol.RunCommand):
                order = order._replace(err=protocol.STDERR_FILE)  # To put its paths right.
        setting = setting._replace(
            input_paths=tuple(map(self.seen, plan.input_paths)), is_offline=plan.has_placeholders
        )
        return order._replace(setting=setting, asks=self.asks())

    def asks(self) -> tuple[Touch, ...]:
        if not self.finder:
            return ()
        if self.stage:
            return ("read",) if self.plan.input_path else ("read", "look")
        if self.plan.input_path:
            return () if self.was_read else ("read", "write")
        return ("read", "look") if self.was_read else ("read", "look", "write")

    def consider(self, event: Touched) -> Touched:
        """Returns it with its real path, unless it shows that the run must begin `Again`."""
        real = self.stage.real(event.path) if self.stage else event.path
        touch, is_absolute = event._replace(path=self._spelt(real)), real == event.path
        if not self.stage:
            self._check_in_place(touch)
        elif touch.how != "import":
            self._check_staged(touch, self.stage, is_absolute=is_absolute)
        if self.finder and touch.how in ("read", "look"):
            self._look_for_input(touch, self.finder, is_absolute=is_absolute)
        if touch.how == "write":
            self.written.add(touch.path)
        return touch

    def _may_run_in_place(self) -> bool:
        plan, finder = self.plan, self.finder
        if plan.needs_stage or self.job.solution.revision:
            return False
        if not self.job.is_users_own:
            return not (finder or self.job.solution.setup.may_write)  # Until it is about to.
        return not (finder and plan.input_path) or finder.holds_case(plan.input_path, plan.ending)

    def _place_case(self, path: str) -> None:
        assert self.stage and self.finder
        self.stage.reserve(path)
        if not os.path.isdir(folder := self.seen(os.path.dirname(path))) or self._is_linked(folder):
            self.stage.update()
        self.stage.place(path, self.finder.content_for(self.plan))
        stamps.forget_reading(self.seen(path))

    def _is_linked(self, staged: str) -> bool:
        assert self.stage
        return not is_inside(os.path.realpath(staged), self.stage.top)

    def _working_folder(self) -> Path | None:
        """None leaves it as it is."""
        solution = self.job.solution
        if self.plan.folder:
            return Path(self.plan.folder)
        if solution.setup.folder or not self.stage:
            return solution.setup.folder
        here = Path.cwd()
        if (revision := solution.revision) and here.is_relative_to(revision.original):
            return revision.copy / here.relative_to(revision.original)
        return here

    def _again(self, **changes: Any) -> None:
        self.plan = self.plan._replace(**changes)
        raise Again

    def _spelt(self, path: str) -> str:
        """One file has one name, though Windows and macOS open it by others."""
        spell = partial(as_on_disk, top=str(self.job.solution.root))
        path = spell(path)
        return next((known for known in self.plan.input_paths if spell(known) == path), path)

    def _check_staged(self, touch: Touched, stage: Stage, *, is_absolute: bool) -> None:
        solution, path = self.job.solution, touch.path
        if touch.how == "start":  # So nothing that the process is likely to write is a link.
            stage.bring(str((solution.file or solution.root / "_").parent))
            stage.update()
        elif is_absolute:
            top = str(solution.revision.original) if solution.revision else stage.root
            spelling = None if path.endswith(CODE_SUFFIXES) else _spelling_of(top, path)
            if spelling and spelling not in self.plan.redirected:
                self._again(redirected=(*self.plan.redirected, spelling))
        elif path not in self.plan.also_brought and (
            stage.lacks(path) or (touch.how == "write" and stage.lacks(os.path.dirname(path)))
        ):
            stage.bring(path)
            self.plan = self.plan._replace(also_brought=(*self.plan.also_brought, path))
            if not touch.waits:
                raise Again
            stage.update()
        elif touch.how == "write" and self._is_linked(self.seen(path)):
            # A pool's worker cannot wait for the copy, so its whole folder is there next time.
            needed = path if touch.waits else os.path.dirname(path)
            is_news = not stage.is_brought(needed)
            stage.bring(needed)
            if is_news and not touch.waits:
                self._again(also_brought=(*self.plan.also_brought, needed))
            stage.update()
        elif touch.how == "read" and stage.has_changed(path):
            self.written.add(path)

    def _check_in_place(self, touch: Touched) -> None:
        plan, finder, path = self.plan, self.finder, touch.path
        if not (touch.waits and touch.how in ("write", "start")):
            return
        if not self.job.is_users_own:
            self._again(needs_stage=True)
        elif finder and touch.how == "write" and not self.was_read:
            # It may yet turn out to need a stage, and must not have written twice by then. Nor may
            # a downloader, which has no token here, write the site's refusal over the input.
            if path == plan.input_path or finder.is_input(touch, plan):
                self._again(input_path=path, needs_stage=True)
            if not (plan.input_path or finder.is_handed_the_case):
                self._again(needs_stage=True)

    def _look_for_input(self, touch: Touched, finder: "Finder", *, is_absolute: bool) -> None:
        plan, path = self.plan, touch.path
        if path in plan.input_paths:
            if self.stage and touch.waits and path in self.written and not self.was_read:
                self._place_case(path)
            self.was_read |= touch.how == "read"
            return
        if path in self.written and (self.was_read or not finder.is_input(touch, plan)):
            return
        if finder.is_input(touch, plan):
            is_theirs = self.job.is_users_own and finder.holds_case(path, plan.ending)
            if self.stage and is_theirs and not plan.retries and path not in self.written:
                self._again(input_path=path, needs_stage=False)
            is_too_late = not touch.waits or (self.was_read and plan.input_path)
            if not is_theirs and (not self.stage or is_too_late):
                self._again(input_path=path)
            self.plan = plan._replace(input_path=path)
        elif self.stage and finder.is_another_place(touch, plan):
            self.plan = plan._replace(also_at=(*plan.also_at, path))
        else:
            return
        if self.stage:
            if not touch.waits or (is_absolute and not is_inside(path, self.stage.root)):
                raise Again
            self._place_case(path)
        self.was_read |= touch.how == "read"


def _spelling_of(folder: str, path: str) -> str | None:
    """The start of the path that leads to that folder, perhaps through a link."""
    real = os.path.realpath(folder)
    return next((str(at) for at in Path(path).parents if os.path.realpath(at) == real), None)
