"""All that the runner does differently on Linux, macOS and Windows.

A server runs this file if the command is killed, to end what its jobs have started.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

# Every descendant inherits this variable, so it finds even those whose parent has crashed.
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
MAY_END_A_JOB = 0x0008


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def crash_named_by(status: int) -> str | None:
    """None for the status of an ordinary exit."""
    if status >= FIRST_WINDOWS_CRASH:
        return WINDOWS_CRASHES.get(status, f"a crash ({status:#x})")
    if status < 0:
        return next((known.name for known in signal.Signals if known == -status), "a signal")
    return None


def ask_for_stack(pid: int) -> None:
    """Of a forked job."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGUSR1)


def open_terminal() -> tuple[int, int, str] | None:
    """Our end of a pseudo-terminal, the other, and that one's path. None where there are none."""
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


def hold_family(family: str, head: "subprocess.Popen[bytes]") -> None:
    """Windows shows no environment for a process that is starting, so a job object holds them."""
    if sys.platform == "win32":
        import ctypes
        import weakref

        kernel = ctypes.WinDLL("kernel32")
        if job := kernel.CreateJobObjectW(None, f"aoc-{family}"):
            weakref.finalize(head, kernel.CloseHandle, job)  # Its name lasts as long as this.
            kernel.AssignProcessToJobObject(job, int(head._handle))


def kill_family(family: str, head: int | None = None, *, spares_head: bool = False) -> None:
    """`head` is our own child. Its tree goes even where macOS will not show an environment."""
    import psutil

    def is_marked(process: psutil.Process) -> bool:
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
            at for at in found if at.pid != os.getpid() and not (spares_head and at.pid == head)
        }

    # A pool replaces workers as they die, so go on until there is nobody new.
    killed: set[psutil.Process] = set()
    while new := members() - killed:
        for member in new:
            with suppress(psutil.Error):
                member.kill()
        killed |= new
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.WinDLL("kernel32")
        if not spares_head and (job := kernel.OpenJobObjectW(MAY_END_A_JOB, 0, f"aoc-{family}")):
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
        # Until they have gone, their files cannot be removed.
        psutil.wait_procs(killed, timeout=DYING_SECONDS)


def without_launcher(python: str) -> tuple[str, dict[str, str]]:
    """On Windows an environment's python.exe only starts the real one, as a second process."""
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
    """A command for the user's shell. On Windows, that is PowerShell."""
    import re
    import shlex

    if sys.platform != "win32":
        return shlex.join([program, *arguments])
    words = [
        word if re.fullmatch(r"[\w.:\\/-]+", word) else "'" + word.replace("'", "''") + "'"
        for word in (program, *arguments)
    ]
    return "& " * (words[0] != program) + " ".join(words)


@contextmanager
def deep_stack() -> Iterator[None]:
    """For the processes that are started meanwhile, and on Linux for this one's main thread.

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
    """The child inherits this, or a Ctrl-C as it starts would have it print a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def inherit(*descriptors: int) -> tuple[list[int], dict[str, Any]]:
    """What the child calls these pipes, and the options that hand them over."""
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": startup}
    return list(descriptors), {"pass_fds": descriptors}


if __name__ == "__main__":
    import shutil

    kill_family(os.environ[FAMILY_VARIABLE])
    shutil.rmtree(os.environ[TEMPORARY_VARIABLE], ignore_errors=True)
