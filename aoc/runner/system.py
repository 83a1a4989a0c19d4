"""All that the runner does differently on Linux, macOS and Windows.

A server runs this file if the command is killed, to end what its jobs have started.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

# Every descendant of a server inherits this variable. By it we find even those whose parent has
# died. On Windows, a job object does that.
FAMILY_VARIABLE = "_AOC_FAMILY"
TEMPORARY_VARIABLE = "_AOC_TEMPORARY"
STACK_BYTES = 255 * 2**20
DYING_SECONDS = 2
AND_THEN = "; " if sys.platform == "win32" else " && "  # PowerShell 5 has no `&&`.
# Windows has no signals: a crash is a large exit status.
WINDOWS_CRASHES = {
    0xC00000FD: "a stack overflow",
    0xC0000005: "an access violation",
    0xC0000017: "a lack of memory",
    0xC0000409: "a fatal error",
    0xC000013A: "Ctrl-C",
}
FIRST_WINDOWS_CRASH = 0xC0000000


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def crash_named_by(status: int) -> str | None:
    """The name of the signal or crash that an exit status stands for, or None for an ordinary
    exit."""
    if status >= FIRST_WINDOWS_CRASH:
        return WINDOWS_CRASHES.get(status, f"a crash ({status:#x})")
    if status < 0:
        return next((known.name for known in signal.Signals if known == -status), "a signal")
    return None


def ask_for_stack(pid: int) -> None:
    """Signal a forked job to report where it is."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGUSR1)


def open_terminal() -> tuple[int, int, str] | None:
    """A new pseudo-terminal: our end, the job's end, and the path of the job's end. Windows has
    none.
    """
    if sys.platform == "win32":
        return None
    import tty

    try:
        ours, theirs = os.openpty()
    except OSError:
        return None
    tty.setraw(theirs)  # Or line ends would be translated twice.
    os.set_blocking(ours, False)
    return ours, theirs, os.ttyname(theirs)


def copy_size(terminal: int, other: int) -> None:
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            termios.tcsetwinsize(other, termios.tcgetwinsize(terminal))


def our_streams_are_one() -> bool:
    """Whether our stdout and stderr lead to the same file or terminal, as after `2>&1`."""
    with suppress(OSError):
        return os.path.sameopenfile(1, 2)
    return False


def hold_family(family: str, head: int) -> None:
    """On Windows, put a server in a job object, so that all its descendants can be ended together.

    If this process dies before `release_family`, Windows ends them.
    """
    if sys.platform == "win32":
        from aoc.runner import windows_job_objects

        windows_job_objects.hold(family, head)


def release_family(family: str) -> None:
    if sys.platform == "win32":
        from aoc.runner import windows_job_objects

        windows_job_objects.release(family)


def kill_family(family: str, head: int | None = None, *, spares_head: bool = False) -> None:
    """Kill a server's descendants, and the server itself unless `spares_head`.

    `head` is the server's process. Its tree is searched too, since macOS may hide a process's
    environment.
    """
    import psutil

    def is_marked(process: psutil.Process) -> bool:
        # On Windows, psutil gets a process's environment by reading its memory, and under Wine
        # that read may never return. The job object finds the descendants there.
        if sys.platform == "win32":
            return False
        with suppress(psutil.Error, OSError, SystemError):
            return process.environ().get(FAMILY_VARIABLE) == family
        return False

    def members() -> set[psutil.Process]:
        found = set()
        for pid in set(psutil.pids()) - {os.getpid()}:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if is_marked(process) or (pid == head and process.ppid() == os.getpid()):
                    found |= {process, *process.children(recursive=True)}
        return {
            member
            for member in found
            if member.pid != os.getpid() and not (spares_head and member.pid == head)
        }

    # A pool replaces workers as they die, so go on until there is nobody new.
    killed: set[psutil.Process] = set()
    while new := members() - killed:
        for member in new:
            with suppress(psutil.Error):
                member.kill()
        killed |= new
    if sys.platform == "win32":
        from aoc.runner import windows_job_objects

        # Until they have gone, their files cannot be removed.
        windows_job_objects.kill(family, DYING_SECONDS)
        psutil.wait_procs(killed, timeout=DYING_SECONDS)


def without_launcher(python: str) -> tuple[str, dict[str, str]]:
    """The real interpreter behind an environment's, and the variables that it then needs.

    On Windows, an environment's python.exe only starts the real one as a second process.
    """
    if sys.platform == "win32":
        settings = os.path.join(os.path.dirname(os.path.dirname(python)), "pyvenv.cfg")
        with suppress(OSError, ValueError), open(settings, encoding="utf-8") as lines:
            for key, _, home in (line.partition("=") for line in lines):
                real = os.path.join(home.strip(), "python.exe")
                is_cpython = os.path.isdir(os.path.join(home.strip(), "DLLs"))
                if key.strip() == "home" and is_cpython and os.path.isfile(real):
                    return real, {"__PYVENV_LAUNCHER__": python}
    return python, {}


def as_typed(program: str, *arguments: str) -> str:
    """A command as the user would type it in their shell. On Windows that shell is PowerShell."""
    if sys.platform != "win32":
        return shlex.join([program, *arguments])
    words = [
        word if re.fullmatch(r"[\w.:\\/-]+", word) else "'" + word.replace("'", "''") + "'"
        for word in (program, *arguments)
    ]
    # PowerShell takes a quoted word for text, unless `&` comes before it.
    return " ".join(words if words[0] == program else ["&", *words])


@contextmanager
def deep_stack() -> Iterator[None]:
    """Raise the stack's limit for the processes that are started meanwhile, and on Linux for this
    one.

    Recursion through C, as under functools.cache, overflows the usual 8 MiB.
    """
    if sys.platform == "win32":
        yield
        return
    import resource

    usual, most = resource.getrlimit(resource.RLIMIT_STACK)
    wanted = STACK_BYTES if most == resource.RLIM_INFINITY else min(STACK_BYTES, most)
    with suppress(ValueError, OSError):
        if usual != resource.RLIM_INFINITY and usual < wanted:
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, most))
    try:
        yield
    finally:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_STACK, (usual, most))


@contextmanager
def interrupts_held_back() -> Iterator[None]:
    """Block Ctrl-C while a server starts. The server inherits the block, and so prints no
    traceback.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def inherit(*descriptors: int) -> tuple[list[int], dict[str, Any]]:
    """The numbers by which a child will know these pipes, and the options of `Popen` that hand them
    over.
    """
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": startup}
    return list(descriptors), {"pass_fds": descriptors}


if __name__ == "__main__":
    kill_family(os.environ[FAMILY_VARIABLE])
    shutil.rmtree(os.environ[TEMPORARY_VARIABLE], ignore_errors=True)
