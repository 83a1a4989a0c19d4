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
from aoc.basics.calendar import PuzzleId
from aoc.core.inputs import prepare_folder
from aoc.core.job import Job
from aoc.core.result import Failure, Fault
from aoc.core.running.failures import build_failed
from aoc.core.running.one_run import Worker
from aoc.core.running.process import tokenless_environment
from aoc.core.running.system import FAMILY_VARIABLE, kill_family
from aoc.core.running.turns import TICK_SECONDS, CancelledError
from aoc.core.session import Session
from aoc.core.solution import Solution
from aoc.guest import cargo_messages
from aoc.guest.paths import stamp_of, stamp_of_bytes
from aoc.guest.system import command_line
from aoc.programs.program import program_of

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
NUMBERED = re.compile(r"(?i:day|d|aoc|y|year)?[ _-]?(\d\d?|20\d\d)(?:[^\d].*)?")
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
    renamed: Path | None = None
    """The path at which the build reads a copy of the source, if its own name will not do."""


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
        if recipe.renamed and job.solution.file:
            writing.replace(recipe.renamed, job.solution.file.read_bytes(), durable=False)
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
    if recipe.renamed:
        said = said.replace(str(recipe.renamed), str(solution.file))
    return build_failed(solution, process.returncode, said.replace(f"{recipe.folder}{os.sep}", ""))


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
    yield from _sources_under(solution.root, solution.file, solution.puzzle)


def _sources_under(root: Path, file: Path, puzzle: PuzzleId) -> set[str]:
    """Every source file in the workspace, except those that plainly belong to other days.

    We cannot follow every language's imports. So another day's file counts too once any of these
    sources names it, as in a chain of Intcode days.
    """
    family = JAVASCRIPT_SUFFIXES if file.suffix in JAVASCRIPT_SUFFIXES else (file.suffix or "/",)
    found, text = {str(file)}, _content_of(str(file))
    passed_over: set[str] = set()

    def is_named(name: str) -> bool:
        stem = name.partition(".")[0]
        return os.fsencode(stem if len(stem) > 2 else name) in text

    def matters(name: str) -> bool:
        if name[0] == "." or name in NOT_SOURCES:
            return False
        numbered = NUMBERED.fullmatch(name)
        is_header = name.endswith(HEADER_SUFFIXES)  # The header 2d.h does not belong to day 2.
        is_ours = is_header or not numbered or int(numbered[1]) in (puzzle.day, puzzle.year)
        if is_ours or is_named(name):
            return True
        passed_over.add(name)
        return False

    def add_sources_in(folder: str) -> None:
        with suppress(OSError), os.scandir(folder) as listing:
            entries = list(islice(listing, None if file.is_relative_to(folder) else MOST_ENTRIES))
            for entry in entries:
                is_source = entry.name.endswith((*family, *SHARED_SUFFIXES))
                if entry.is_dir(follow_symlinks=False):
                    if matters(entry.name):
                        add_sources_in(entry.path)
                elif (is_source or entry.name in BUILD_FILES) and matters(entry.name):
                    found.add(entry.path)

    while True:
        passed_over.clear()
        add_sources_in(str(root))
        if passed_over:
            text = b"\n".join(_content_of(path) for path in found if path.endswith(family))
        if not any(map(is_named, passed_over)):
            return found


def _content_of(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes()
    return b""
