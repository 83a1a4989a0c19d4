"""The entry point."""

# Unlike `signal`, this is loaded already, so Ctrl-C is dealt with before anything is imported.
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys

COMMANDS_THAT_SOLVE = ("run", "test", "why", "compare", "bench")


def main() -> None:
    end_at_once_on_interrupt()
    _fill_closed_streams()
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS_THAT_SOLVE:
        from aoc.core.running.process import start_spare

        start_spare()  # It starts up on another core while typer loads.
    # As an exception, a polite kill lets the worker's process tree be ended.
    _signal.signal(_signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.set_int_max_str_digits(0)

    # Modules are never garbage, so collecting among them, now or at exit, only costs time.
    gc.disable()
    from aoc.cli.app import build_app_for, run_app

    app = build_app_for(arguments)
    gc.freeze()
    gc.enable()
    try:
        run_app(app, arguments)
    except SystemExit as ending:
        if isinstance(ending.code, int):
            _exit_without_tidying(ending.code)
        raise


def _exit_without_tidying(status: int) -> None:
    """Freeing every module takes as long as running a quick solution."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def end_at_once_on_interrupt() -> None:
    """Until a command begins there is nothing to clean up, and nothing to catch an exception."""
    if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Or a worker's pipe would take a closed stream's number, and a solution would read from it."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            stream = os.fdopen(descriptor, mode)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)  # Keeps it open when the first is replaced.
