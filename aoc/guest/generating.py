"""Making inputs with a day's `generate`."""

from __future__ import annotations

from time import perf_counter

from . import functions, own_code
from .errors import Breach
from .wire import Message, Report


def generate(order: Message, report: Report) -> None:
    with own_code.standard_path():
        from random import Random

    module = functions.load(order["module"], order["file"])
    report("loaded")
    if not hasattr(module, "generate"):
        raise Breach("absent", function="generate")
    function = functions.Function(module.generate, "generate", ("rng", "size"))
    deadline = perf_counter() + order["stop_after"]
    for seed in order["seeds"]:
        text = function.call(Random(seed), order["size"], **function.arguments({}))
        if not isinstance(text, str):
            raise Breach("not_text", function="generate", type=type(text).__name__)
        report("generated", text=text)
        if perf_counter() > deadline:
            return
