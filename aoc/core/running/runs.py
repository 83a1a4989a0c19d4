"""Carrying out a launch, once, and keeping a record of what the solution did."""

import os
import re
import shutil
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from aoc.core.job import Job, Launch, Output
from aoc.core.result import Failure, Result, Status
from aoc.core.running.connection import Connection
from aoc.core.running.contents import MOST_BYTES, MOST_FILES, Contents
from aoc.core.running.copies import Copies, Copy
from aoc.core.running.pool import Pool
from aoc.core.running.scheduler import Worker
from aoc.core.session import Session
from aoc.core.solution import Solution, shown
from aoc.core.workspace import input_suffix
from aoc.guest import protocol
from aoc.guest.protocol import STDERR_FILE, STDOUT_FILE, Given, Order, Setting, Touched
from aoc.site import environment

FILES_NAMED = 3

Happening = protocol.Product | protocol.Ran | protocol.Observation | Failure


class Runnable(Protocol):
    """A kind of solution, as the runner uses it. `functions.py` is the kind that core has."""

    def prepare(self, job: Job, launcher: "Launcher") -> Launch | Failure:
        """Work out how to run the job, or why it cannot be run. All guessing happens here."""

    def read(self, run: "Run") -> Iterator[Result]:
        """Follow the run to its end, and give a result for each part of each case that it did.

        It must do the job's first case, and may leave the others. For a job with no cases, it
        gives results only if the solution fails to load.
        """


class Launcher(NamedTuple):
    """Starts runs. Each job's thread has its own launcher, and all but `worker` is shared."""

    session: Session
    keep_stdout_clean: bool
    """Whether what solutions print goes to stderr, to leave stdout for JSON."""
    pool: Pool
    copies: Copies
    code: dict[str, str]
    """A stamp for each source file that any run has used since the user's last save."""
    learnt: dict[Any, Any]
    """What the kinds have found out about solutions since the user's last save."""
    sources: dict[Path | None, tuple[str, ...]]
    """For each solution's file, the files that it imported the last time that it ran."""
    worker: Worker[Any]

    def results(self, kind: Runnable, job: Job) -> Iterator[Result]:
        """The three steps of every run: prepare a launch, carry it out, and read the results."""
        launch = kind.prepare(job, self)
        if isinstance(launch, Failure):
            case = job.cases[0] if job.cases else None
            for part in job.parts_on(case) if case else job.parts:
                yield Result(job.solution, part, case, failure=launch)
        else:
            with closing(Run(self, job, launch)) as run:
                for result in map(run.with_what_was_left_out, kind.read(run)):
                    # An answer that is known to be right leaves nothing to doubt.
                    is_settled = result.doubt and result.status is Status.RIGHT
                    yield result._replace(doubt=None, advice=()) if is_settled else result

    def note_once(self, subject: object, message: str) -> None:
        """Tell the user something when this job's turn comes, once for each subject."""
        if self.learnt.setdefault(("said", subject), self.worker) is self.worker:
            self.learnt["said", subject] = None
            self.worker.post(partial(self.session.progress.note, message))


class Run:
    """One launch being carried out. Iterating over it starts it, and yields what happens."""

    def __init__(self, launcher: Launcher, job: Job, launch: Launch) -> None:
        self.launcher, self.job, self.launch = launcher, job, launch
        self.observations: list[protocol.Observation] = []
        """What the solution has done so far, apart from its imports and its trace."""
        self.code: dict[str, str] = {}
        """A stamp for each source file of the user's that it has used."""
        self._trace: list[protocol.Seen] = []
        self._has_loaded = False
        self._connection: Connection | None = None
        self._contents: Contents | None = None
        self._happenings = self._carry_out()

    def __iter__(self) -> Iterator[Happening]:
        return self._happenings

    def close(self) -> None:
        """End the solution, if it is still running."""
        self._happenings.close()

    @property
    def printed(self) -> str:
        """What a program has printed on stdout. It is only the start and the end of a flood."""
        return self._connection.printed if self._connection else ""

    @property
    def is_printed_cut(self) -> bool:
        return self._connection is not None and self._connection.is_printed_cut

    def touched(self, how: protocol.Touch) -> list[str]:
        """The paths that the solution has touched in this way, in the order of the first
        touches."""
        touches = (event for event in self.observations if isinstance(event, Touched))
        return list(dict.fromkeys(touch.path for touch in touches if touch.how == how))

    def use_code(self, path: str, stamp: str) -> None:
        # The first stamp stands, so an answer is stale if a file was edited during the run.
        self.launcher.code[path] = self.code.setdefault(path, stamp)

    def marked(self, result: Result) -> Result:
        """The result, with what is known of the run that it came from."""
        return result._replace(
            launch=self.launch,
            code=self.code,
            data_files=tuple(self.touched("read")),
            trace=tuple(self._trace),
        )

    def with_what_was_left_out(self, result: Result) -> Result:
        if self._contents is None:
            return result
        return with_what_was_left_out(result, self._contents, is_users_own=self.job.is_users_own)

    def _carry_out(self) -> Generator[Happening, None, None]:
        launcher, job = self.launcher, self.job
        progress, is_aside = launcher.session.progress, launcher.keep_stdout_clean
        if job.solution.is_command:  # Its build may have written in the workspace.
            launcher.copies.look_again()
        copy = None
        if self.launch.in_copy:
            copy = copy_for(job.solution, launcher.session, launcher.copies)
            self._contents = copy.contents
        top = copy.top if copy else ""
        connection = Connection(
            launcher.pool, progress, launcher.worker, job, top, is_aside=is_aside
        )
        self._connection = connection
        order = order_for(job, self.launch, launcher.session, connection.scratch, copy)
        out, err = _outputs_for(job, self.launch, is_aside)
        sources = launcher.sources.get(job.solution.file, (str(job.solution.file),))
        order = order._replace(out=out, err=err, keep_stdout_clean=is_aside, sources=sources)
        try:
            with closing(connection.events(order)) as events:
                for event in events:
                    yield from self._handle(event, connection)
        finally:
            imported = (path for path in self.code if path.endswith(".py"))
            launcher.sources[job.solution.file] = tuple(imported)
            if copy:
                self._give_back(copy, is_changed=connection.may_have_written)
            else:
                launcher.copies.look_again()

    def _give_back(self, copy: Copy, *, is_changed: bool) -> None:
        try:
            changes = copy.changes() if is_changed else []
            self._keep_written_files(copy, changes)
        except OSError:
            copy.remove()
        else:
            self.launcher.copies.give_back(copy, changes)

    def _handle(
        self, event: protocol.Event | Failure, connection: Connection
    ) -> Iterator[Happening]:
        solution = self.job.solution
        match event:
            case protocol.Loaded():
                self._has_loaded = True
            case protocol.Imported(path, stamp):
                self.use_code(path, stamp)
            case protocol.Seen():
                self._trace.append(event)
            case protocol.KeptOffline(request):
                self._say_kept_offline(request)
            case Touched() | protocol.TookInput() | protocol.HandedIn():
                self.observations.append(event)
                yield event
            case protocol.Answers() | protocol.Names() | protocol.Generated() | protocol.Ran():
                yield event
            case protocol.Exited(status) if status or not solution.is_program:
                from aoc.core.running.failures import crash

                yield self._failed(crash(status, returns=not solution.is_program))
            case Failure():
                yield self._failed(event)
            case protocol.Raised() | protocol.Breached():
                from aoc.core.running.failures import failure_in

                failure = failure_in(event, solution, connection.ready)
                message = connection.with_real_paths(failure.message)
                traceback = failure.traceback and connection.with_real_paths(failure.traceback)
                yield self._failed(failure._replace(message=message, traceback=traceback))

    def _failed(self, failure: Failure) -> Failure:
        is_loading = not (self.job.solution.is_program or self._has_loaded)
        return failure._replace(on_loading=failure.on_loading or is_loading)

    def _say_kept_offline(self, request: str) -> None:
        if not self.launch.is_trial:
            message = (
                f"{self.job.solution.place} tried to use the network ({request}). That was "
                "stopped, and nothing was sent. To send an answer, use `aoc submit`."
            )
            self.launcher.note_once("offline", message)

    def _keep_written_files(self, copy: Copy, changes: list[str]) -> None:
        """Put the files that the run wrote in a folder of our own, for the user to look at."""
        solution, launch = self.job.solution, self.launch
        if (
            not self.job.cases
            or self.job.output is Output.DISCARDED
            or getattr(launch.task, "build", None)
        ):
            return
        ours = (*launch.input_paths, *launch.placeholders)
        written = sorted({*copy.files_among(changes)} - {*ours})
        if not written:
            return
        label = self.job.cases[0].label
        name = re.sub(r"\W+", "-", label).strip("-")
        folder = environment.shared_folder() / "written" / str(solution.puzzle) / name
        names = [shown(path, solution.root).removeprefix(Path(path).anchor) for path in written]
        with suppress(OSError):
            for path, name in zip(written, names, strict=True):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(copy.place_of(path), folder / name)
            listed = _first_few(names)
            message = f"On {label} it wrote {listed}. That is not in your folder, but in {folder}."
            self.launcher.note_once((solution.file, "wrote"), message)


def order_for(
    job: Job, launch: Launch, session: Session, scratch: Path, copy: Copy | None
) -> Order:
    """A job and its launch, as the guest is told them. The solution prints to our own streams."""
    solution, setup, probes = job.solution, job.solution.setup, job.probes
    folder, stands_for = launch.folder or Path.cwd(), ("", "")
    if revision := solution.revision:
        stands_for = str(revision.original), str(revision.copy)
        if folder.is_relative_to(revision.original) and not launch.folder:
            folder = revision.copy / folder.relative_to(revision.original)
    setting = Setting(
        root=str(solution.root),
        first=tuple(map(str, setup.first)),
        later=tuple(map(str, setup.later)),
        year=solution.puzzle.year or 0,
        day=solution.puzzle.day or 0,
        input_suffix=input_suffix(session.account),
        token_files=tuple(map(str, environment.token_places())),
        scratch=str(scratch),
        copy=copy.top if copy else "",
        copied=copy.contents.top if copy and copy.contents else "",
        temporary=copy.temporary if copy else "",
        is_timed=job.is_timed,
        stands_for=stands_for,
        input_paths=launch.input_paths,
        placeholders=launch.placeholders,
        withheld=setup.withheld,
        is_trial=launch.is_trial,
    )
    cases = [
        Given(
            case.text, launch.ending, tuple(job.parts_on(case)), case.params, case.optional_params
        )
        for case in job.cases
    ]
    return Order(
        task=launch.task,
        module=setup.module,
        file=str(solution.file) if solution.file else None,
        cwd=str(folder),
        setting=setting,
        cases=cases,
        examples=_examples_for_aocd(job, session) if setup.reads_examples else [],
        out="inherit",
        err="inherit",
        keep_stdout_clean=False,
        standard_input=launch.standard_input,
        environment=launch.environment,
        case_file=launch.case_file,
        post_mortem=probes.post_mortem,
        traces_memory=probes.memory,
        profiles=probes.profile,
        profile_path=str(probes.profile_path) if probes.profile_path else None,
        traces=probes.trace,
    )


def _examples_for_aocd(
    job: Job, session: Session
) -> list[tuple[str, str | None, str | None, protocol.Params]]:
    from aoc.core.examples.store import read_examples

    examples = read_examples(session.workspace.catalog.planned(job.solution.puzzle))
    return [
        (case.text, case.expected.get(1), case.expected.get(2), case.all_params)
        for case in examples
    ]


def _outputs_for(job: Job, launch: Launch, keep_stdout_clean: bool) -> tuple[str, str]:
    """Where stdout and stderr go. A program's stdout is always a file, which has its answers."""
    is_read = job.solution.is_program
    if job.output is Output.RELAYED:
        # If the two streams share one file, what is printed on them keeps its order.
        is_one_stream = not is_read and (keep_stdout_clean or _our_streams_are_one())
        return STDOUT_FILE, STDOUT_FILE if is_one_stream else STDERR_FILE
    if job.output is Output.DISCARDED:
        return STDOUT_FILE if is_read else "discard", "discard"
    # A command's errors name paths in the copy. We pass them on with the real paths.
    names_the_copy = launch.in_copy and job.solution.is_command
    return STDOUT_FILE if is_read else "inherit", STDERR_FILE if names_the_copy else "inherit"


def _our_streams_are_one() -> bool:
    with suppress(OSError):
        return os.path.sameopenfile(1, 2)
    return False


def copy_for(solution: Solution, session: Session, copies: Copies) -> Copy:
    """A copy of the files around a solution. Of the bundled days, that is only their folder."""
    top = solution.revision.copy if solution.revision else solution.root
    if session.workspace.bundled and top == session.workspace.root:
        top /= "days"
    is_inside = solution.file and solution.file.is_relative_to(top)
    return copies.take(top, solution.file if solution.file and is_inside else top)


def with_what_was_left_out(result: Result, contents: Contents, *, is_users_own: bool) -> Result:
    """Name what the copy lacked, if the run failed or if its answer could be posted."""
    root = result.solution.root
    names = [
        shown(path, root) + ("/" if path.endswith(os.sep) else "") for path in contents.left_out
    ]
    lack = (
        f"it ran in a copy that lacks {_first_few(names)}, since a copy holds at most "
        f"{MOST_FILES:,} files and {MOST_BYTES // 10**6} MB"
    )
    if names and result.failed:
        return result._replace(advice=(*result.advice, f"Note that {lack}."))
    if names and is_users_own and result.answer:
        return result._replace(doubt=result.doubt or lack)
    for folder in contents.builds if result.error else ():
        if os.path.basename(folder) + os.sep in (result.error or ""):
            advice = f"It ran in a copy, which has no build folder such as {shown(folder, root)}."
            return result._replace(advice=(*result.advice, advice))
    return result


def _first_few(names: list[str]) -> str:
    return ", ".join([*names[:FILES_NAMED], "..."] if names[FILES_NAMED:] else names)
