"""The life of the process that does one job: set up, work, report, exit."""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from contextvars import Context
from io import BytesIO
from itertools import takewhile

from . import current, files, functions, imports, paths, protocol, streams, system
from .imports import ours
from .protocol import DEAD_PROXY, Generate, ListNames, Order, RunCommand, RunScript, Setting, Solve

LEFT_PROCESSES_RUNNING = 3
SETTING_VARIABLE = "_AOC_SETTING"
DESCENDANTS = os.path.join(os.path.dirname(__file__), "descendants")
FIRST_PYTHONPATH = os.environ.get("PYTHONPATH")
TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP")
# These parts of the standard library write files out of the audit hook's sight.
WRITE_UNSEEN = ("_ctypes", "_sqlite3", "_dbm", "_gdbm", "_tkinter", "readline")
PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


class Baseline:
    """The process as it is before any of the user's code has run.

    A server sets this up once for many jobs, because a forked child has to copy every page of its
    parent's memory that it touches.
    """

    def __init__(self, order: Order) -> None:
        self._key = self._key_of(order)
        self._before = list(sys.path), list(sys.meta_path), list(sys.path_hooks)
        _arrange(order.setting, order.setting.first)
        current.end()
        self.modules = set(sys.modules)

    def suits(self, order: Order) -> bool:
        return self._key == self._key_of(order)

    def undo(self) -> None:
        sys.path[:], sys.meta_path[:], sys.path_hooks[:] = self._before

    def new_modules(self) -> list[str]:
        """The modules that have been imported since, in the order of their imports."""
        return list(takewhile(lambda name: name not in self.modules, reversed(sys.modules)))[::-1]

    @staticmethod
    def _key_of(order: Order) -> tuple[object, ...]:
        setting = order.setting
        outputs = order.out, order.err, order.keep_stdout_clean
        return setting.root, setting.first, setting.later, outputs


def set_up_descendants() -> None:
    """Set the variables that every process inherits, from this one down.

    With our `sitecustomize` on the path, a pool's spawned workers and a repository's own runner see
    what the solution sees.
    """
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [DESCENDANTS, FIRST_PYTHONPATH]))
    go_offline()


def go_offline() -> None:
    """Name a proxy that does not exist, so that no client which obeys it reaches the site."""
    # A stand-in for the site is on this machine, so then this machine is out of reach as well.
    direct = "" if os.environ.get("AOC_BASE_URL") else "localhost,127.0.0.1,::1"
    proxies = {**dict.fromkeys(PROXY_VARIABLES, f"http://{DEAD_PROXY}"), "no_proxy": direct}
    for name, value in proxies.items():
        os.environ[name] = os.environ[name.upper()] = value
    # Node ignores those variables.
    script = os.path.join(DESCENDANTS, "offline.cjs").replace("\\", "/")
    os.environ["NODE_OPTIONS"] = f'{os.environ.get("NODE_OPTIONS", "")} --require "{script}"'


def enter_as_descendant() -> None:
    """Set up a Python process that a solution has started."""
    _arrange(protocol.read(BytesIO(bytes.fromhex(os.environ[SETTING_VARIABLE]))), ())
    watch()


def enter(order: Order, channel: current.Channel) -> None:
    """Go to where the run happens, which is the user's folder or a new copy of it."""
    current.begin(order, channel)
    imports.reported.clear()
    os.environ.update(order.environment)
    with current.OurOwnWork():
        if order.setting.copy:
            _enter_copy(order)
        else:
            os.chdir(order.cwd)
    watch()


def _enter_copy(order: Order) -> None:
    """Put the case in the copy, take out what the run is to go without, and work there."""
    setting = order.setting
    os.environ.update(dict.fromkeys(TEMPORARY_VARIABLES, setting.temporary))
    for path in (*setting.withheld, *setting.placeholders, *setting.input_paths):
        with suppress(FileNotFoundError):
            os.remove(paths.in_copy(path, setting.copy))
    for path in setting.placeholders:
        current.write_text(paths.in_copy(path, setting.copy), protocol.PLACEHOLDER_TOKEN)
    for path in setting.input_paths:
        assert current.case
        current.write_text(
            target := paths.in_copy(path, setting.copy), current.case.text, current.case.ending
        )
        if order.case_file:
            with open(order.case_file, "rb") as source, open(target, "wb") as file:
                file.write(source.read())
            current.mark_unread(target)
    if not os.path.isdir(folder := paths.in_copy(order.cwd, setting.copy)):
        os.makedirs(folder)
        current.has_written = True
    os.chdir(folder)


def do(order: Order, baseline: Baseline, channel: current.Channel) -> None:
    """Do a job, and exit. This returns only if the process may do another job, and is fit to."""
    exit_status: int | None = 1
    try:
        exit_status = _do(order, baseline, channel)
    except BrokenPipeError:
        pass  # The command has gone.
    except Exception:
        sys.excepthook(*sys.exc_info())
    if exit_status is None:
        return
    # Python's own way of ending flushes every file, wherever the solution has left it open. That
    # takes a few milliseconds, which a run in a copy can save if it has written nothing.
    if current.is_in_charge() and (current.has_written or not order.setting.copy):
        sys.exit(exit_status)
    os._exit(exit_status)


def _do(order: Order, baseline: Baseline, channel: current.Channel) -> int | None:
    """Returns the status to exit with, or None if the process stays."""
    surroundings = ours("reuse").Surroundings() if order.may_stay else None
    os.environ[SETTING_VARIABLE] = protocol.encode(order.setting).hex()
    with_deep_stack = system.way_to_deep_stack(order.sources)
    channel.send(protocol.JobStarted(os.getpid()))
    try:
        enter(order, channel)
    except OSError as error:  # The disk is full, or something has removed the copy's folder.
        channel.send(protocol.Breached("cannot_enter", {"why": str(error)}))
        return 1
    with current.OurOwnWork():
        _prepare(order)
    preloading = None if order.preload is None else ours("preloading")
    environment = dict(os.environ) if preloading else None
    if surroundings:
        surroundings.note_libraries()
    # The precision that a solution sets for `decimal` goes away with this context.
    with_deep_stack(lambda: Context().run(_work, order))
    modules, stays = baseline.new_modules(), False
    if current.is_in_charge():
        finished = protocol.Finished([], system.has_had_children())
        with current.OurOwnWork():
            # A library reads its settings as it is imported. If the solution has changed some,
            # then a library that was imported ahead would miss them.
            if preloading and environment == dict(os.environ):
                finished = preloading.with_libraries(finished, modules, order)
            stays = bool(surroundings and surroundings.can_run_another_job(modules))
            lingers = bool(system.other_threads()) or system.may_have_children()
        if lingers:  # A pool that was never closed would complain as Python takes it apart.
            sys.unraisablehook = lambda _: None
        else:
            atexit._run_exitfuncs()
            atexit._clear()
        may_have_written = lingers or finished.had_children or _may_have_written(order)
        current.report(
            finished._replace(stays=stays, may_have_written=may_have_written, may_linger=lingers)
        )
    if surroundings and stays:
        surroundings.put_back(modules)
        return None
    return LEFT_PROCESSES_RUNNING if system.may_have_children() else 0


def _arrange(setting: Setting, first: tuple[str, ...]) -> None:
    current.settle_in(setting)
    with current.OurOwnWork():
        imports.arrange(first)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def watch() -> None:
    """Report the files that the solution opens, keep it offline, and keep it in its copy."""
    files.watch_opening()
    imports.when_imported("socket", lambda module: ours("offline").guard_sockets(module))
    imports.when_imported("http.client", lambda module: ours("offline").answer_requests(module))
    system.notice_processes()
    if current.setting.copy:
        ours("guard").enter()


def _prepare(order: Order) -> None:
    imports.forget_shadowed(order.setting)
    for name in ("random", "numpy.random"):  # Or every forked job would draw the same numbers.
        if generator := sys.modules.get(name):
            generator.seed()
    sys.setrecursionlimit(protocol.RECURSION_LIMIT)
    system.when_asked_for_stack(lambda: current.report(ours("probes").last_words()))
    if order.standard_input == "case":
        streams.pipe_in(current.as_file(), current.note_standard_input_read)
    elif order.standard_input == "path of the case":  # For a script that asks "Which file?".
        current.write_text(reply := current.in_run_folder("reply"), current.as_file(), "\n")
        streams.pipe_in(reply, None)
    elif order.err != "discard" and order.out != "inherit":
        streams.call_before_reading(lambda: ours("debugger").claim_terminal())
    if order.err == "discard":  # Nobody is looking, so nobody could use a debugger.
        sys.breakpointhook = lambda *_, **__: None
        return
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = _stop_at_breakpoint
    if hasattr(sys, "monitoring"):
        ours("variables").keep_from_comprehensions()


def _stop_at_breakpoint(*args: object, **kwargs: object) -> object:
    return ours("debugger").stop_in(sys._getframe(1), *args, **kwargs)


def _work(order: Order) -> None:
    task = order.task
    if order.traces:
        ours("tracing").start()
    try:
        if isinstance(task, Solve):
            functions.solve(order, task)
        elif isinstance(task, ListNames):
            functions.list_names(order)
        elif isinstance(task, Generate):
            ours("generating").generate(order, task)
        elif isinstance(task, RunScript):
            ours("scripts").run_script(order, task)
        else:
            ours("scripts").run_command(task)
    except BaseException as error:
        with current.OurOwnWork():
            if order.post_mortem:
                ours("debugger").post_mortem(error)
            current.report(ours("errors").event_for(error))


def _may_have_written(order: Order) -> bool:
    """Whether the runner has to search the copy for changes, which takes time in a large one."""
    setting = order.setting
    is_seen = not setting.is_timed and sys.implementation.name == "cpython"
    has_own_files = setting.input_paths or setting.placeholders or setting.withheld
    if current.has_written or has_own_files or not is_seen or isinstance(order.task, RunCommand):
        return True
    if any(imports.preloaded.values()) or any(name in sys.modules for name in WRITE_UNSEEN):
        return True
    return imports.has_loaded_compiled_library
