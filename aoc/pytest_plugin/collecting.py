"""The pytest items: one for each example, part and implementation, judged as by `aoc test`."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from aoc.basics.errors import AocError
from aoc.basics.text import inert, without_tokens
from aoc.examples.store import read_examples
from aoc.guest.imports import pin_days
from aoc.inputs.cases import stored_cases
from aoc.model.job import Case, Job, Output, Progress
from aoc.model.result import Result, Status
from aoc.model.solution import Solution
from aoc.programs import DISCOVERY
from aoc.runner.runner import Runner
from aoc.runner.shared_resources import Shared
from aoc.solving.many_days import as_results
from aoc.solving.on_examples import EXAMPLE_TIMEOUT_SECONDS
from aoc.solving.roster import roster_of
from aoc.workspace.outline import outline_of
from aoc.workspace.registry import Day
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace


class _CapturedProgress(Progress):
    """Prints notes and a solution's output, which pytest shows under an item that fails."""

    def note(self, message: str) -> None:
        print(inert(message), file=sys.stderr)

    def printed(self, job: Job, case: Case | None, text: str, *, to_stderr: bool) -> None:
        print(without_tokens(text), end="", file=sys.stderr if to_stderr else sys.stdout)


class WorkspacePlugin:
    def __init__(self, start: Path) -> None:
        self.start = start
        self._resources = ExitStack()

    @cached_property
    def session(self) -> Session:
        try:
            return Session(find_workspace(self.start, DISCOVERY), _CapturedProgress())
        except AocError as error:
            raise pytest.UsageError(str(error)) from None

    @cached_property
    def runner(self) -> Runner:
        shared = self._resources.enter_context(closing(Shared(self.session)))
        # What a solution prints is relayed, so that a token in it can be hidden from a CI log.
        runner = Runner(self.session, shared, output=Output.RELAYED, preloads=True)
        return runner.with_timeout(EXAMPLE_TIMEOUT_SECONDS)

    @cached_property
    def days_by_file(self) -> dict[Path, Day]:
        days = self.session.workspace.registry.all()
        return {_located(path): day for day in days for path in (day.path, day.examples_path)}

    @cached_property
    def solution_files(self) -> set[Path]:
        return {_located(path) for day in self.days_by_file.values() for path in day.sources}

    def pytest_sessionstart(self) -> None:
        """Let the user's own tests import `days`, if that folder really holds days."""
        days = (day for day in self.days_by_file.values() if day.home.exists())
        if any(day.puzzle.day or day.examples_path.exists() for day in days):
            pin_days(str(self.session.workspace.root))

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        day = self.days_by_file.get(path := _located(file_path))
        if day is None:
            return None
        # A day is collected once. If its solution is outside days/, it is collected at its examples
        # file, so that `testpaths = ["days"]` still finds it.
        leader = (
            day.path
            if day.path == day.home or not day.examples_path.exists()
            else day.examples_path
        )
        if path != _located(leader) and not parent.session.isinitpath(file_path):
            return None
        return DayFile.from_parent(parent, path=file_path, plugin=self, day=day)

    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module | None:
        if _located(module_path) not in self.solution_files:
            return None
        return SolutionModule.from_parent(parent, path=module_path)

    def pytest_unconfigure(self) -> None:
        self._resources.close()


class SolutionModule(pytest.Module):
    """A solution's file, which pytest imports only if the file has tests of its own.

    pytest would otherwise import any file that is named on its command line. That runs a script,
    with no input and in the user's own folder.
    """

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        names = outline_of(self.path).names
        has_tests = any(self._is_a_test(name, node) for name, node in names.items())
        return super().collect() if has_tests else []

    def _is_a_test(self, name: str, node: ast.AST | None) -> bool:
        if isinstance(node, ast.ClassDef):
            is_a_test_case = any("TestCase" in ast.unparse(base) for base in node.bases)
            return is_a_test_case or self.classnamefilter(name)
        # A name with no function behind it is more likely data, as `test_input` is.
        return node is not None and self.funcnamefilter(name)


class DayFile(pytest.File):
    def __init__(self, *, plugin: WorkspacePlugin, day: Day, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plugin, self.day = plugin, day

    def collect(self) -> Iterator[pytest.Item]:
        """Make the day's items.

        A broken day becomes a failing item, because an error during collection would stop every
        other day too.
        """
        try:
            cases = read_examples(self.day)
            if self.config.getoption("aoc_real"):
                cases += stored_cases(self.plugin.session, self.day.puzzle)
            if not cases:
                return
            solutions, broken = roster_of(self.plugin.runner, self.day)
        except AocError as error:
            yield SolutionItem.from_parent(
                self, name="files", subject=as_results(self.day, error, 1, None)[0]
            )
            return
        for result in self._not_loading(solutions):
            solutions = [
                solution for solution in solutions if solution.file != result.solution.file
            ]
            broken.append(result)
        for impl, result in {result.impl: result for result in broken}.items():
            yield SolutionItem.from_parent(self, name=f"{impl}-import", subject=result)
        names: set[str] = set()
        for part, solution in ((p, s) for p in self.day.parts() for s in solutions if p in s.parts):
            for number, case in enumerate(cases, 1):
                if part in case.expected and case.is_for(solution.name, part):
                    name = f"part{part}-{solution.name}-{_slug(case)}"
                    name += f"-{number}" if name in names else ""
                    names.add(name)
                    job = self.plugin.runner.job(solution, [case], part)._replace(may_share=True)
                    yield SolutionItem.from_parent(self, name=name, subject=job)

    def _not_loading(self, solutions: list[Solution]) -> list[Result]:
        """A result for each module that cannot be imported, so that it fails once and not on every
        example.
        """
        runner = self.plugin.runner._replace(output=Output.DISCARDED)
        modules = {s.file: s for s in reversed(solutions) if not s.is_program}
        try:
            return list(runner.run(runner.job(solution, []) for solution in modules.values()))
        except AocError:  # Each item will report what is wrong with the interpreter.
            return []


class SolutionItem(pytest.Item):
    def __init__(self, *, subject: Job | Result, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.subject = subject

    def runtest(self) -> None:
        assert isinstance(self.parent, DayFile)
        subject = self.subject
        if isinstance(subject, Job) and not subject.cases[0].is_example:
            subject = subject._replace(limits=subject.limits._replace(timeout=None))
        try:
            [result] = self.parent.plugin.runner.run([subject])
        except AocError as error:
            [result] = as_results(self.parent.day, error, 1, None)
        if result.failed:
            pytest.fail(_explanation(result), pytrace=False)
        if result.status is not Status.RIGHT:
            pytest.skip(inert(result.error or "unsolved"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} {self.name}"


def _located(path: Path) -> Path:
    """The path with its folder resolved, for comparing.

    A file that is a link keeps its own name.
    """
    return path.parent.resolve() / path.name


def _slug(case: Case) -> str:
    label = case.label.removeprefix('example "')
    return re.sub(r"[^\w./]+", "_", label).strip("_")


def _explanation(result: Result) -> str:
    mismatch = f"expected: {result.expected}\n  actual: {result.answer}"
    return inert("\n".join(filter(None, [result.traceback, result.error or mismatch, result.hint])))
