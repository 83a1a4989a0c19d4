"""What a watch does on each save, and which files make a save."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from aoc.basics.errors import AocError, SetupError
from aoc.basics.text_files import read_input
from aoc.examples.failing import is_on_a_guess
from aoc.guest.paths import stamp_of
from aoc.guest.protocol import Probes
from aoc.inputs.cases import holds, own_case, path_for_input
from aoc.inputs.known_answers import KnownAnswers
from aoc.model.result import Result
from aoc.runner.runner import Runner
from aoc.solving.input_copies import hide_copies
from aoc.solving.on_examples import CheckRequest, check_examples
from aoc.solving.on_inputs import DayRun, RunRequest, run_day
from aoc.workspace.registry import Day
from aoc.workspace.selecting import select_days
from aoc.workspace.settings import SETTINGS_FILE


class NotFetchedError(SetupError):
    def __init__(self) -> None:
        super().__init__("There is no stored input.", "Press i to fetch it.")


class Rounds:
    """The work of a watch: the examples and then the input. A save never leads to a request, only a
    key does.
    """

    def __init__(
        self, runner: Runner, spec: str, checks: CheckRequest, request: RunRequest, *, many: bool
    ) -> None:
        runner.session.workspace.require_writable("watch")
        self.runner = runner._replace(preloads=True)
        self.request, self.many = request._replace(unsolved_first=True), many
        self.results: list[Result] = []
        """The results on the input so far. A run may still be going on."""
        self.failed_examples: list[Result] = []
        self.failed_guess: Result | None = None
        """This round's first failure on a guessed example."""
        self.data_files: set[str] = set()
        """The user's files, other than code, that this round has read."""
        self._session, self._spec, self._checks = runner.session, spec, checks
        self._days = self.days()
        self._lacks_a_module = False
        self._input_run_began = 0.0

    def days(self) -> list[Day]:
        """The days being watched. They are looked up each time, since an alternative may have come
        or gone.
        """
        return select_days(self._session, self._spec)

    def fetch_input(self) -> None:
        if not self.request.input:
            puzzle = self._days[0].puzzle
            hide_copies(self._session, puzzle, own_case(self._session, puzzle))

    def begin(self) -> None:
        workspace = self._session.workspace
        self.results, self.failed_examples, self.failed_guess = [], [], None
        self.data_files.clear()
        self._session.workspace = workspace.reloaded()
        self._days = self.days()

    def check(self) -> Iterator[Result]:
        checker = self.runner._replace(probes=Probes(post_mortem=self.runner.probes.post_mortem))
        checks = self._checks._replace(first_part=self._unsolved_part())
        self._lacks_a_module = False
        for result in check_examples(checker, self._days, checks, many=self.many):
            self._notice(result)
            if result.failed:
                self.failed_examples.append(result)
            if result.failed and is_on_a_guess(result):
                self.failed_guess = self.failed_guess or result
            yield result

    def drop_failed_guess(self) -> str | None:
        """Set that guess aside for the part that failed. Returns a sentence that says so."""
        from aoc.examples.edit import set_guesses_aside

        failed, self.failed_guess = self.failed_guess, None
        if not (failed and failed.case):
            return None
        day = self._session.workspace.registry.planned(failed.puzzle)
        return set_guesses_aside(day, [failed.case], failed.part)

    def run_input(self, show: Callable[[Result], None], *, may_fetch: bool = False) -> DayRun:
        def keep_and_show(result: Result) -> None:
            self._notice(result)
            self.results.append(result)
            show(result)

        self.results, self._input_run_began = [], time.time()
        self._session.no_requests = None if may_fetch else NotFetchedError()
        try:
            return run_day(self.runner, self._days[0], self.request, keep_and_show)
        finally:
            self._session.no_requests = None

    def has_fresh_results(self) -> bool:
        """Whether the files that `results` came from are as they were when their run began.

        A data file that is saved during a run does not count as a save, since the run may have
        written that file itself. Either way, another run could give another answer.
        """
        read = {path for result in self.results for path in result.data_files}
        ours = {path for r in self.results if r.order for path in r.order.input_paths}
        for result in self.results:
            if result.case and result.case.path:
                if stamp_of(str(result.case.path)) != result.case.stamp:
                    return False
                read -= {path for path in ours if holds(path, result.case)}
        statuses = (Path(path).stat() for path in read if Path(path).is_file())
        return all(max(s.st_mtime, s.st_ctime) < self._input_run_began for s in statuses)

    def part_to_submit(self) -> int:
        return self.request.part or self._unsolved_part()

    def inputs(self) -> set[str]:
        """The input files. A program may rewrite its own input, so these are watched only between
        runs.
        """
        workspace, paths = self._session.workspace, {self.request.input}
        with suppress(AocError, OSError):
            if given := self.request.input:
                paths = {path_for_input(self._session, self._days[0].puzzle, given)}
            paths |= {workspace.input_path(day.puzzle, self._session.account) for day in self._days}
        return {str(path) for path in paths if path}

    def folders(self) -> set[Path]:
        """The folders in which a new file could matter."""
        workspace = self._session.workspace
        files = [path for day in self._days for path in (day.home, *day.sources)]
        return {workspace.root, workspace.registry.folder, *(path.parent for path in files)}

    def files(self) -> frozenset[Path]:
        """The files to watch, in addition to whatever the jobs import."""
        workspace = self._session.workspace
        files: set[Path | None] = {workspace.root / SETTINGS_FILE}
        with suppress(AocError, OSError):  # A switch of branch may have taken the day away.
            for day in self.days():
                files |= {*day.sources, day.examples_path}
            for folder in self.folders() if self._lacks_a_module else ():
                files.update(folder.glob("*.py"))
        return frozenset(filter(None, files))

    def _notice(self, result: Result) -> None:
        self.data_files.update(filter(os.path.isfile, result.data_files))
        self._lacks_a_module |= bool(
            result.failure and result.failure.exception == "ModuleNotFoundError"
        )

    def _unsolved_part(self) -> int:
        workspace, puzzle = self._session.workspace, self._days[0].puzzle
        known, path = (
            KnownAnswers(workspace, puzzle),
            workspace.input_path(puzzle, self._session.account),
        )
        with suppress(AocError):
            if path and not self.many and known.path.exists():
                return 2 if known.for_input(read_input(path)).keys() == {1} else 1
        return 1
