"""The life of the process that does one job: set up, work, report, exit."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from itertools import takewhile
from typing import Any, Callable, NoReturn

from . import (
    calls,
    case_in_hand,
    errors,
    functions,
    imports,
    own_code,
    preloading,
    programs,
    streams,
    surroundings,
)
from .debugger import Terminal
from .generating import generate
from .wire import Message, Wire, decode, encode

if sys.platform != "win32":
    import resource

RECURSION_LIMIT = 200_000
THREAD_STACK_BYTES = 255 * 2**20  # Windows allows a thread just under 256 MiB.
LEFT_PROCESSES_RUNNING = 3
TASKS = {
    "call": calls.solve,
    "names": calls.list_functions,
    "generate": generate,
    "script": programs.run_script,
    "command": programs.run_command,
}


class Baseline:
    """The process before any of the user's code has run. A server takes this once for many jobs:
    whatever a forked child so much as reads of its parent's objects, it has to copy."""

    def __init__(self, order: Message) -> None:
        self._key = self._key_of(order)
        self.setting = order["setting"]
        surroundings.hand_down(self.setting)
        surroundings.enter(self.setting, order["first"])
        streams.lead(order["output"])
        self.modules = set(sys.modules)
        self.environment = dict(os.environ)

    def suits(self, order: Message) -> bool:
        """Whether it does once it has been turned to that order's puzzle."""
        return self._key == self._key_of(order)

    def turn_to(self, setting: Message) -> None:
        self.setting = case_in_hand.setting = setting
        self.environment.update(surroundings.hand_down(setting))

    @staticmethod
    def _key_of(order: Message) -> list[Any]:
        return [
            order["setting"]["root"],
            order["setting"]["folders"],
            order["first"],
            order["output"],
        ]

    def undo(self) -> None:
        streams.back_to_terminal()
        surroundings.leave()

    def new_modules(self) -> list[str]:
        return list(takewhile(lambda name: name not in self.modules, reversed(sys.modules)))[::-1]


def do(
    order: Message, baseline: Baseline, wire: Wire, await_turn: Callable[[], object]
) -> NoReturn:
    exit_status = 1
    try:
        wire.owner = os.getpid()
        terminal = _prepare(order, wire, await_turn)
        wire.send("started", pid=wire.owner)
        _with_deep_stack(lambda: _work(order, wire, terminal))
        modules = baseline.new_modules()
        if wire.is_mine:
            libraries = _libraries_among(modules, order, baseline)
            wire.send("finished", libraries=libraries, had_children=_has_had_children())
            _finalize(modules)
        exit_status = LEFT_PROCESSES_RUNNING if _may_have_children() else 0
    except BrokenPipeError:
        pass  # The command has gone.
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(exit_status)


def rehearse(order: Message) -> None:
    """Goes through the motions of a job like this one, with none of the user's code."""
    decode(encode(order))
    functions.Function(os.path.abspath, "", ("text",))
    streams.flush()


def _libraries_among(modules: list[str], order: Message, baseline: Baseline) -> list[str]:
    if order["preload"] is None:
        return []
    only_plain = order.get("shape") == "plugin" or case_in_hand.was_read
    libraries = preloading.worth_preloading(modules, only_plain)
    # A library reads its settings on import, so one that was given some must not come early.
    return libraries if libraries and baseline.environment == dict(os.environ) else []


def _prepare(order: Message, wire: Wire, await_turn: Callable[[], object]) -> Terminal:
    setting, output = order["setting"], order["output"]
    if order["cwd"]:
        os.chdir(order["cwd"])
    imports.forget(preloading.installed_packages, [*order["first"], *setting["folders"]])
    imports.forget(preloading.standard_packages, order["first"])
    preloading.reseed()
    for case in order["cases"][:1] or [{"text": "", "params": {}, "optional_params": {}}]:
        case_in_hand.take(case["text"], {**case["optional_params"], **case["params"]})
    owns_stdin = order["task"] == "script" or order.get("takes") == "nothing"
    terminal = Terminal(wire, await_turn, owns_stdin)
    if output["err"] == "discard":
        sys.breakpointhook = lambda *_, **__: None
    else:
        terminal.hook_breakpoints()
        if output["err"] != "inherit" and not owns_stdin:
            streams.call_before_reading(terminal.claim)
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, lambda *_: wire.send("stack", frames=errors.current_stack()))
    return terminal


def _work(order: Message, wire: Wire, terminal: Terminal) -> None:
    own_code.listeners.append(lambda path, stamp: wire.send("file", path=path, stamp=stamp))

    def report(event: str, **facts: Any) -> None:
        streams.flush()
        wire.send(event, **facts)

    try:
        TASKS[order["task"]](order, report)
    except BaseException as error:
        # Where it will be tried again in another interpreter, that is the place to debug.
        is_final = not (order["may_retry"] and isinstance(error, (ImportError, SyntaxError)))
        if order["probes"]["post_mortem"] and is_final:
            terminal.post_mortem(error)
        report("failed", **errors.facts_of(error))


def _with_deep_stack(work: Callable[[], None]) -> None:
    """Elsewhere the command has raised the main thread's limit before starting this Python."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    if sys.platform == "win32":
        import threading

        threading.stack_size(THREAD_STACK_BYTES)
        thread = threading.Thread(target=work)
        thread.start()
        threading.stack_size(0)
        thread.join()
    else:
        work()


def _finalize(modules: list[str]) -> None:
    """The parts of a normal exit that users can notice, without its cost."""
    atexit._run_exitfuncs()
    for name in ("__main__", *modules):
        names = getattr(sys.modules.get(name), "__dict__", {})
        if names.get("__file__") in own_code.loaded:
            names.clear()  # Closes, and so flushes, files that the day left open.
    if sys.implementation.name == "pypy":
        gc.collect()
    streams.flush()


def _has_had_children() -> bool:
    """Theirs may live on, where we cannot see them."""
    return sys.platform != "win32" and resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0


def _may_have_children() -> bool:
    if sys.platform == "win32":
        return "subprocess" in sys.modules or "multiprocessing" in sys.modules
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
