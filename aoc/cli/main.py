"""The entry point."""

# `_signal` is loaded already, unlike `signal`, so Ctrl-C can be set up before any slow import.
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os
import sys

COMMANDS_THAT_SOLVE = ("run", "test", "why", "compare", "bench")


def main() -> None:
    end_at_once_on_interrupt()
    _fill_closed_streams()
    # Importing makes no garbage, so running the collector during it would only cost time.
    gc.disable()
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS_THAT_SOLVE:
        from aoc.runner.process import start_spare

        start_spare()  # The solution's interpreter starts on another core while typer loads.
    # SIGTERM becomes an exception, so that we can end the solutions' processes before we exit.
    _signal.signal(_signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.set_int_max_str_digits(0)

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
    """Exit without freeing our modules, which would take as long as running a quick solution."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def end_at_once_on_interrupt() -> None:
    """Let Ctrl-C end the process with no traceback.

    Until a command begins, nothing needs cleanup.
    """
    if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Open the null device in place of a closed standard stream.

    Otherwise a worker's pipe would get that stream's number, and a solution could read from the
    pipe.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            stream = os.fdopen(descriptor, mode)
            setattr(sys, name, stream)
            # This reference keeps the stream open even if `sys.stdout` is replaced later.
            setattr(sys, f"__{name}__", stream)
