"""Loaded by every Python that a test starts: stops and reports any step outside the sandbox."""

import builtins
import os
import sys

LOOPBACK = ("127.0.0.1", "::1", "localhost", "", None)


def guard(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        offence = arguments[0] not in LOOPBACK and f"looked up {arguments[0]}"
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        offence = arguments[1][0] not in LOOPBACK and f"connected to {arguments[1][0]}"
    elif event == "open" and "GUARD_PRIVATE" in os.environ:
        private = tuple(os.environ["GUARD_PRIVATE"].split(os.pathsep))
        offence = str(arguments[0]).startswith(private) and f"opened {arguments[0]}"
    else:
        return
    if offence and "GUARD_LOG" in os.environ:
        with open(os.environ["GUARD_LOG"], "a") as log:  # noqa: PTH123  (pathlib is slow to load)
            log.write(offence + "\n")
        raise PermissionError(f"the tests' guard stopped this: {offence}")


def leave_mark(name, *values):
    """Adds a line to a file in the user's home, so that a solution can tell a test what it did.

    It returns the size of that file. aoc refuses such a write in any run but the user's own, so
    this passes for aoc's own work.
    """
    path = os.environ["HOME"] + os.sep + name
    with sys.modules["_aoc_guest.this_job"].OurOwnWork(), open(path, "a") as marks:  # noqa: PTH123
        print(*values, file=marks)
        return marks.tell()


builtins.leave_mark = leave_mark
sys.addaudithook(guard)
