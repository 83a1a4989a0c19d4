"""The items: one for each example, part and implementation, judged as `aoc test` judges them."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from aoc.registry.catalog import Day
from aoc.registry.importer import pin_days
from aoc.values.case import Case
from aoc.values.errors import AocError
from aoc.values.progress import Progress
from aoc.values.result import Result, Status
from aoc.values.text import inert
from aoc.worker.client import Worker
from aoc.worker.protocol import Failure, Solver
from aoc.workflows.cases import stored_cases
from aoc.workflows.check import EXAMPLE_TIMEOUT_SECONDS
from aoc.workflows.judge import Judge, judged
from aoc.workflows.session import Session
from aoc.workspace.examples import read_examples
from aoc.workspace.root import find_workspace


class WorkspacePlugin:
    def __init__(self, start: Path) -> None:
        self.start = start
        self.worker = Worker(Progress())

    @cached_property
    def session(self) -> Session:
        try:
            return Session(find_workspace(self.start), Progress())
        except AocError as error:
            raise pytest.UsageError(str(error)) from None

    @cached_property
    def days_by_file(self) -> dict[Path, Day]:
        days = self.session.workspace.catalog.all()
        return {path: day for day in days for path in (day.path, day.examples_path)}

    def pytest_sessionstart(self) -> None:
        """Lets users' own tests import their days, unless `days` is somebody's ordinary package."""
        if any(day.puzzle.day or day.examples_path.exists() for day in self.days_by_file.values()):
            pin_days(self.session.workspace.catalog.folder)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        path = file_path.parent.resolve() / file_path.name
        day = self.days_by_file.get(path)
        if day is None or (path != day.path and not parent.session.isinitpath(file_path)):
            return None
        return DayFile.from_parent(parent, path=file_path, plugin=self, day=day)

    def pytest_unconfigure(self) -> None:
        self.worker.close()


class DayFile(pytest.File):
    def __init__(self, *, plugin: WorkspacePlugin, day: Day, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plugin, self.day = plugin, day

    def collect(self) -> Iterator[pytest.Item]:
        """A day's trouble is a failing item: a collection error would stop every other day."""
        try:
            cases = read_examples(self.day)
            if self.config.getoption("aoc_real"):
                cases += stored_cases(self.plugin.session, self.day.puzzle)
            if not cases:
                return
            roster = Judge(self.plugin.worker, EXAMPLE_TIMEOUT_SECONDS, preload=True).roster(
                self.day
            )
        except AocError as error:
            failure = Failure(Status.ERROR, str(error))
            yield Check.from_parent(self, name="files", solver=Solver("", 1), subject=failure)
            return
        for impl, (solver, failure) in {
            s.impl: (s, f) for s, f in roster.unloadable.items()
        }.items():
            yield Check.from_parent(self, name=f"{impl}-import", solver=solver, subject=failure)
        names: set[str] = set()
        for solver in roster.solvers:
            for number, case in enumerate(cases, 1):
                if solver.part in case.expected:
                    name = f"part{solver.part}-{solver.impl}-{_slug(case)}"
                    name += f"-{number}" * (name in names)
                    names.add(name)
                    yield Check.from_parent(self, name=name, solver=solver, subject=case)


class Check(pytest.Item):
    def __init__(self, *, solver: Solver, subject: Case | Failure, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.solver, self.subject = solver, subject

    def runtest(self) -> None:
        assert isinstance(self.parent, DayFile)
        day, subject = self.parent.day, self.subject
        if isinstance(subject, Failure):
            result = judged(day, self.solver, None, subject)
        else:
            timeout = EXAMPLE_TIMEOUT_SECONDS if subject.is_example else None
            judge = Judge(self.parent.plugin.worker, timeout, preload=True)
            result = judge.solve(day, self.solver, subject)
        if result.failed:
            pytest.fail(_explanation(result), pytrace=False)
        if result.status is not Status.RIGHT:
            pytest.skip(result.error or "unsolved")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} {self.name}"


def _slug(case: Case) -> str:
    label = case.label.removeprefix('example "')
    return re.sub(r"[^\w./]+", "_", label).strip("_")


def _explanation(result: Result) -> str:
    mismatch = f"expected: {result.expected}\n  actual: {result.answer}"
    return inert("\n".join(filter(None, [result.traceback, result.error or mismatch, result.hint])))
