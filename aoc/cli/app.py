"""The typer application, and the one place where an error becomes a message and an exit status."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from aoc.basics.errors import BAD_SETUP, FAILED, TRY_LATER, AocError, SetupError
from aoc.cli.commands import COMMANDS
from aoc.display import terminal
from aoc.display.results import show_error, show_profile

INTERRUPTED = 130


def build_app_for(arguments: list[str]) -> typer.Typer:
    """Build the application. If the arguments name a command, only that command is loaded."""
    named = [name for name in arguments[:1] if name in COMMANDS]
    # typer's own tracebacks can show local variables, and one of those is the token.
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=not named,
    )
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_root)
    for name in named or COMMANDS:
        module = import_module(f"aoc.cli.commands.{name}")
        settings = getattr(module, "CONTEXT_SETTINGS", None)
        app.command(name, context_settings=settings)(_reporting_errors(name, module.command))
    return app


def run_app(app: typer.Typer, arguments: list[str]) -> None:
    """Run the application, and report a closed pipe or a full disk without a traceback."""
    terminal.set_up()
    try:
        try:
            app(arguments, prog_name="aoc")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        terminal.discard(sys.stdout)
        sys.exit(FAILED)
    except terminal.OutputError as error:
        terminal.discard(sys.stdout)
        cause = f"Cannot write the output: {error}."
        show_error(SetupError(cause, "Make room for it, or send it somewhere else."))
        sys.exit(BAD_SETUP)


def _print_version(asked: bool) -> None:
    if asked:
        from aoc.basics.version import __version__  # A plain run has no need to load this.

        terminal.say(f"aoc-workbench {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Run, test, compare and safely submit Advent of Code solutions."""


def _reporting_errors(name: str, command: Callable[..., int]) -> Callable[..., None]:
    @wraps(command)
    def wrapper(**options: Any) -> None:
        try:
            with _interruptible():
                sys.exit(command(**options))
        except KeyboardInterrupt as interruption:
            terminal.hint("\nInterrupted.")
            if stack := getattr(interruption, "stack", None):
                terminal.hint(stack)
            if not options.get("as_json"):
                show_profile(getattr(interruption, "profile", None))
            sys.exit(INTERRUPTED)
        except (BrokenPipeError, terminal.OutputError):
            raise
        except OSError as cause:
            error: AocError = SetupError(f"{cause}.", "Check the path and its permissions.")
        except AocError as cause:
            error = cause
        show_error(error)
        if options.get("as_json") and not terminal.has_printed_json():
            terminal.print_json(_error_document(name, error, options))
        sys.exit(error.exit_status)

    return wrapper


@contextmanager
def _interruptible() -> Iterator[None]:
    """Make Ctrl-C raise KeyboardInterrupt while a command runs, so that the command can clean up.

    Before and after the command, Ctrl-C ends the process at once.
    """
    before = signal.getsignal(signal.SIGINT)
    sys.unraisablehook = _raise_interrupt_again
    try:
        if before is signal.SIG_DFL:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        yield
    except RuntimeError as error:
        # Python 3.11 wraps an interrupt in RuntimeError if it arrives while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise
    finally:
        signal.signal(signal.SIGINT, before)


def _raise_interrupt_again(unraisable: Any) -> None:
    """Raise an interrupt again if Python has swallowed it.

    Python ignores an exception that is raised in a finaliser, and every import runs a finaliser.
    """
    interruption = unraisable.exc_value
    if not isinstance(interruption, KeyboardInterrupt | SystemExit):
        sys.__unraisablehook__(unraisable)
        return

    # A new signal would be swallowed in this hook too, so we raise at the next function call.
    def raise_it(frame: Any, *_: object) -> None:
        if frame.f_code is not _raise_interrupt_again.__code__:
            raise interruption

    sys.setprofile(raise_it)


def _error_document(name: str, error: AocError, options: dict[str, Any]) -> dict[str, object]:
    """The JSON for an error, with the keys that a successful run of the command would have."""
    document: dict[str, object] = {"error": error.cause, "hint": error.hint}
    if name == "submit" or options.get("submit"):
        verdict = "wait" if error.exit_status == TRY_LATER else "refused"
        document |= {"verdict": verdict, "part": options["part"], "answer": None, "sent": False}
    if name in ("run", "test", "compare", "bench"):
        document["results"] = []
    if options.get("fuzz"):
        document["counterexample"] = None
    return document
