"""Finding out how a Python program takes its input, by starting it in a copy and watching.

A trial ends as soon as the program has its input, and nobody sees what it prints. If the program
reaches for its input from the wrong working folder, it is started in the right one. If it does not
get as far as its input, the rules below try such things as an argument or a placeholder for its
token. No rule changes the program, or gives it other data than its input.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.core.job import Job, Limits, Output
from aoc.core.result import Failure
from aoc.core.running.one_run import Run, Worker
from aoc.guest.paths import is_inside
from aoc.guest.protocol import Order, TookInput, Touched
from aoc.programs import vocabulary
from aoc.programs.intake import TRIAL, InputFiles, Intake

TRIAL_SECONDS = 3.0
MOST_ROUNDS = 8
FROM_A_MISSING_FILE = ("FileNotFoundError", "PermissionError", "SystemExit")
FROM_A_MISSING_ARGUMENT = ("SystemExit", "IndexError")
# These are what an empty last line does to `int`, to an index, to a match or to unpacking.
FROM_AN_EMPTY_LINE = ("ValueError", "IndexError", "KeyError", "AttributeError", "TypeError")
SPLITS_LINES = re.compile(rb"""split\(r?['"]\\n|in (sys\.stdin|open\(.*\)|\w+)\.read\(\)[:\]]""")
STRIPS = re.compile(rb"read(_text)?\(\)\.r?strip\(")
MISSING_VARIABLE = re.compile(r"KeyError: '(\w+)'")


class Round(NamedTuple):
    """What one run of a trial has shown."""

    files: InputFiles
    intake: Intake
    """What was tried."""
    touches: list[Touched]
    found_path: str | None = None
    """A file that the program reached for, and that has a better claim to be its input."""
    taken: TookInput | None = None
    failure: Failure | None = None
    has_printed: bool = False

    @property
    def exception(self) -> str | None:
        return self.failure.exception if self.failure else None

    def paths_read(self, *, only_missing: bool = False) -> list[str]:
        """The files that the program tried to read, apart from those that it or we had written."""
        ours = {*self.intake.paths, *self.intake.token_files}
        ours |= {touch.path for touch in self.touches if touch.how == "write"}
        reads = (touch for touch in self.touches if touch.how == "read" and touch.path not in ours)
        return list(
            dict.fromkeys(read.path for read in reads if not (only_missing and read.exists))
        )


def trial_job(job: Job) -> Job:
    """A quiet, brief job for the first of another job's cases."""
    limits = Limits(TRIAL_SECONDS, job.limits.memory)
    return Job(
        job.solution,
        job.cases[:1],
        job.part,
        limits,
        output=Output.DISCARDED,
        preloads=job.preloads,
    )


def tried(
    job: Job,
    worker: Worker,
    files: InputFiles,
    guess: Intake,
    order_with: Callable[[Intake], Order],
) -> Intake:
    """How the program takes its input. If no round shows that, the `guess` stands."""
    intake, untried = guess, dict(RULES)
    for _ in range(MOST_ROUNDS):
        with Run(worker, trial_job(job), order_with(intake)) as run:
            seen = _watch(run, files, intake)
        if seen.found_path:
            intake = _from_further_up(seen, seen.found_path) or intake._replace(
                path=seen.found_path
            )
            continue
        # Once the program has its input, only that input's ending can be in its way.
        names = [name for name in untried if name == "newline" or not seen.taken]
        changes = ((name, untried[name](seen)) for name in names)
        name, changed = next(((name, new) for name, new in changes if new), ("", None))
        if changed is None:
            return _concluded(seen) if seen.taken else _with_overwriting(guess, seen)
        intake = changed
        del untried[name]
    return guess


def _watch(run: Run, files: InputFiles, intake: Intake) -> Round:
    seen = Round(files, intake, [])
    for event in run:
        if isinstance(event, TookInput):
            seen = seen._replace(taken=seen.taken or event)
            if not _may_trip_on_newline(run, intake):
                break
        elif isinstance(event, Failure):
            seen = seen._replace(failure=event)
        elif isinstance(event, Touched) and not seen.taken:
            seen.touches.append(event)
            if _is_better_path(event, seen):
                return seen._replace(found_path=event.path)
    return seen._replace(has_printed=run.job.solution.is_program and bool(run.printed))


def _may_trip_on_newline(run: Run, intake: Intake) -> bool:
    """Whether to let the trial go on, because the input's last newline could break the program.

    Many people paste their input into an editor, so their script has never met that newline. If we
    can see their file, we go by how it ends instead.
    """
    has_own_file = any(map(os.path.isfile, intake.paths))
    if has_own_file or not run.order.ending or run.job.solution.setup.ending is not None:
        return False
    return any(minds_last_newline(Path(p).read_bytes()) for p in run.code if os.path.isfile(p))


def minds_last_newline(source: bytes) -> bool:
    """Whether a source splits a text into lines without stripping it, leaving an empty line."""
    return bool(SPLITS_LINES.search(source)) and not STRIPS.search(source)


def _is_better_path(touch: Touched, seen: Round) -> bool:
    if touch.how not in ("read", "name") or touch.path in seen.intake.paths:
        return False
    # A name with no suffix that is only looked for may be a folder that is about to be made.
    if touch.how == "name" and not vocabulary.is_surely_a_file(touch.path):
        return False
    return seen.files.is_input(touch.path, seen.intake.path)


def _concluded(seen: Round) -> Intake:
    """The intake of a program that has taken its input, without the ways that it did not use."""
    assert seen.taken
    intake = seen.intake._replace(found_by=TRIAL)
    hows = [touch.how for touch in seen.touches if touch.path == intake.path]
    if "read" not in hows:
        intake = intake._replace(path=None)
    is_standard_input = seen.taken.printed is None and "read" not in hows
    # Once a script has its input in another way, `input()` is a question for the user.
    if intake.standard_input == "case" and not is_standard_input:
        intake = intake._replace(standard_input="keyboard")
    if intake.path is None:
        return intake._replace(reads_argument=intake.takes_argument and not is_standard_input)
    return intake._replace(
        is_confirmed=True,
        overwrites_path="write" in hows[: hows.index("read")],
        is_read_unseen=seen.taken.printed is None,
        also_at=seen.files.twins_of(intake.path),
    )


def _with_overwriting(guess: Intake, seen: Round) -> Intake:
    """The guess, marked if the program began to write over an input file of the user's.

    A download does that and then fails, since solutions are offline. In place, the file would be
    left empty.
    """
    written = (touch.path for touch in seen.touches if touch.how == "write")
    for path in filter(os.path.isfile, written):
        if path in seen.intake.paths or seen.files.is_input(path, None):
            return guess._replace(path=path, overwrites_path=True)
    return guess


def _from_further_up(seen: Round, missing: str) -> Intake | None:
    """If a relative path leads somewhere only from a folder further up, work in that folder."""
    usual, root = seen.intake.folder, seen.files.solution.root
    if (
        not usual
        or os.path.exists(missing)
        or seen.intake.folder != seen.files.solution.setup.folder
    ):
        return None
    name = os.path.relpath(missing, usual) if is_inside(missing, str(root)) else ""
    folders = [folder for folder in usual.parents if name and folder.is_relative_to(root)]
    fitting = [folder for folder in folders if os.path.isfile(folder / name)]
    if os.path.dirname(name) and not os.path.isdir(os.path.dirname(missing)):
        fitting += [folder for folder in folders if os.path.isdir((folder / name).parent)]
    return seen.intake._replace(folder=fitting[0], path=None) if fitting else None


def _token(seen: Round) -> Intake | None:
    """A helper may read its cookie whether or not it has to download. Give it a placeholder."""
    if not seen.failure:
        return None
    is_token = vocabulary.TOKEN.search
    variables = tuple(filter(is_token, MISSING_VARIABLE.findall(seen.failure.message)))
    missing = seen.paths_read(only_missing=True) if seen.exception in FROM_A_MISSING_FILE else []
    files = tuple(path for path in missing if is_token(os.path.basename(path)))
    if not (files or variables):
        return None
    return seen.intake._replace(token_files=files, token_variables=variables)


def _argument(seen: Round) -> Intake | None:
    """A script that does nothing, or ends with a usage message, may want its input's path."""
    if seen.intake.takes_argument or not seen.files.solution.is_program:
        return None
    did_nothing = not (seen.failure or seen.has_printed)
    if seen.files.facts.argument or did_nothing or seen.exception in FROM_A_MISSING_ARGUMENT:
        return seen.intake._replace(takes_argument=True, path=None)
    return None


def _only_file(seen: Round) -> Intake | None:
    """If a program reads just one data file, such as `calories.txt`, that file is its input."""
    files, missing = seen.files, seen.paths_read(only_missing=True)
    if files.solution.setup.input or (seen.failure and seen.exception != "FileNotFoundError"):
        return None
    data = [
        path
        for path in seen.paths_read()
        if files.likeness(path) and (is_inside(path, str(files.solution.root)) or path in missing)
    ]
    return seen.intake._replace(path=data[0]) if len(data) == 1 else None


def _newline(seen: Round) -> Intake | None:
    """A program that fails straight after reading its input may not expect the last newline."""
    is_tripped = seen.taken and seen.exception in FROM_AN_EMPTY_LINE
    return seen.intake._replace(ending="") if is_tripped else None


# Each rule is used once at most, and the first that has something to try is used first.
RULES: dict[str, Callable[[Round], Intake | None]] = {
    "token": _token,
    "argument": _argument,
    "only file": _only_file,
    "newline": _newline,
}
