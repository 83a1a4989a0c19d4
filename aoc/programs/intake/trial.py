"""Checking a guess at how a program takes its input, by starting the program in a copy.

A trial ends as soon as the program has its input, and nobody sees what it prints. If the program
reaches for its input in another way than was guessed, it is started once more, with the input
there. A trial never changes the program, and gives it no other data than its input.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.guest.paths import is_inside
from aoc.guest.protocol import Order, TookInput, Touched
from aoc.inputs import file_names
from aoc.model.job import Job, Limits, Output
from aoc.model.result import Failure
from aoc.model.solution import Solution
from aoc.programs.intake.input_files import TRIAL, InputFiles, Intake
from aoc.runner.one_run import Run, Worker

TRIAL_SECONDS = 3.0
FROM_A_MISSING_ARGUMENT = ("SystemExit", "IndexError")
# These are what an empty last line does to `int`, to an index, to a match or to unpacking.
FROM_AN_EMPTY_LINE = ("ValueError", "IndexError", "KeyError", "AttributeError", "TypeError")
SPLITS_LINES = re.compile(rb"""split\(r?['"]\\n|in (sys\.stdin|open\(.*\)|\w+)\.read\(\)[:\]]""")
STRIPS = re.compile(rb"read(_text)?\(\)\.r?strip\(")


class Start(NamedTuple):
    """What one start of the program has shown."""

    intake: Intake
    """What was tried."""
    touches: list[Touched]
    takings: list[TookInput]
    better_path: str | None = None
    """A file that the program reached for, and that has a better claim to be its input."""
    failure: Failure | None = None

    @property
    def exception(self) -> str | None:
        return self.failure.exception if self.failure else None

    def took_from(self, way: str) -> bool:
        return any(taking.way == way for taking in self.takings)

    def paths(self, how: str) -> list[str]:
        return list(dict.fromkeys(touch.path for touch in self.touches if touch.how == how))


def tried(
    job: Job,
    worker: Worker,
    files: InputFiles,
    guess: Intake,
    order_with: Callable[[Intake], Order],
) -> Intake:
    """How the program takes its input. If the trial does not show that, the `guess` stands."""
    limits = Limits(TRIAL_SECONDS, job.limits.memory)
    quiet = Job(job.solution, job.cases[:1], job.part, limits, output=Output.DISCARDED)
    quiet = quiet._replace(preloads=job.preloads)

    def start(intake: Intake) -> Start:
        with Run(worker, quiet, order_with(intake)._replace(is_trial=True)) as run:
            return _watch(run, files, intake)

    seen = start(guess)
    is_settled = seen.takings and not seen.better_path
    if not is_settled and (second_guess := _second_guess(seen, files)):
        seen = start(second_guess)
    return _confirmed(seen) if seen.takings else _with_overwriting(guess, seen, files)


def _watch(run: Run, files: InputFiles, intake: Intake) -> Start:
    seen = Start(intake, [], [])
    for event in run:
        if isinstance(event, TookInput):
            seen.takings.append(event)
            if not _is_there_more_to_see(event, run, intake):
                break
        elif isinstance(event, Failure):
            seen = seen._replace(failure=event)
        elif isinstance(event, Touched):
            seen.touches.append(event)
            if _is_better_path(event, seen, files):
                return seen._replace(better_path=event.path)
    return seen


def _is_there_more_to_see(taking: TookInput, run: Run, intake: Intake) -> bool:
    if run.job.solution.is_command:  # It is ended for us, and all that it has read comes at once.
        return True
    # A helper that downloads the input goes on to save it, in the file that it would rather read.
    if taking.way == "a download" and not intake.path:
        return True
    return _may_trip_on_newline(run, intake)


def _is_better_path(touch: Touched, seen: Start, files: InputFiles) -> bool:
    intake = seen.intake
    if touch.path in intake.paths:
        return False
    is_saving_a_download = touch.how == "write" and seen.took_from("a download")
    if not is_saving_a_download and (seen.takings or touch.how == "write"):
        return False
    # A name with no suffix, on another program's command line, may be a folder or a program.
    if touch.how == "name" and not file_names.is_surely_a_file(touch.path):
        return False
    return files.is_input(touch.path, intake.path)


def _second_guess(seen: Start, files: InputFiles) -> Intake | None:
    """Another way to offer the input, to a program that did not take it."""
    intake, solution = seen.intake, files.solution
    if seen.better_path:
        return _with_path(intake, seen.better_path, solution)
    may_want_argument = files.clues.argument or seen.exception in FROM_A_MISSING_ARGUMENT
    if solution.is_program and may_want_argument and not intake.takes_argument:
        return intake._replace(takes_argument=True, path=None)
    # A program that passes over the input file that its source names has been left on a sample.
    if intake.path or (seen.failure and seen.exception != "FileNotFoundError"):
        return None
    # If a program reads just one data file, such as `calories.txt`, that file is its input.
    data = [
        path
        for path in seen.paths("read")
        if files.likeness(path) and path not in seen.paths("write")
        if is_inside(path, str(solution.root)) or not os.path.exists(path)
    ]
    return intake._replace(path=data[0]) if len(data) == 1 else None


def _with_path(intake: Intake, path: str, solution: Solution) -> Intake:
    """If a path such as `data/01` leads somewhere only from further up, the program works there."""
    usual, root = solution.context.folder, solution.root
    if usual and is_inside(path, str(usual)) and not os.path.isdir(os.path.dirname(path)):
        name = os.path.relpath(path, usual)
        for folder in (folder for folder in usual.parents if folder.is_relative_to(root)):
            if (folder / name).parent.is_dir():
                return intake._replace(path=str(folder / name), folder=folder)
    return intake._replace(path=path)


def _confirmed(seen: Start) -> Intake:
    """The intake of a program that has taken its input, without the ways that it did not use."""
    offered = seen.intake
    read = [path for path in seen.paths("read") if path in offered.paths]
    # Once a script has its input in another way, `input()` is a question for the user.
    is_piped = seen.took_from("standard input")
    intake = offered._replace(found_by=TRIAL, is_piped=is_piped, path=None, also_at=())
    if seen.exception in FROM_AN_EMPTY_LINE:
        intake = intake._replace(ending="")
    if not read:
        return intake._replace(reads_argument=offered.takes_argument and not is_piped)
    uses = [touch.how for touch in seen.touches if touch.path == read[0]]
    is_written_first = "write" in uses[: uses.index("read")]
    return intake._replace(path=read[0], is_confirmed=True, overwrites_path=is_written_first)


def _with_overwriting(guess: Intake, seen: Start, files: InputFiles) -> Intake:
    """The guess, marked if the program began to write over an input file of the user's.

    A download does that and then fails, since solutions are offline. In place, the file would be
    left empty.
    """
    for path in filter(os.path.isfile, seen.paths("write")):
        if path in seen.intake.paths or files.is_input(path, None):
            return guess._replace(path=path, overwrites_path=True)
    return guess


def _may_trip_on_newline(run: Run, intake: Intake) -> bool:
    """Whether to let the trial go on, because the input's last newline could break the program.

    Many people paste their input into an editor, so their script has never met that newline. If we
    can see their file, we go by how it ends instead.
    """
    has_own_file = any(map(os.path.isfile, intake.paths))
    if has_own_file or not run.order.ending or run.job.solution.context.ending is not None:
        return False
    return any(minds_last_newline(Path(p).read_bytes()) for p in run.code if os.path.isfile(p))


def minds_last_newline(source: bytes) -> bool:
    """Whether a source splits a text into lines without stripping it, leaving an empty line."""
    return bool(SPLITS_LINES.search(source)) and not STRIPS.search(source)
