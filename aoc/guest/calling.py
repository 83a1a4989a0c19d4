"""Calling a solution that returns its answers, after checking that it can be called.

No generator of ours surrounds the user's code, because a generator would turn their `StopIteration`
into a different error.
"""

from __future__ import annotations

import inspect
import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType
from typing import Any, Callable

from . import imports, paths, system, this_job
from .protocol import (
    Answers,
    Breached,
    Given,
    Loaded,
    Measurements,
    Names,
    Order,
    Params,
    Solve,
    Takes,
)
from .this_job import Lap, clock
from .values import describe

PART_FUNCTION = re.compile(r"part[12](_\w+)?")
PART_LIKE = re.compile(r"part|p[12]$|solve", re.IGNORECASE)
MOST_DECORATORS = 4
GIVEN: dict[Takes, Callable[[Given], Any]] = {
    "text": lambda case: case.text,
    "lines": lambda case: case.text.split("\n"),
    "file": lambda case: io.StringIO(case.text + this_job.order.ending),
    "path": lambda _: this_job.as_file(),
    "Path": lambda _: import_module("pathlib").Path(this_job.as_file()),
    # A class may turn out to need the text, if it inherits a constructor that we could not see.
    "nothing": lambda case: case.text,
}


class Breach(Exception):
    """The solution breaks one of our rules, such as which arguments a part takes."""

    def __init__(self, rule: str, **facts: object) -> None:
        self.event = Breached(rule, facts)


class Measurer:
    """Measures a solution's memory. `probes/measuring.py` has a subclass that measures more."""

    def start(self) -> None:
        pass

    def stop(self) -> Measurements:
        return Measurements(system.peak_resident())


def measurer_for(order: Order) -> Measurer:
    if order.probes.memory or order.probes.profile:
        measurer: Measurer = imports.ours("probes.measuring").Prober(order)
        return measurer
    return Measurer()


def solve(order: Order, task: Solve) -> None:
    """Import the solution's module, and report its answers to each case.

    If the module fetches its input by itself or writes a file, one case could affect the next. Then
    this stops after the first case, and the runner gives the others new processes.
    """
    if order.first and order.file:  # Some helpers find their data from `sys.argv[0]`.
        sys.argv = [paths.in_copy(order.file, paths.copy) if paths.copy else order.file]
    lap = Lap()
    try:
        module = load(order.module, order.file)
    except Exception:
        this_job.note_if_standard_input_was_read()
        if this_job.has_taken_input and not order.cases:  # It needs an input to load at all.
            return
        raise
    loading = lap.stop()
    this_job.report(Loaded())
    if not hasattr(module, task.function.partition(".")[0]):
        has_others = any(map(PART_FUNCTION.fullmatch, vars(module)))
        if order.cases or not has_others:
            raise Breach("absent" if has_others else "no_parts", function=task.function)
    if not order.cases:
        return
    solver = _Solver(task, module, measurer_for(order))
    deadline = clock() + task.stop_after
    for case in order.cases:
        this_job.take(case)
        solver.solve(case, loading)
        if this_job.has_taken_input or this_job.has_written or clock() > deadline:
            return


def list_names(order: Order) -> None:
    module = load(order.module, order.file)
    this_job.report(Loaded())
    this_job.report(Names([name for name, value in vars(module).items() if callable(value)]))


class Checked:
    """A function of the user's that is known to accept the arguments that we will give it."""

    def __init__(self, call: Any, name: str, positional: tuple[str, ...]) -> None:
        if not callable(call) or inspect.iscoroutinefunction(call):
            raise Breach("not_a_function", function=name, positional=positional)
        self.call, self.name = call, name
        signature = _signature(call)
        self.keywords = _parameters_of(call, len(positional))
        if signature and not _binds(signature, len(positional)):
            raise Breach("arguments", function=name, positional=positional, has=str(signature))

    def arguments(self, params: Params) -> Params:
        """Those of a case's parameters that this function declares."""
        for name, is_required in sorted(self.keywords.items()):
            if is_required and name not in params:
                raise Breach("no_value", function=self.name, name=name)
        return {name: value for name, value in params.items() if name in self.keywords}


class _Solver:
    def __init__(self, task: Solve, module: ModuleType, measurer: Measurer) -> None:
        self.task, self.module, self.measurer = task, module, measurer
        self.parse = _parse_hook(module, task.parse)
        self.is_plugin = task.gives == "a plugin's pair"
        self.is_given_part = task.gives == "the part it is given"
        self.is_method = not self.is_plugin and "." in task.function
        self.function = None if self.is_method else self._function(module)

    def solve(self, case: Given, loading: tuple[float, float]) -> None:
        top_level, importing = loading
        params, parse = this_job.params(), self.parse
        given = GIVEN[self.task.takes](case)
        parse_arguments = parse.arguments(params) if parse else {}
        if self.function:
            undeclared = self._check_params(self.function, case)
        self.measurer.start()
        lap = Lap()
        model = parse.call(given, **parse_arguments) if parse else given
        function, positional = self._bound(model)
        parsing, paused = lap.stop()
        importing += paused
        if not self.function:
            undeclared = self._check_params(function, case)
        arguments = function.arguments(params)

        def answer(values: dict[int, Any]) -> None:
            measurements = self.measurer.stop()
            this_job.note_if_standard_input_was_read()
            described = {part: describe(value) for part, value in values.items()}
            times = importing, parsing, solving, top_level
            this_job.report(Answers(described, times, undeclared, measurements))

        lap = Lap()
        value = function.call(*positional, **arguments)
        solving, paused = lap.stop()
        importing += paused
        if self.task.gives == "its part" or self.is_given_part:
            answer({case.parts[0]: value})
        elif not isinstance(value, Iterator):
            pair = self._pair(value)
            answer({part: pair[part - 1] for part in case.parts})
        else:
            for part in range(1, max(case.parts) + 1):
                lap = Lap()
                yielded = next(value, None)
                own, paused = lap.stop()
                solving, importing = solving + own, importing + paused
                if part in case.parts:
                    answer({part: yielded})
                    top_level = parsing = solving = 0
                    self.measurer.start()
            self.measurer.stop()

    def _function(self, holder: Any, takes_input: bool = True) -> Checked:
        name = self.task.function
        call = reduce(getattr, name.split(".")[self.is_method :], holder)
        if self.is_plugin:
            date = {"year": this_job.order.year, "day": this_job.order.day}
            return Checked(lambda text: call(**date, data=text), name, ("text",))
        takes_input = takes_input and self.task.takes != "nothing"
        given = ["model" if self.parse else self.task.takes] if takes_input else []
        return Checked(call, name, (*given, "part") if self.is_given_part else tuple(given))

    def _bound(self, model: Any) -> tuple[Checked, list[Any]]:
        """The function to call, and its positional arguments.

        For a class, this makes the instance. The constructor gets the input, unless the method asks
        for it.
        """
        part = [self.task.parts[0]] if self.is_given_part else []
        if self.function:
            return self.function, part if self.task.takes == "nothing" else [model, *part]
        class_name, method = self.task.function.split(".")
        made = getattr(self.module, class_name)
        is_given = _wants_the_input(made)
        if is_given and self.task.takes == "nothing":
            this_job.note_input_taken()
        instance = made(model) if is_given else made()
        takes_input = not _accepts(getattr(instance, method), len(part))
        return self._function(instance, takes_input), [model, *part] if takes_input else part

    def _check_params(self, function: Checked, case: Given) -> list[str]:
        """Check the case's parameters. Returns the optional ones that the solution lacks."""
        declared = {*function.keywords, *(self.parse.keywords if self.parse else ())}
        _check_all_used(self.module, self.task, declared, case.params)
        return sorted(case.optional_params.keys() - declared)

    def _pair(self, value: Any) -> list[Any]:
        if isinstance(value, (tuple, list)) and len(value) == 2:
            return list(value)
        # Half-written code may return only part 1 so far.
        if not self.is_plugin and not isinstance(value, (tuple, list)):
            return [value, None]
        raise Breach("not_a_pair", function=self.task.function)


def load(name: str, file: str | None) -> ModuleType:
    """Import a module under its usual name, so that a pool can pickle its functions."""
    if file is None or "." in name:
        return import_module(name)
    with this_job.OurOwnWork():
        loader = SourceFileLoader(name, file)
        spec = spec_from_loader(name, loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _accepts(call: Any, count: int) -> bool:
    """Whether a function can be called with this many positional arguments."""
    signature = _signature(call)
    return signature is None or _binds(signature, count)


def _wants_the_input(made: Any) -> bool:
    """Whether a class's constructor needs an argument, or has one named for the input."""
    signature = _signature(made)
    first = next(iter(signature.parameters), "") if signature else ""
    return not _accepts(made, 0) or first in ("data", "text", "input", "lines", "puzzle_input")


def _parse_hook(module: ModuleType, when: str) -> Checked | None:
    """The module's `parse`, if we are to call it before each part.

    `Function.parse` explains `when`.
    """
    parse = getattr(module, "parse", module)
    if when == "never" or inspect.ismodule(parse):
        return None
    if when != "always":
        home = sys.modules.get(getattr(parse, "__module__", ""))
        is_own = paths.is_own(getattr(home, "__file__", None) or "")
        if not (callable(parse) and _accepts(parse, 1)) or (when == "if own" and not is_own):
            return None
    return Checked(parse, "parse", ("text",))


def _check_all_used(module: ModuleType, task: Solve, declared: set[str], params: Params) -> None:
    """Refuse a parameter that would be dropped without anybody noticing."""
    unused = params.keys() - declared
    if not unused:
        return
    peers = [vars(peer) for peer in map(_load_peer, task.peers) if peer]
    default = peers[0] if peers and task.is_alternative else {}
    for part in task.parts:
        if f"part{part}" in default and (lacking := unused & _declared(default, f"part{part}")):
            raise Breach("lacks_parameter", function=task.function, name=min(lacking))
    known = declared.union(
        *(_declared(names, *filter(PART_LIKE.match, names)) for names in (vars(module), *peers))
    )
    if unknown := unused - known:
        raise Breach(
            "unknown_parameter", function=task.function, name=min(unknown), known=sorted(known)
        )


def _load_peer(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except (Exception, SystemExit):  # The peer's own run reports this, and it must not stop ours.
        return None


def _declared(names: dict[str, Any], *functions: str) -> set[str]:
    calls = filter(callable, map(names.get, ("parse", *functions)))
    return {keyword for call in calls for keyword in _parameters_of(call, 1)}


def _signature(call: Any) -> inspect.Signature | None:
    if isinstance(call, type) and call.__module__ == "builtins":
        return None
    try:
        if sys.version_info >= (3, 14):
            # Annotations would otherwise be evaluated, and may name what only a type checker has.
            unevaluated = vars(inspect)["Format"].STRING
            return inspect.signature(call, annotation_format=unevaluated)
        return inspect.signature(call)
    except ValueError:  # Some built-ins have none to check.
        return None


def _parameters_of(call: Any, given: int, depth: int = 0) -> dict[str, bool]:
    """A function's parameters, even behind a decorator that does not use `functools.wraps`."""
    signature = _signature(call)
    own = _parameters(signature, given)
    arguments = signature.parameters.values() if signature else ()
    passes_them_on = any(argument.kind is argument.VAR_KEYWORD for argument in arguments)
    if passes_them_on and inspect.isfunction(call) and depth < MOST_DECORATORS:
        for inner in _functions_enclosed_by(call):
            hidden = _parameters_of(inner, given, depth + 1)
            # The decorator itself may supply an argument that has no default.
            own = {name: False for name, is_required in hidden.items() if not is_required} | own
    return own


def _functions_enclosed_by(function: Any) -> list[Any]:
    values = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell is still empty.
            values.append(cell.cell_contents)
    return list(filter(inspect.isfunction, values))


def _parameters(signature: inspect.Signature | None, given: int) -> dict[str, bool]:
    """The name of each puzzle parameter that a function declares, and whether it must be given.

    The first `given` arguments receive the input. Any later argument is a parameter if it has a
    default or is keyword-only.
    """
    arguments = signature.parameters.values() if signature else ()
    return {
        argument.name: argument.default is argument.empty
        for index, argument in enumerate(arguments)
        if argument.kind is argument.KEYWORD_ONLY
        or (
            argument.kind is argument.POSITIONAL_OR_KEYWORD
            and argument.default is not argument.empty
            and index >= given
        )
    }


def _binds(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*[None] * count, **dict.fromkeys(_parameters(signature, count)))
    except TypeError:
        return False
    return True
