"""Room for deep recursion. Through C, as under functools.cache, it overflows the usual 8 MiB."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STACK_BYTES = 255 * 2**20


@contextmanager
def deep_stack() -> Iterator[None]:
    """For the processes that are started meanwhile, and on Linux for this one's main thread."""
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
