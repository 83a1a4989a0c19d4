"""All that the guest does differently on Linux, macOS and Windows."""

from __future__ import annotations

import errno
import os
import re
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any, Callable

if sys.platform != "win32":
    import resource

THREAD_STACK_BYTES = 255 * 2**20  # Windows allows a thread just under 256 MiB.
NO_FORK_VARIABLE = "AOC_NO_FORK"
IS_MACOS = sys.platform == "darwin"
# On macOS, a solution that names one of these libraries must run on the main thread.
NEEDS_MAIN_THREAD = (
    rb"\b(signal|tkinter|turtle|pygame|pyglet|matplotlib"
    rb"|cv2|PyQt\d|PySide\d|wx|arcade|glfw|pyray)\b"
)
# A solution with one of these words may need a deeper stack than the main thread has there.
RECURSES_DEEPLY = rb"cache|setrecursionlimit"
BATCH_FILES = (".bat", ".cmd")
SYSTEM_FOLDERS: tuple[str, ...]
SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/", "/usr/lib/", "/run/")
if sys.platform == "win32":
    SYSTEM_FOLDERS = ("\\\\.\\", os.path.join(os.environ.get("SYSTEMROOT", "?"), "").lower())

_has_created_process = False
folded: Callable[[str], str] = str.lower if sys.platform == "win32" else str
"""Spells a path so that two names of one file compare equal. Windows ignores letter case."""


def encoding_of(stream: Any) -> str | None:
    """The encoding in which to write to a stream.

    Windows would give a file or a pipe its code page, which lacks stars, blocks and many names.
    """
    is_ours_to_choose = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    return "utf-8" if is_ours_to_choose else getattr(stream, "encoding", None)


def can_fork() -> bool:
    return hasattr(os, "fork") and not os.environ.get(NO_FORK_VARIABLE)


def open_pipe(handle: str, mode: str) -> IO[bytes]:
    descriptor = int(handle)
    if sys.platform == "win32":
        import msvcrt

        descriptor = msvcrt.open_osfhandle(descriptor, 0)
    os.set_inheritable(descriptor, False)
    return os.fdopen(descriptor, mode)


def leave_signals_to_the_command() -> None:
    """Ignore Ctrl-C. It reaches the whole process group, and the command decides what it means."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        # When the terminal is closed the command dies, and this process has to clean up.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGQUIT, signal.SIG_IGN)


def when_asked_for_stack(answer: Callable[[], None]) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, lambda *_: answer())


def needs_thread_for_depth(sources: Iterable[str]) -> bool:
    """Whether only a new thread can give a solution a stack that is deep enough for any puzzle.

    On Linux the command has raised the main thread's limit before starting this Python. Elsewhere
    that limit is fixed when Python is built.
    """
    return sys.platform == "win32" or (IS_MACOS and _gains_by_thread(sources))


def in_deep_thread(work: Callable[[], None]) -> None:
    """Do the work in a thread with a deep stack, and wait for it.

    Only the main thread may set a signal's handler, so it does that on the worker's behalf.
    """
    import queue
    import threading

    errands: queue.SimpleQueue[Any] = queue.SimpleQueue()
    replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
    set_handler, main = signal.signal, threading.get_ident()

    def through_main_thread(signalnum: Any, handler: Any) -> Any:
        if threading.get_ident() == main:
            return set_handler(signalnum, handler)
        errands.put((signalnum, handler))
        if isinstance(reply := replies.get(), Exception):
            raise reply
        return reply

    def run() -> None:
        try:
            threading.stack_size(0)
            work()
        finally:
            errands.put(None)

    signal.signal = through_main_thread
    threading.stack_size(THREAD_STACK_BYTES)
    thread = threading.Thread(target=run)
    thread.start()
    for errand in iter(errands.get, None):
        try:
            replies.put(set_handler(*errand))
        except Exception as error:
            replies.put(error)
    thread.join()
    signal.signal = set_handler


def _gains_by_thread(sources: Iterable[str]) -> bool:
    text = b""
    for source in sources:
        with suppress(OSError), open(source, "rb") as file:
            text += file.read()
    return bool(re.search(RECURSES_DEEPLY, text)) and not re.search(NEEDS_MAIN_THREAD, text)


def other_threads() -> list[Any]:
    """The solution's threads that Python would wait for before it exits."""
    threading: Any = sys.modules.get("threading")
    ours = (threading.main_thread(), threading.current_thread()) if threading else ()
    threads = threading.enumerate() if threading else []
    return [thread for thread in threads if not (thread.daemon or thread in ours)]


def wait_for_threads() -> None:
    """Wait for the solution's threads.

    Some scripts start a thread for its deeper stack, and never join it.
    """
    for stop in getattr(sys.modules.get("threading"), "_threading_atexits", [])[::-1]:
        stop()  # Or an executor's idle workers would never end.
    while threads := other_threads():
        threads[0].join()


def _program_for(name: str) -> str:
    """The path of the program that a name means.

    Windows by itself adds only `.exe` to a name, and looks for a relative name in the wrong folder.
    """
    if sys.platform != "win32":
        return name
    known = os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")
    endings = [ending for ending in known if ending in (".com", ".exe", *BATCH_FILES)]
    # The bare name is never tried: beside `npx.cmd` there is an `npx` for POSIX shells.
    names = [name] if name.lower().endswith(tuple(endings)) else [name + end for end in endings]
    folders = [""] if os.path.dirname(name) else os.get_exec_path()
    found = (os.path.join(folder.strip('"'), file) for folder in folders for file in names)
    return next((os.path.normpath(path) for path in found if os.path.isfile(path)), name)


def command_line(words: Sequence[str], folder: str = "") -> str | list[str]:
    """What to give `subprocess`, so that a program started in `folder` gets exactly these words."""
    if sys.platform != "win32":
        return list(words)
    name = os.path.join(folder, words[0]) if os.path.dirname(words[0]) else words[0]
    program = _program_for(name)
    if not program.lower().endswith(BATCH_FILES):
        return [program, *words[1:]]
    line = " ".join(map(_for_cmd, (program, *words[1:])))
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{line}"'


def _for_cmd(word: str) -> str:
    """Quote a word for a batch file, since cmd acts on some characters even in quotes."""
    if re.search(r'["\r\n]|%.*%', word):
        raise OSError(errno.EINVAL, f"a batch file cannot be given {word!r} as it is")
    if re.fullmatch(r"[\w./\\:+@-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'


def peak_resident() -> int | None:
    """The most memory, in bytes, held by this process or by a child that it has waited for."""
    if sys.platform == "win32":
        return None
    whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    peak = max(resource.getrusage(who).ru_maxrss for who in whose)
    return peak if sys.platform == "darwin" else peak * 1024


def has_had_children() -> bool:
    """Whether a child process has ended. Its own children may live on, where we cannot see them."""
    return sys.platform != "win32" and resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0


def notice_processes() -> None:
    """Have Windows tell us of each new process. It has no call that lists a process's children."""
    if sys.platform == "win32":
        import _winapi

        for module, name in ((_winapi, "CreateProcess"), (os, "system")):
            if not isinstance(start := getattr(module, name), partial):
                setattr(module, name, partial(_start_process, start))


def _start_process(start: Callable[..., Any], *arguments: Any) -> Any:
    global _has_created_process
    _has_created_process = True
    return start(*arguments)


def may_have_started_process() -> bool:
    return has_had_children() or may_have_children()


def link_to_folder(folder: str, link: str) -> None:
    """Make a link that needs no privilege. On Windows that is a junction."""
    with suppress(OSError):
        if sys.platform == "win32":
            import _winapi

            _winapi.CreateJunction(folder, link)
        else:
            os.symlink(folder, link)


def may_have_children() -> bool:
    """Whether a child process may still be running."""
    if sys.platform == "win32":
        return _has_created_process
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
