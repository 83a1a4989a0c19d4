"""Calling a solution that returns its answers.

No generator of ours surrounds the user's code: it would turn their `StopIteration` into our error.
"""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from functools import reduce
from time import perf_counter
from types import ModuleType
from typing import Any, Callable

from . import case_in_hand, functions, offering
from .errors import Breach
from .functions import Function
from .probes import Probes
from .values import describe
from .wire import Message, Report

GIVEN: dict[str, Callable[[str], Any]] = {
    "text": lambda text: text,
    "lines": lambda text: text.split("\n"),
    "file": lambda text: io.StringIO(text + "\n" * case_in_hand.setting["newline"]),
    "path": lambda _: case_in_hand.as_file(),
    "nothing": lambda text: text,  # For a base class, whose signature the source did not show.
}


def solve(order: Message, report: Report) -> None:
    """Stops early, and leaves the other cases to a new process, if the module fetched its input."""
    if order["takes"] == "nothing":
        offering.on_standard_input()
    if case_in_hand.setting["offers"]:  # Helpers find their data from where the program is.
        sys.argv = [order["file"]]
    began = perf_counter()
    try:
        module = functions.load(order["module"], order["file"])
    except Exception:
        offering.note_if_standard_input_was_read()
        if case_in_hand.was_read and not order["cases"]:  # It wanted an input, and there is none.
            return
        raise
    importing = perf_counter() - began
    report("loaded")
    if not hasattr(module, order["function"].partition(".")[0]):
        has_others = any(map(functions.PART_FUNCTION.fullmatch, vars(module)))
        if order["cases"] or not has_others:
            raise Breach("absent" if has_others else "no_parts", function=order["function"])
    if not order["cases"]:
        return
    solver = _Solver(order, module)
    deadline = perf_counter() + order["stop_after"]
    for case in order["cases"]:
        case_in_hand.take(case["text"], {**case["optional_params"], **case["params"]})
        solver.solve(case, importing, report)
        if case_in_hand.was_read or perf_counter() > deadline:
            return


def list_functions(order: Message, report: Report) -> None:
    module = functions.load(order["module"], order["file"])
    report("loaded")
    report("names", names=[name for name, value in vars(module).items() if callable(value)])


class _Solver:
    def __init__(self, order: Message, module: ModuleType) -> None:
        self.order, self.module = order, module
        self.probes = Probes(order["probes"])
        self.parse = functions.parse_hook(module, order["parse"])
        self.is_method = order["shape"] != "plugin" and "." in order["function"]
        self.function = None if self.is_method else self._function(module)

    def solve(self, case: Message, importing: float, report: Report) -> None:
        params, parse = case_in_hand.params, self.parse
        given = GIVEN[self.order["takes"]](case["text"])
        parse_arguments = parse.arguments(params) if parse else {}
        if self.function:
            undeclared = self._check_params(self.function, case)
        self.probes.start()
        began = perf_counter()
        model = parse.call(given, **parse_arguments) if parse else given
        function, positional = self._bound(model)
        parsing = perf_counter() - began
        if not self.function:
            undeclared = self._check_params(function, case)
        arguments = function.arguments(params)

        def answer(parts: list[int], values: list[Any], times: list[float]) -> None:
            readings = self.probes.stop()
            offering.note_if_standard_input_was_read()
            report(
                "answers",
                parts=parts,
                values=[describe(value) for value in values],
                times=[importing, *times],
                undeclared=undeclared,
                **readings,
            )

        began = perf_counter()
        value = function.call(*positional, **arguments)
        solving = perf_counter() - began
        if self.order["shape"] in ("part", "given the part"):
            answer(case["parts"], [value], [parsing, solving])
        elif not isinstance(value, Iterator):
            pair = self._pair(value)
            answer(case["parts"], [pair[part - 1] for part in case["parts"]], [parsing, solving])
        else:
            for part in range(1, max(case["parts"]) + 1):
                began = perf_counter()
                yielded = next(value, None)
                solving += perf_counter() - began
                if part in case["parts"]:
                    answer([part], [yielded], [parsing, solving])
                    parsing = solving = 0
                    self.probes.start()
            self.probes.stop()

    def _function(self, holder: Any, takes_input: bool = True) -> Function:
        name, shape = self.order["function"], self.order["shape"]
        call = reduce(getattr, name.split(".")[self.is_method :], holder)
        if shape == "plugin":
            date = {key: case_in_hand.setting[key] for key in ("year", "day")}
            return Function(lambda text: call(**date, data=text), name, ("text",))
        takes_input = takes_input and self.order["takes"] != "nothing"
        given = ("model" if self.parse else self.order["takes"],) * takes_input
        return Function(call, name, given + ("part",) * (shape == "given the part"))

    def _bound(self, model: Any) -> tuple[Function, list[Any]]:
        """A class gets the input when it is made, unless its method asks for it."""
        part = self.order["parts"][:1] if self.order["shape"] == "given the part" else []
        if self.function:
            return self.function, [model] * (self.order["takes"] != "nothing") + part
        class_name, method = self.order["function"].split(".")
        made = getattr(self.module, class_name)
        is_given = functions.wants_the_input(made)
        if is_given and self.order["takes"] == "nothing":
            case_in_hand.mark_read()
        instance = made(model) if is_given else made()
        takes_input = not functions.accepts(getattr(instance, method), len(part))
        return self._function(instance, takes_input), [model] * takes_input + part

    def _check_params(self, function: Function, case: Message) -> list[str]:
        """Returns the optional parameters that it does not take."""
        declared = {*function.keywords, *(self.parse.keywords if self.parse else ())}
        functions.check_all_used(self.order, declared, case["params"])
        return sorted(case["optional_params"].keys() - declared)

    def _pair(self, value: Any) -> list[Any]:
        if isinstance(value, (tuple, list)) and len(value) == 2:
            return list(value)
        # Half-written code has part 1 alone.
        if self.order["shape"] != "plugin" and not isinstance(value, (tuple, list)):
            return [value, None]
        raise Breach("not_a_pair", function=self.order["function"])
