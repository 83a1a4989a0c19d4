"""The entry point."""

import gc
import os
import signal
import sys

from aoc.worker.process import start_spare

COMMANDS_THAT_SOLVE = ("run", "test", "compare")


def main() -> None:
    _fill_closed_streams()
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS_THAT_SOLVE:
        start_spare()  # It starts up on another core while typer loads.
    # As an exception, a polite kill lets the worker's process tree be ended.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.set_int_max_str_digits(0)

    # Modules are never garbage, so collecting among them, now or at exit, only costs time.
    gc.disable()
    from aoc.cli.app import build_app_for

    app = build_app_for(arguments)
    gc.freeze()
    gc.enable()
    app(arguments, prog_name="aoc")


def _fill_closed_streams() -> None:
    """Or a worker's pipe would take a closed stream's number, and a solution would read from it."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode))
