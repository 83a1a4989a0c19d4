"""Starting a guest's server in an interpreter, with no token in its environment.

This imports little, so that a server can start up while the command is still loading.
"""

import _thread
import atexit
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aoc.runner.family import FAMILY_VARIABLE, SCRATCH_VARIABLE, kill_family, remove_scratch
from aoc.runner.interpreters import found_python
from aoc.runner.stack import deep_stack

BOOT = Path(__file__).parents[1] / "guest" / "boot.py"
SWEEPER = (sys.executable, "-P", "-m", "aoc.runner.family")
TOKEN_NAME = r"(?i)(AOC|ADVENT).*(SESSION|TOKEN|COOKIE)"
TOKEN_START = "53616c7465645f5f"
SHORTEST_TOKEN = 20

_spares: list["ServerProcess"] = []
_starting = _thread.allocate_lock()


class ServerProcess:
    def __init__(self, python: str) -> None:
        self.python = python
        self.family = os.urandom(8).hex()
        self.scratch = _temporary_folder() / f"aoc-{self.family}"
        orders_read, orders_write = os.pipe()
        events_read, events_write = os.pipe()
        self.orders = os.fdopen(orders_write, "wb")
        self.events = os.fdopen(events_read, "rb")
        handles, options = _inherit(orders_read, events_write)
        own = {FAMILY_VARIABLE: self.family, SCRATCH_VARIABLE: str(self.scratch)}
        try:
            with _starting, deep_stack(), _interrupts_held_back():
                # Python 3.14 and macOS read the stack's limit only once, as they start.
                # It stays in our process group: in one of its own, pdb could not read the terminal.
                self.popen = subprocess.Popen(
                    [python, BOOT, *map(str, handles), *SWEEPER],
                    env={**without_tokens(), **own},
                    **options,
                )
        finally:
            os.close(orders_read)
            os.close(events_write)

    def end(self, *, with_family: bool) -> None:
        if with_family:
            kill_family(self.family)
        self.popen.kill()
        self.popen.wait()
        with suppress(OSError):
            self.orders.close()
        remove_scratch(str(self.scratch))


def without_tokens() -> dict[str, str]:
    """The environment, less whatever holds a token, and with aocd's folders leading nowhere."""
    named = {name for name in os.environ if re.search(TOKEN_NAME, name)}
    values = (os.environ[name].strip() for name in named)
    tokens = [TOKEN_START, *(value for value in values if len(value) >= SHORTEST_TOKEN)]
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in named and not any(token in value for token in tokens)
    }
    return kept | {"AOCD_DIR": os.devnull, "AOCD_CONFIG_DIR": os.devnull}


def start_spare() -> None:
    """Start the server that the first job is likely to need. Settings are not read yet."""
    with suppress(OSError):
        here = Path.cwd()
        marks = ("days", "pyproject.toml")
        roots = (at for at in (here, *here.parents) if any((at / mark).exists() for mark in marks))
        if not any(argument.startswith("--python") for argument in sys.argv):
            _spares.append(ServerProcess(found_python(next(roots, None))[0]))
            atexit.register(_end_spares)


def _end_spares() -> None:
    for spare in _spares:
        spare.end(with_family=False)


def take_process(python: str) -> ServerProcess:
    with _starting:
        if _spares and _spares[-1].python == python:
            return _spares.pop()
    return ServerProcess(python)


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """The child inherits this, or a Ctrl-C as it starts would have it print a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _temporary_folder() -> Path:
    """As `tempfile` would choose, without the time that it takes to import."""
    for folder in (*map(os.environ.get, ("TMPDIR", "TEMP", "TMP")), "/tmp"):
        if folder and os.access(folder, os.W_OK):
            return Path(folder).absolute()
    import tempfile

    return Path(tempfile.gettempdir())


def _inherit(*descriptors: int) -> tuple[list[int], dict[str, Any]]:
    """What the child calls these pipes, and the options that hand them over."""
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": startup}
    return list(descriptors), {"pass_fds": descriptors}
