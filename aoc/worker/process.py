"""Starting a worker process, and ending it together with everything that it started.

This imports little, so that a worker can start up while the command is still loading.
"""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

# Every descendant inherits this variable, so it finds even those whose parent has crashed.
FAMILY_VARIABLE = "_AOC_WORKER"

_spares: list["WorkerProcess"] = []


class WorkerProcess:
    def __init__(self) -> None:
        self.family = os.urandom(8).hex()
        orders_read, orders_write = os.pipe()
        events_read, events_write = os.pipe()
        handles, options = _inherit(orders_read, events_write)
        # It stays in our process group: in one of its own, pdb could not read the terminal.
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "aoc.worker.server", *map(str, handles)],
            env={**os.environ, FAMILY_VARIABLE: self.family},
            **options,
        )
        os.close(orders_read)
        os.close(events_write)
        self.orders = os.fdopen(orders_write, "wb")
        self.events = os.fdopen(events_read, "rb")

    def end(self, *, with_family: bool) -> None:
        if with_family:
            kill_family(self.family)
        self.popen.kill()
        self.popen.wait()
        with suppress(OSError):
            self.orders.close()


def start_spare() -> None:
    """Start the process that the first job will need."""
    _spares.append(WorkerProcess())
    atexit.register(_end_spares)


def _end_spares() -> None:
    for spare in _spares:
        spare.end(with_family=False)


def take_process() -> WorkerProcess:
    return _spares.pop() if _spares else WorkerProcess()


def kill_family(family: str) -> None:
    import psutil

    def is_member(process: psutil.Process) -> bool:
        try:
            return process.pid != os.getpid() and process.environ().get(FAMILY_VARIABLE) == family
        except (psutil.Error, OSError):
            return False

    # A pool replaces workers as they die, so go on until nobody is left.
    while members := set(filter(is_member, psutil.process_iter())):
        for member in list(members):
            with suppress(psutil.Error):
                members.update(member.children(recursive=True))
        for member in members:
            with suppress(psutil.Error):
                member.kill()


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


if __name__ == "__main__":
    kill_family(os.environ[FAMILY_VARIABLE])
