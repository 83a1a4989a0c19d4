"""The kind of solution that is a program in any language, and may have to be built first.

We cannot see such a program open files. So its copy is filled beforehand, and we learn whether it
read its input from that file's time of last access.
"""

import os
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aoc.core.job import Job, Launch
from aoc.core.result import Failure, Fault, Result
from aoc.core.running.runs import Launcher, Run
from aoc.core.solution import Solution
from aoc.guest.paths import is_inside
from aoc.guest.protocol import BUILD_WORD, INPUT_WORD, RunCommand, TookInput
from aoc.programs import builds, launching, other_languages
from aoc.programs.intake import SETTINGS, TRIAL, InputFiles, Intake
from aoc.programs.languages import JAVA_OFFLINE
from aoc.programs.printed_answers import refusal_of, results_printed
from aoc.programs.trial import trial_job

# The program's own folder, and a folder that its command names, are copied up to these limits.
MOST_NEIGHBOURS, LARGEST_NEIGHBOUR = 200, 2**20
MOST_IN_A_NAMED_FOLDER = 2000
PATH_LIKE = re.compile(r"[\w./\\-]*[./][\w./\\-]*\w")

HOME_FOLDER = re.compile(r"\b(HOME|USERPROFILE)\b|(?i:home_?dir|\b(user|dir)\.?home\b)|(?<!\w)~/")
JVM_NETWORK = re.compile(r"\bjava\.net\b|\b(okhttp3|io\.ktor|org\.jsoup|org\.apache\.h(c|ttp))\b")


class Command(NamedTuple):
    run: tuple[str, ...]
    recipe: builds.Recipe
    is_piped: bool
    """Whether the program is offered the case on standard input."""
    answers: str | None = None
    """The `answers` setting: a regular expression that finds the answers in its output."""
    embeds_input: bool = False
    """Whether the build reads the input, or fixes the folder in which the program looks for it."""
    found_by: str = SETTINGS
    folder_variables: tuple[tuple[str, str], ...] = ()
    """Environment variables that its usual tool would set to a folder of the project."""

    @property
    def call(self) -> None:
        return None

    @property
    def is_command(self) -> bool:
        return True

    def prepare(self, job: Job, launcher: Launcher) -> Launch | Failure:
        if refusal := refusal_of(job):
            return refusal
        files, key = launching.input_files(job, launcher), ("intake", job.solution)
        intake = launcher.learnt.get(key) or self._from_source(files)
        refusal = _refusal_of_a_copy(job, launcher, self)
        if not self.embeds_input and (failure := builds.build_if_stale(job, launcher, self.recipe)):
            return failure
        if key not in launcher.learnt and intake.path and not (self.embeds_input or refusal):
            intake = self._tried(job, launcher, intake)
        if refusal:
            intake = intake._replace(is_read_unseen=True)
        launcher.learnt[key] = intake
        task = RunCommand(self.run, folder_variables=self.folder_variables)
        launch = launching.placed(job, launcher, intake, task)
        launch = self._kept_offline(launch, job, launcher)
        if launch.in_copy:
            return refusal or self._in_a_copy(launch, job, launcher)
        if self.embeds_input:
            return builds.build_if_stale(job, launcher, self.recipe, launch.input_paths) or launch
        return launch

    def read(self, run: Run) -> Iterator[Result]:
        for path, stamp in builds.stamps_of_sources(run.job, run.launcher, self.recipe).items():
            run.use_code(path, stamp)
        return results_printed(run, self.answers)

    def _from_source(self, files: InputFiles) -> Intake:
        setup = files.solution.setup
        intake = Intake(
            self.found_by, setup.folder, standard_input="case" if self.is_piped else "keyboard"
        )
        if not setup.input:
            return intake
        # The path may be from the working folder, or from the source's as with `include_str!`.
        path, *others = files.places([setup.input])
        others = [other for other in others if os.path.isdir(os.path.dirname(other))]
        is_only_there = any(map(os.path.isfile, others)) and not os.path.isfile(path)
        if others and (self.embeds_input or is_only_there):
            path, others = others[0], [path]
        also_at = (*others, *files.twins_of(path))
        # No trial is possible for a path that the build reads, nor for an absolute path.
        is_sure = self.embeds_input or os.path.isabs(setup.input)
        return intake._replace(
            path=path, also_at=also_at, is_confirmed=is_sure, is_read_unseen=is_sure
        )

    def _tried(self, job: Job, launcher: Launcher, guess: Intake) -> Intake:
        """Start the program in a copy, to see which of the ways that it is offered it takes."""
        files = launching.input_files(job, launcher)
        launch = launching.in_a_copy(job, files, guess, RunCommand(self.run))
        launch = self._kept_offline(launch, job, launcher)
        launch = self._in_a_copy(launch, job, launcher)._replace(is_trial=True)
        with closing(Run(launcher, trial_job(job), launch)) as run:
            reports = sum(isinstance(event, TookInput) for event in run)
        # The guest reports each file that was read, and reports once more for standard input.
        read = run.touched("read")
        reads_standard_input = reports > len(read)
        guess = guess._replace(overwrites_path=bool(run.touched("write")))
        if not read:
            return guess._replace(path=None, found_by=TRIAL) if reads_standard_input else guess
        others = tuple(path for path in guess.paths if path != read[0])
        intake = guess._replace(path=read[0], also_at=others, is_confirmed=True, found_by=TRIAL)
        return intake._replace(standard_input="keyboard", is_read_unseen=True)

    def _in_a_copy(self, launch: Launch, job: Job, launcher: Launcher) -> Launch:
        """The launch, with the files that the program needs and its words changed for the copy."""
        solution, recipe = job.solution, self.recipe
        environments = [
            path for path in self._named_in_command(solution) if _is_in_environment(path)
        ]
        words = tuple(
            path if (path := os.path.normpath(solution.root / word)) in environments else word
            for word in self.run
        )
        task = RunCommand(words, moved=(str(solution.file),))
        if self.embeds_input and recipe.words:
            # The build goes in a folder of the server's, so that libraries are not built each time.
            run, build = (
                tuple(word.replace(str(recipe.output), BUILD_WORD) for word in command)
                for command in (words, recipe.words)
            )
            sources = (word for word in build[1:] if is_inside(word, str(solution.root)))
            task = RunCommand(run, tuple(sources), build, str(recipe.folder))
        key = "files to copy", solution
        if key not in launcher.learnt:
            launcher.learnt[key] = tuple(dict.fromkeys(self._files_needed(job, launcher)))
        has_own_home = self._mentions(HOME_FOLDER, job, launcher)
        task = task._replace(has_own_home=has_own_home, folder_variables=self.folder_variables)
        # `uv run` would otherwise make a new environment in every copy.
        environment = solution.root / ".venv"
        variables = {"UV_PROJECT_ENVIRONMENT": str(environment), "UV_NO_SYNC": "1"}
        return launch._replace(
            task=task,
            to_copy=launcher.learnt[key],
            environment={**launch.environment, **(variables if environment.is_dir() else {})},
        )

    def _kept_offline(self, launch: Launch, job: Job, launcher: Launcher) -> Launch:
        """The launch, with a proxy for a JVM that an entry's own `run` starts.

        A JVM announces this variable on every start, so only a program that needs it gets it.
        """
        if JAVA_OFFLINE[0] in self.run or not self._mentions(JVM_NETWORK, job, launcher):
            return launch
        options = " ".join([os.environ.get("JAVA_TOOL_OPTIONS", ""), *JAVA_OFFLINE]).strip()
        return launch._replace(environment={**launch.environment, "JAVA_TOOL_OPTIONS": options})

    def _mentions(self, pattern: re.Pattern[str], job: Job, launcher: Launcher) -> bool:
        """Whether any of the program's source files matches a pattern, outside its comments."""
        key = "mentions", pattern, job.solution
        if key not in launcher.learnt:
            sources = builds.stamps_of_sources(job, launcher, self.recipe)
            texts = map(other_languages.code_of, sources)
            launcher.learnt[key] = any(map(pattern.search, texts))
        return bool(launcher.learnt[key])

    def _files_needed(self, job: Job, launcher: Launcher) -> Iterator[str]:
        solution, files = job.solution, launching.input_files(job, launcher)
        assert solution.file
        sources = builds.stamps_of_sources(job, launcher, self.recipe)
        is_compiled = str(self.recipe.output) in " ".join(self.run) and not self.embeds_input
        yield from [str(solution.file)] if is_compiled else sources
        yield from _small_files_in(solution.file.parent)
        # Whatever looks like a path in a source may be a data file, or a folder to write in.
        for code in map(other_languages.code_of, sources):
            for path in files.places({*PATH_LIKE.findall(code)}, solution.root):
                yield from filter(os.path.exists, (os.path.dirname(path), path))
        for path in files.places(files.facts.paths):
            yield from _files_under(path) if is_inside(path, str(solution.root)) else ()
        for path in self._named_in_command(solution):
            yield from () if _is_in_environment(path) else _files_under(path)
        folders = (
            folder for folder in solution.file.parents if folder.is_relative_to(solution.root)
        )
        yield from filter(os.path.isdir, (str(folder / "node_modules") for folder in folders))

    def _named_in_command(self, solution: Solution) -> list[str]:
        """The workspace's files that the command names, such as target/release/day07."""
        words = (word for word in self.run if not os.path.isabs(word) and INPUT_WORD not in word)
        # On Windows, `./tool` may mean `tool.cmd`.
        suffixes = ["", *os.environ.get("PATHEXT", "").lower().split(";")]
        names = dict.fromkeys(word + suffix for word in words for suffix in suffixes)
        paths = (os.path.normpath(solution.root / name) for name in names)
        root = str(solution.root)
        return [p for p in paths if p != root and is_inside(p, root) and os.path.exists(p)]


def _refusal_of_a_copy(job: Job, launcher: Launcher, command: Command) -> Failure | None:
    """A program that spells out a path to the user's files would reach them even from a copy."""
    solution, key = job.solution, ("absolute path", job.solution)
    if key not in launcher.learnt:
        root = solution.revision.original if solution.revision else solution.root
        folders = {str(root), os.path.realpath(root)}
        sources = builds.stamps_of_sources(job, launcher, command.recipe)
        found = (
            other_languages.absolute_path_in(source, folders)
            for source in sources
            if not source.endswith(".py")
        )
        setting = solution.setup.input if os.path.isabs(solution.setup.input or "") else None
        launcher.learnt[key] = setting or next(filter(None, found), None)
    if (path := launcher.learnt[key]) is None:
        return None
    return Failure(
        Fault.NOT_READ,
        f"It names {path} by an absolute path, so it is run only on your own input, from there.",
        hint="Use a relative path, and it can run on examples and other inputs in a copy.",
    )


def _is_in_environment(path: str) -> bool:
    """Whether a path is in a virtual environment or in node_modules, which are never copied."""
    return any(
        folder.name == "node_modules" or (folder / "pyvenv.cfg").exists()
        for folder in (Path(path), *Path(path).parents)
    )


def _small_files_in(folder: Path) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in islice(entries, MOST_NEIGHBOURS):
            if entry.is_file() and entry.stat().st_size <= LARGEST_NEIGHBOUR:
                yield entry.path


def _files_under(path: str) -> Iterator[str]:
    """A file, or a folder and the files in it, if it has few enough."""
    if not os.path.exists(path):
        return
    inside = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    files = list(islice(inside, MOST_IN_A_NAMED_FOLDER + 1))
    yield from [path] if len(files) > MOST_IN_A_NAMED_FOLDER else [path, *files]
