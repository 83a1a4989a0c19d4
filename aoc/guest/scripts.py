"""Running a solution that prints its answers: a Python script, or any command."""

from __future__ import annotations

import atexit
import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from io import FileIO
from types import ModuleType
from typing import Any

from . import imports, paths, streams, system, this_job
from .calling import Breach, measurer_for
from .protocol import (
    BUILD_WORD,
    INPUT_WORD,
    Built,
    Measurements,
    Order,
    Ran,
    RunCommand,
    RunScript,
    TookInput,
    Touched,
)

LOOK_SECONDS = 0.005
PEAK_NOISE_BYTES = 2**20
TOOLCHAINS = (
    ".asdf .bun .cabal .cache/deno .cache/go-build .cargo .deno .dotnet .gem .ghcup .gradle .julia "
    ".juliaup .local/share/mise .m2 .npm .nuget .nvm .opam .pyenv .rbenv .rustup .sdkman .stack "
    ".volta go/pkg"
)


def run_script(order: Order, task: RunScript) -> None:
    assert order.file
    file = _as_seen(order.file)
    sys.argv = [file, *_with_input_file(task.arguments)]
    module = ModuleType("__main__")
    package = order.module.rpartition(".")[0]
    vars(module).update(__file__=file, __package__=package or None)
    if package:  # A spawned worker imports the module by this name, as it would under `python -m`.
        module.__spec__ = ModuleSpec(order.module, None, origin=file)
    code = imports.compiled(order.file)
    # The server's globals would be cleared if nothing referred to its `__main__` any more.
    sys.modules[f"{__package__}.boot"], sys.modules["__main__"] = sys.modules["__main__"], module
    measurer = measurer_for(order)
    measurer.start()
    lap = this_job.Lap()
    try:
        if package:
            import_module(package)
        exec(code, vars(module))
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    finally:
        if sys.exc_info()[0] is None:
            system.wait_for_threads()
        atexit._run_exitfuncs()
        atexit._clear()
        seconds, importing = lap.stop()
        measurements = measurer.stop()
        with this_job.OurOwnWork():
            _note_unseen_reading()
        this_job.report(Ran(seconds, measurements, importing=importing))


def run_command(task: RunCommand) -> None:
    with paths.standard_path(), this_job.OurOwnWork():
        import subprocess

    output = os.path.join(this_job.order.scratch, "build")

    def as_seen(words: tuple[str, ...]) -> str | list[str]:
        moved = (_as_seen(word) if word in task.moved else word for word in words)
        return system.command_line(
            _with_input_file(tuple(w.replace(BUILD_WORD, output) for w in moved))
        )

    with this_job.OurOwnWork():
        try:
            if task.build:
                os.makedirs(output, exist_ok=True)
                built = subprocess.run(
                    as_seen(task.build),
                    cwd=_as_seen(task.build_from),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                )
                said, cargo = built.stdout.decode(errors="replace"), imports.ours("cargo_messages")
                if built.returncode:
                    said = cargo.without_messages(said)
                    raise Breach("build_failed", status=built.returncode, said=said)
                if cargo.FLAG in task.build:
                    cargo.put_executable_at(task.words[0].replace(BUILD_WORD, output), said)
            os.environ.update({name: _as_seen(folder) for name, folder in task.folder_variables})
            words = as_seen(task.words)
            if task.has_own_home:
                _give_own_home()
            this_job.report(Built())
            own_peak = system.peak_resident() or 0
            began = this_job.clock()
            process = subprocess.Popen(words)
            status = _wait_until_read(process) if this_job.order.is_trial else process.wait()
        except OSError as error:
            program = error.filename or task.words[0]
            raise Breach("cannot_start", program=program, why=error.strerror) from None
        seconds = this_job.clock() - began
        _note_unseen_reading()
    # The system counts our own memory as the command's too, so a smaller command has no figure.
    peak = system.peak_resident() or 0
    measurements = Measurements(peak if peak > own_peak + PEAK_NOISE_BYTES else None)
    this_job.report(Ran(seconds, measurements, status=status))


def _give_own_home() -> None:
    """Have the programs that this process starts take a folder in the copy for their home.

    Toolchains look for themselves in the home folder, so the new home gets links to them.
    """
    home, root = os.path.expanduser("~"), this_job.order.root
    os.makedirs(_as_seen(home), exist_ok=True)
    for name in TOOLCHAINS.split():
        folder = os.path.normpath(os.path.join(home, name))
        if os.path.isdir(folder) and not paths.is_inside(root, folder):
            os.makedirs(os.path.dirname(_as_seen(folder)), exist_ok=True)
            system.link_to_folder(folder, _as_seen(folder))
    os.environ["HOME"] = os.environ["USERPROFILE"] = _as_seen(home)
    # Java asks the system for the home folder, and not the environment.
    options = os.environ.get("JAVA_TOOL_OPTIONS", "")
    os.environ["JAVA_TOOL_OPTIONS"] = f'{options} "-Duser.home={_as_seen(home)}"'


def _wait_until_read(process: Any) -> int:
    """In a trial, end a command soon after it has begun to read its case."""
    files = [_as_seen(path) for path in this_job.order.input_paths]
    while process.poll() is None:
        has_read = streams.has_read_piped_input() or any(map(_has_access_time, files))
        time.sleep(LOOK_SECONDS)
        if has_read:
            process.kill()
    return 0


def _as_seen(path: str) -> str:
    """A real path, as the solution sees it."""
    return paths.in_copy(path, paths.copy) if paths.copy else path


def _with_input_file(words: tuple[str, ...]) -> list[str]:
    return [
        word.replace(INPUT_WORD, this_job.as_file()) if INPUT_WORD in word else word
        for word in words
    ]


def _note_unseen_reading() -> None:
    """Notice that another process has read the case, by the access times of the files we wrote."""
    this_job.note_if_standard_input_was_read()
    is_command = isinstance(this_job.order.task, RunCommand)
    if not is_command and (this_job.has_taken_input or not system.may_have_started_process()):
        return
    for path in this_job.order.input_paths if paths.copy else ():
        if os.path.isfile(_as_seen(path)) and not os.path.getsize(_as_seen(path)):
            this_job.observe(Touched("write", path))  # It was opened for a download that failed.
        if _may_have_been_read(_as_seen(path)):
            this_job.observe(Touched("read", path))
            this_job.observe(TookInput())
    own_file = this_job.in_run_folder(this_job.INPUT_FILE)
    if not this_job.order.is_piped and os.path.exists(own_file) and _may_have_been_read(own_file):
        this_job.observe(TookInput())


def _has_access_time(path: str) -> bool:
    return not os.path.exists(path) or bool(os.stat(path).st_atime)


def _may_have_been_read(path: str) -> bool:
    """Whether a file whose access time we set to zero has been read, or has been replaced.

    Some file systems keep no access times. There we cannot tell, and say that it may have been.
    """
    with suppress(OSError):
        if not os.stat(path).st_atime:
            with FileIO(path) as file:
                file.read(1)
            return not os.stat(path).st_atime
    return True
