"""Building a program when its sources have changed. The time of a build is never counted."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.guest import cargo_messages
from aoc.guest.paths import stamp_of, stamp_of_bytes
from aoc.guest.system import command_line
from aoc.inputs.cache import prepare_folder
from aoc.model.job import Job
from aoc.model.result import Failure, Fault
from aoc.model.solution import Solution
from aoc.programs.intake.program import program_of
from aoc.programs.languages.table import OTHER_BUILDS
from aoc.runner.failures import build_failed
from aoc.runner.one_run import Worker
from aoc.runner.process import tokenless_environment
from aoc.runner.system import FAMILY_VARIABLE, kill_family
from aoc.runner.turns import TICK_SECONDS, CancelledError
from aoc.workspace.session import Session

STAMP_FILE = ".sources"
HEADERS_FILE = ".headers"
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp")
SHARED_SUFFIXES = (*HEADER_SUFFIXES, ".c", ".cc", ".cpp", ".mk", ".mod", ".gradle")
JAVASCRIPT_SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".mts")
BUILD_FILES = (
    *("Makefile", "makefile", "CMakeLists.txt", "Cargo.toml", "build.rs", "pom.xml"),
    *("package.json", "tsconfig.json", "deno.json", "go.sum", "Gemfile"),
)
NOT_SOURCES = ("target", "build", "node_modules", "venv", "inputs", "__pycache__", "dist")
# A folder with more entries than this holds data, such as the frames of an animation.
MOST_ENTRIES = 1000
BUILD_PATIENCE = 600
# These tools know what is stale better than we do, and take next to no time when nothing is.
INCREMENTAL = ("make", "cargo", "go", "ninja", "cmake", "zig", "dune")


class Recipe(NamedTuple):
    """How a program is built."""

    words: tuple[str, ...]
    """The build's command. It is empty for a program that needs no build."""
    folder: Path
    """The folder in which the build starts."""
    output: Path
    """Our own folder for what the build makes."""
    named: tuple[str, ...] = ()
    """The words of its commands that may name source files."""
    program: str = ""
    """The path from which the program is run, if cargo's executable has to be put there."""
    is_exact: bool = False
    """Whether the named files and the headers that the compiler lists are all of its sources."""


class BuildsDone:
    """The builds that have been made in one folder since the user's last save."""

    def __init__(self, folder: Path, session: Session) -> None:
        self.stamps: set[str] = set()


def stamps_of_sources(job: Job, worker: Worker, recipe: Recipe) -> dict[str, str]:
    """A stamp for each of a program's source files, including the headers that its build read."""
    program = program_of(job, worker)
    if not program.sources or job.is_for_posting:
        paths = {*_likely_sources(job.solution, recipe), *_headers_read(recipe)}
        program.sources = {path: stamp_of(path) for path in sorted(paths)}
        worker.shared.code.update(program.sources)
    return program.sources


def build_if_stale(
    job: Job, worker: Worker, recipe: Recipe, embedded: Iterable[str] = ()
) -> Failure | None:
    """Build the program if it needs that. `embedded` are the input files that the build reads."""
    if not recipe.words:
        return None
    record, sources = recipe.output / STAMP_FILE, stamps_of_sources(job, worker, recipe)
    done = worker.shared.record(BuildsDone, recipe.output)
    is_incremental = Path(recipe.words[0]).stem in INCREMENTAL

    def stamp() -> str:
        facts = [recipe.words, sorted(sources.items()), *map(stamp_of, embedded)]
        return stamp_of_bytes(ascii(facts).encode())

    def is_current() -> bool:
        if job.is_for_posting or (is_incremental and stamp() not in done.stamps):
            return False
        return record.is_file() and record.read_bytes() == stamp().encode()

    if is_current():
        return None
    if not worker.session.workspace.bundled:
        prepare_folder(worker.session.workspace)
    with writing.locked(recipe.output / ".lock", "another build of it", patience=BUILD_PATIENCE):
        if is_current():
            return None
        record.unlink(missing_ok=True)
        headers = recipe.output / HEADERS_FILE
        headers.unlink(missing_ok=True)
        # These variables have gcc and clang list the headers that they read. gcc's path is
        # relative, because it may not contain a space.
        listing = {
            "DEPENDENCIES_OUTPUT": os.path.relpath(headers, recipe.folder),
            "CC_PRINT_HEADERS_FILE": str(headers),
            "CC_PRINT_HEADERS": "1",
        }
        failure = _build(job.solution, worker, recipe, {} if is_incremental else listing)
        worker.shared.files_have_changed()  # A build may write in the workspace.
        for path in _headers_read(recipe):
            worker.shared.code[path] = sources.setdefault(path, stamp_of(path))
        if failure is None:
            writing.replace(record, stamp(), durable=False)
            done.stamps.add(stamp())
    return failure


def _build(
    solution: Solution, worker: Worker, recipe: Recipe, variables: Mapping[str, str]
) -> Failure | None:
    family, turn = os.urandom(8).hex(), worker.turn
    try:
        process = subprocess.Popen(
            command_line(recipe.words, str(recipe.folder)),
            cwd=recipe.folder,
            env={**tokenless_environment(), **variables, FAMILY_VARIABLE: family},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        message = (
            f"Cannot start `{recipe.words[0]}`: {error.strerror}. Check `build` in the settings."
        )
        return Failure(Fault.BUILD, message, on_loading=True)
    seconds = 0.0
    while True:
        try:
            said = process.communicate(timeout=TICK_SECONDS)[0].decode(errors="replace")
            break
        except subprocess.TimeoutExpired:
            seconds += TICK_SECONDS
            turn.activity = f"Building {solution.place}", seconds
            if turn.is_stopped:
                kill_family(family, process.pid)
                process.wait()
                raise CancelledError from None
    if process.returncode == 0:
        if recipe.program:
            cargo_messages.put_executable_at(recipe.program, said)
        return None
    said = cargo_messages.without_messages(said)
    said = said.replace(f"{recipe.folder}{os.sep}", "")
    failure = build_failed(solution, process.returncode, said)
    for complaint, setting in OTHER_BUILDS.items():
        if complaint in said:
            return failure._replace(hint=f"If it builds by itself, give its entry {setting}.")
    return failure


def _headers_read(recipe: Recipe) -> list[str]:
    """The user's headers that the last build read, wherever they are."""
    with suppress(OSError):
        listed = os.fsdecode((recipe.output / HEADERS_FILE).read_bytes())
        # clang lists one header on each line, and gcc writes a rule for make.
        names = [*listed.splitlines(), *re.findall(r"(?:\\ |\S)+", listed)]
        paths = {
            os.path.normpath(recipe.folder / name.replace("\\ ", " ").replace("$$", "$"))
            for name in names
        }
        return [path for path in paths if os.path.isfile(path) and not path.startswith("/usr/")]
    return []


def _likely_sources(solution: Solution, recipe: Recipe) -> Iterator[str]:
    assert solution.file
    for word in recipe.named:
        path = solution.root / word
        is_ours = path.is_relative_to(recipe.output)
        if os.path.isfile(path) and path.is_relative_to(solution.root) and not is_ours:
            yield str(path)
    yield str(solution.file)
    if not recipe.is_exact:
        yield from _sources_under(solution.root, solution.file)


def _sources_under(root: Path, file: Path) -> Iterator[str]:
    """Every source file in the same language, since we cannot follow every language's imports."""
    family = JAVASCRIPT_SUFFIXES if file.suffix in JAVASCRIPT_SUFFIXES else (file.suffix or "/",)
    waiting = [str(root)]
    while waiting:
        folder = waiting.pop()
        with suppress(OSError), os.scandir(folder) as listing:
            for entry in islice(listing, None if file.is_relative_to(folder) else MOST_ENTRIES):
                if entry.name.startswith(".") or entry.name in NOT_SOURCES:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                elif entry.name.endswith((*family, *SHARED_SUFFIXES)) or entry.name in BUILD_FILES:
                    yield entry.path
