"""Windows' job objects, each of which holds a process and all of its descendants."""

import ctypes
import sys
import time

assert sys.platform == "win32"

MAY_JOIN_A_JOB = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE.
KILL_ON_JOB_CLOSE = 0x2000
# We use one field of each of two structures, and so treat them as arrays of 32-bit words.
# The first is JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which has pointers in it.
LIMITS, WORDS_OF_LIMITS, LIMIT_FLAGS = 9, 36 if sys.maxsize > 2**32 else 28, 4
# The second is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
ACCOUNTS, WORDS_OF_ACCOUNTS, ACTIVE_PROCESSES = 1, 12, 10
LOOK_SECONDS = 0.005

_kernel = ctypes.WinDLL("kernel32")
_jobs: dict[str, int] = {}
"""The handle of each family's job object."""


def hold(family: str, pid: int) -> None:
    """Add a process to the family's job, which Windows ends if our own process dies."""
    if family not in _jobs:
        _jobs[family] = _kernel.CreateJobObjectW(None, None)
        _set_flags(_jobs[family], KILL_ON_JOB_CLOSE)
    if process := _kernel.OpenProcess(MAY_JOIN_A_JOB, False, pid):
        _kernel.AssignProcessToJobObject(_jobs[family], process)
        _kernel.CloseHandle(process)


def release(family: str) -> None:
    """Close the job, and leave alone what still runs in it, such as a browser that shows a plot."""
    if job := _jobs.pop(family, None):
        _set_flags(job, 0)
        _kernel.CloseHandle(job)


def kill(family: str, patience_seconds: float) -> None:
    """End the family's processes, and wait until they have gone."""
    if job := _jobs.get(family):
        _kernel.TerminateJobObject(job, 1)
    deadline = time.monotonic() + patience_seconds
    while count_running(family) and time.monotonic() < deadline:
        time.sleep(LOOK_SECONDS)


def count_running(family: str) -> int:
    words = (ctypes.c_uint32 * WORDS_OF_ACCOUNTS)()
    if job := _jobs.get(family):
        _kernel.QueryInformationJobObject(job, ACCOUNTS, words, ctypes.sizeof(words), None)
    return int(words[ACTIVE_PROCESSES])


def _set_flags(job: int, flags: int) -> None:
    words = (ctypes.c_uint32 * WORDS_OF_LIMITS)()
    words[LIMIT_FLAGS] = flags
    _kernel.SetInformationJobObject(job, LIMITS, words, ctypes.sizeof(words))
