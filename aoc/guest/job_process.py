"""The life of the process that does one job: set up, work, report, exit."""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from contextvars import Context
from io import BytesIO
from itertools import takewhile

from . import calling, imports, paths, protocol, streams, system, this_job
from .imports import ours
from .isolation import files
from .protocol import DEAD_PROXY, Generate, ListNames, Order, RunCommand, RunScript, Solve

LEFT_PROCESSES_RUNNING = 3
ORDER_VARIABLE = "_AOC_ORDER"
DESCENDANTS = os.path.join(os.path.dirname(__file__), "descendants")
FIRST_PYTHONPATH = os.environ.get("PYTHONPATH")
TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP")
# These parts of the standard library write files out of the audit hook's sight.
WRITE_UNSEEN = ("_dbm", "_gdbm", "_tkinter", "readline")
PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


class Baseline:
    """The process as it is before any of the user's code has run.

    A server sets this up once for many jobs, because a forked child has to copy every page of its
    parent's memory that it touches.
    """

    def __init__(self, order: Order) -> None:
        self._key = self._key_of(order)
        self._before = list(sys.path), list(sys.meta_path), list(sys.path_hooks)
        _arrange(order, order.first)
        this_job.end()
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
        outputs = order.out, order.err, order.keep_stdout_clean
        return order.root, order.first, order.later, outputs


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
    _arrange(protocol.read(BytesIO(bytes.fromhex(os.environ[ORDER_VARIABLE]))), ())
    watch()


def enter(order: Order, channel: this_job.Channel) -> None:
    """Go to where the run happens, which is the user's folder or a new copy of it."""
    this_job.begin(order, channel)
    imports.reported.clear()
    os.environ.update(order.environment)
    with this_job.OurOwnWork():
        if order.copy:
            _enter_copy(order)
        else:
            os.chdir(order.folder or ".")
    watch()


def _enter_copy(order: Order) -> None:
    """Put the case in the copy, take out what the run is to go without, and work there."""
    os.environ.update(dict.fromkeys(TEMPORARY_VARIABLES, order.temporary))
    for path in (*order.withheld, *order.input_paths):
        place = paths.in_copy(path, order.copy)
        # Through the link to `.venv` or `node_modules`, this would be the user's own file.
        if paths.is_inside(os.path.realpath(os.path.dirname(place)), os.path.realpath(order.copy)):
            with suppress(FileNotFoundError):
                os.remove(place)
        elif path in order.input_paths:
            raise OSError(f"{path} is in an environment, which is not copied")
    for path in order.input_paths:
        assert this_job.case
        this_job.write_text(
            target := paths.in_copy(path, order.copy), this_job.case.text, order.ending
        )
        if order.case_file:
            with open(order.case_file, "rb") as source, open(target, "wb") as file:
                file.write(source.read())
            this_job.mark_unread(target)
    if not os.path.isdir(folder := paths.in_copy(order.folder or "", order.copy)):
        os.makedirs(folder)
        this_job.has_written = True
    os.chdir(folder)


def do(order: Order, baseline: Baseline, channel: this_job.Channel) -> None:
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
    if this_job.is_in_charge() and (this_job.has_written or not order.copy):
        sys.exit(exit_status)
    os._exit(exit_status)


def _do(order: Order, baseline: Baseline, channel: this_job.Channel) -> int | None:
    """Returns the status to exit with, or None if the process stays."""
    surroundings = ours("process_reuse").Surroundings() if order.may_stay else None
    # The processes that the solution starts find the case in the scratch folder.
    inherited = order._replace(task=ListNames(), cases=(), examples=(), sources=(), is_piped=False)
    os.environ[ORDER_VARIABLE] = protocol.encode(inherited).hex()
    needs_thread = system.needs_thread_for_depth(order.sources)
    channel.send(protocol.JobStarted(os.getpid()))
    try:
        enter(order, channel)
    except OSError as error:  # The disk is full, or something has removed the copy's folder.
        channel.send(protocol.Breached("cannot_enter", {"why": str(error)}))
        return 1
    with this_job.OurOwnWork():
        _prepare(order)
    if surroundings:
        surroundings.note_libraries()
    # The precision that a solution sets for `decimal` goes away with this context.
    if needs_thread:
        system.in_deep_thread(lambda: Context().run(_work, order))
    else:
        Context().run(_work, order)
    if not this_job.is_in_charge():
        return 0
    modules = baseline.new_modules() if surroundings else []
    with this_job.OurOwnWork():
        stays = bool(surroundings and surroundings.can_run_another_job(modules))
    _report_the_end(order, stays)
    if surroundings and stays:
        surroundings.put_back(modules)
        return None
    return LEFT_PROCESSES_RUNNING if system.may_have_children() else 0


def _report_the_end(order: Order, stays: bool) -> None:
    may_linger = bool(system.other_threads()) or system.may_have_children()
    if may_linger:
        # If the solution never closed its pool of workers, Python would print errors at exit.
        sys.unraisablehook = lambda _: None
    else:
        atexit._run_exitfuncs()
        atexit._clear()
    had_children = system.has_had_children()
    may_have_written = may_linger or had_children or _may_have_written(order)
    this_job.report(protocol.Finished(had_children, stays, may_have_written, may_linger))


def _arrange(order: Order, first: tuple[str, ...]) -> None:
    this_job.settle_in(order)
    with this_job.OurOwnWork():
        imports.arrange(first)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def watch() -> None:
    """Report the files that the solution opens, keep it offline, and keep it in its copy."""
    files.watch_opening()
    imports.when_imported("socket", lambda module: ours("isolation.offline").guard_sockets(module))
    imports.when_imported(
        "http.client", lambda module: ours("isolation.offline").answer_requests(module)
    )
    system.notice_processes()
    if this_job.order.copy:
        ours("isolation.guard").enter()


def _prepare(order: Order) -> None:
    imports.forget_shadowed(order)
    for name in ("random", "numpy.random"):  # Or every forked job would draw the same numbers.
        if generator := sys.modules.get(name):
            generator.seed()
    sys.setrecursionlimit(protocol.RECURSION_LIMIT)
    system.when_asked_for_stack(lambda: this_job.report(ours("probes.measuring").last_words()))
    if order.is_piped:
        streams.pipe_in(this_job.as_file(), this_job.note_standard_input_read)
    elif not order.has_keyboard:
        streams.call_before_reading(_refuse_to_wait)
    elif order.err != "discard" and order.out != "inherit":
        streams.call_before_reading(lambda: ours("probes.debugger").claim_terminal())
    if order.err == "discard":  # Nobody is looking, so nobody could use a debugger.
        sys.breakpointhook = lambda *_, **__: None
        return
    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = _stop_at_breakpoint
    if hasattr(sys, "monitoring"):
        ours("variables").keep_from_comprehensions()


def _refuse_to_wait() -> None:
    raise calling.Breach("no_keyboard")


def _stop_at_breakpoint(*args: object, **kwargs: object) -> object:
    return ours("probes.debugger").stop_in(sys._getframe(1), *args, **kwargs)


def _work(order: Order) -> None:
    task = order.task
    if order.probes.trace:
        ours("probes.tracing").start()
    try:
        if isinstance(task, Solve):
            calling.solve(order, task)
        elif isinstance(task, ListNames):
            calling.list_names(order)
        elif isinstance(task, Generate):
            ours("generating").generate(order, task)
        elif isinstance(task, RunScript):
            ours("scripts").run_script(order, task)
        else:
            ours("scripts").run_command(task)
    except BaseException as error:
        with this_job.OurOwnWork():
            if order.probes.post_mortem:
                ours("probes.debugger").post_mortem(error)
            this_job.report(ours("errors").event_for(error))


def _may_have_written(order: Order) -> bool:
    """Whether the runner has to search the copy for changes, which takes time in a large one."""
    is_seen = not order.is_timed and sys.implementation.name == "cpython"
    has_own_files = order.input_paths or order.withheld
    if this_job.has_written or has_own_files or not is_seen or isinstance(order.task, RunCommand):
        return True
    return this_job.has_run_compiled_code or any(name in sys.modules for name in WRITE_UNSEEN)
