"""The loop of `--watch`."""

import time
from collections.abc import Callable
from pathlib import Path

from aoc.cli import terminal
from aoc.cli.keys import Keyboard
from aoc.cli.render.results import show_error
from aoc.registry.catalog import Day
from aoc.values.errors import AocError, SetupError
from aoc.worker.client import CancelledError, Worker
from aoc.workflows.session import Session
from aoc.workflows.watch import Watcher

KEY_CHECK_SECONDS = 0.05


def watch(
    session: Session,
    worker: Worker,
    days: list[Day],
    run_once: Callable[[], object],
    submit: Callable[[], object] | None,
    own_input: Path | None = None,
) -> int:
    """Until `q` or Ctrl-C. Only the key `s` leads to a request."""
    keyboard = Keyboard()
    keys = f"{'s submits, ' if submit else ''}r runs again, q quits"
    offline = SetupError("There is no stored input.", "Run `aoc fetch` in another terminal.")
    with Watcher(session, days, own_input, worker.cancelled) as watcher:
        action = run_once
        while True:
            if action is run_once:
                worker.cancelled.clear()
                watcher.check()
                terminal.hint(f"--- {time.strftime('%H:%M:%S')} ---")
            session.no_requests = offline if action is run_once else None
            try:
                action()
            except CancelledError:
                terminal.hint("Cancelled by a save.")
            except AocError as error:
                show_error(error)
            finally:
                keyboard.restore()
            key = "r"
            with keyboard.listening():
                if not worker.cancelled.is_set():
                    terminal.hint(f"Watching: {keys if keyboard.present else 'Ctrl-C quits'}.")
                    key = _next_key(worker, keyboard, ("r", "q", "s") if submit else ("r", "q"))
            if key == "q":
                return 0
            action = submit if key == "s" and submit else run_once


def _next_key(worker: Worker, keyboard: Keyboard, wanted: tuple[str, ...]) -> str:
    """A save counts as `r`."""
    while not worker.cancelled.wait(KEY_CHECK_SECONDS):
        if (key := keyboard.pressed().strip()) in wanted:
            return key
    return "r"
