"""Starting a guest's server in an interpreter, with no token in its environment.

This imports little, so that a server can start up while the command is still loading.
"""

import _thread
import atexit
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from aoc.basics.temporary import new_folder
from aoc.guest.protocol import PLACEHOLDER_TOKEN
from aoc.guest.system import NO_FORK_VARIABLE, can_fork
from aoc.runner import system
from aoc.runner.interpreters import found_python
from aoc.workspace.settings import find_root

BOOT = Path(__file__).parents[1] / "guest" / "boot.py"
SWEEPER = (sys.executable, "-P", "-m", "aoc.runner.system")
TOKEN_NAME = r"(?i)(AOC|ADVENT).*(SESSION|TOKEN|COOKIE)"
TOKEN_START = "53616c7465645f5f"
SHORTEST_TOKEN = 20
TOOL_PATIENCE_SECONDS = 60
SPARES_WITHOUT_FORK = 2  # One for each part.

_spares: list["ServerProcess"] = []
_starting = _thread.allocate_lock()


class ServerProcess:
    def __init__(self, python: str, *, forks: bool, hash_seed: int | None = None) -> None:
        self.python, self.forks, self.began = python, forks, time.time()
        self.family = os.urandom(8).hex()
        self.scratch = new_folder()
        orders_read, orders_write = os.pipe()
        events_read, events_write = os.pipe()
        self.orders = os.fdopen(orders_write, "wb")
        self.events = os.fdopen(events_read, "rb")
        handles, options = system.inherit(orders_read, events_write)
        program, own = system.without_launcher(python)
        own |= {
            system.FAMILY_VARIABLE: self.family,
            system.TEMPORARY_VARIABLE: str(self.scratch.parent),
        }
        own |= {} if forks else {NO_FORK_VARIABLE: "1"}
        own |= {} if hash_seed is None else {"PYTHONHASHSEED": str(hash_seed)}
        try:
            with _starting, system.deep_stack(), system.interrupts_held_back():
                # Python 3.14 and macOS read the stack's limit only once, as they start.
                # The server stays in our process group, or pdb could not read the terminal.
                self.popen = subprocess.Popen(
                    [program, BOOT, *map(str, handles), *SWEEPER],
                    env={**tokenless_environment(), **own},
                    **options,
                )
        finally:
            os.close(orders_read)
            os.close(events_write)
        system.hold_family(self.family, self.popen.pid)

    def end(self, *, with_family: bool) -> None:
        if with_family:
            system.kill_family(self.family, self.popen.pid)
        self.popen.kill()
        self.popen.wait()
        system.release_family(self.family)
        with suppress(OSError):
            self.orders.close()
        shutil.rmtree(self.scratch, ignore_errors=True)


def tokenless_environment() -> dict[str, str]:
    """The environment, with a placeholder for each token, and aocd's folders leading nowhere."""
    named = {name for name in os.environ if re.search(TOKEN_NAME, name)}
    values = (os.environ[name].strip() for name in named)
    tokens = [TOKEN_START, *(value for value in values if len(value) >= SHORTEST_TOKEN)]
    kept = {
        name: PLACEHOLDER_TOKEN if name in named or any(t in value for t in tokens) else value
        for name, value in os.environ.items()
    }
    return kept | {"AOCD_DIR": os.devnull, "AOCD_CONFIG_DIR": os.devnull}


def said_by(*command: str, folder: Path | None = None, **variables: str) -> str:
    """What one of the user's tools prints. That is nothing if the tool is missing or fails."""
    with suppress(OSError, subprocess.SubprocessError):
        printed = subprocess.check_output(
            command,
            cwd=folder,
            env={**tokenless_environment(), **variables},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TOOL_PATIENCE_SECONDS,
        )
        return os.fsdecode(printed)
    return ""


def start_spare() -> None:
    """Start the servers that the first jobs are likely to need, before the settings have been
    read."""
    with suppress(OSError):
        if not any(argument.startswith("--python") for argument in sys.argv):
            python = found_python(find_root(Path.cwd()))[0]
            atexit.register(_end_spares)
            for _ in range(1 if can_fork() else SPARES_WITHOUT_FORK):
                _spares.append(ServerProcess(python, forks=can_fork()))


def _end_spares() -> None:
    for spare in _spares:
        spare.end(with_family=False)


def take_process(python: str, *, forks: bool, hash_seed: int | None = None) -> ServerProcess:
    """A spare server if a suitable one was started, and otherwise a new one."""
    if hash_seed is not None:
        return ServerProcess(python, forks=forks, hash_seed=hash_seed)
    with _starting:
        if _spares and (_spares[0].python, _spares[0].forks) == (python, forks):
            return _spares.pop(0)
    return ServerProcess(python, forks=forks)
