"""Running a solution that prints its answers: a Python script, or any command."""

from __future__ import annotations

import atexit
import builtins
import os
import re
import sys
from importlib import import_module
from io import FileIO
from time import perf_counter
from types import ModuleType
from typing import Any

from . import case_in_hand, offering, own_code
from .errors import Breach
from .probes import Probes, peak_resident
from .wire import Message, Report

INPUT_WORD = "\0"
"""Stands for the input's path in a command, whose other text can hold anything but this."""


class _Arguments(list):  # type: ignore[type-arg]
    """A helper may want the argument that the script itself gave no sign of."""

    def __getitem__(self, index: Any) -> Any:
        if index == 1 and len(self) == 1:
            return case_in_hand.as_file()
        return super().__getitem__(index)


def _answer_prompts_for_a_file() -> None:
    real = builtins.input

    def ask(prompt: object = "") -> str:
        is_for_a_file = re.search(r"\b(file|path)_?(name|path)?\b", str(prompt), re.IGNORECASE)
        return case_in_hand.as_file() if is_for_a_file else real(prompt)

    vars(builtins)["input"] = ask


def _without_assertions(file: str, lines: list[int]) -> Any:
    with own_code.standard_path():
        import ast

    with FileIO(file) as source:
        tree = ast.parse(source.readall(), file)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and node.lineno in lines:
            node.test = ast.copy_location(ast.Constant(True), node.test)
    return compile(tree, file, "exec", dont_inherit=True)


def run_script(order: Message, report: Report) -> None:
    with own_code.standard_path():
        from . import driving, placeholders, timeline

    path = offering.on_standard_input()
    sys.argv = _Arguments([order["file"], *[path] * order["argument"]])
    module = ModuleType("__main__")
    package = order["module"].rpartition(".")[0]
    vars(module).update(__file__=order["file"], __package__=package or None)
    code = own_code.compiled(order["file"])
    if lines := case_in_hand.setting.get("unchecked"):
        code = _without_assertions(order["file"], lines)
    # The module that is replaced would take the server's own globals with it.
    sys.modules[f"{__package__}.boot"], sys.modules["__main__"] = sys.modules["__main__"], module
    if "placeholders" in case_in_hand.setting:
        placeholders.put_in_place(case_in_hand.setting["placeholders"])
    if order["asks"]:
        _answer_prompts_for_a_file()
    case_in_hand.timeline = timeline
    probes = Probes(order["probes"])
    probes.start()
    began = perf_counter()
    try:
        if package:
            import_module(package)
        exec(code, vars(module))
        driving.finish(module, order["leftovers"], order["cases"][0]["text"])
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    finally:
        _end_as_python_would()
        seconds = perf_counter() - began
        readings = probes.stop()
        case_in_hand.timeline = None
        offering.note_if_standard_input_was_read()
        if not offering.has_read_standard_input():  # When that is read, we cannot tell.
            readings.update(unrelated=timeline.stretches, bytes_printed=timeline.bytes_printed())
        report("ran", seconds=seconds, **readings)


def run_command(order: Message, report: Report) -> None:
    with own_code.standard_path():
        import subprocess

    path = offering.on_standard_input()
    words = [word.replace(INPUT_WORD, path) for word in order["words"]]
    if fixed := case_in_hand.setting["fixed"]:
        os.chdir(offering.folder_with_input_at(fixed, path))
    os.utime(path, (0, os.stat(path).st_mtime))
    began = perf_counter()
    try:
        status = subprocess.call(words)
    except OSError as error:
        raise Breach("cannot_start", program=words[0], why=error.strerror) from None
    seconds = perf_counter() - began
    offering.note_if_standard_input_was_read()
    if os.stat(path).st_atime or not offering.records_reads(path):
        case_in_hand.mark_read()
    report("ran", seconds=seconds, status=status, resident=peak_resident())


def _end_as_python_would() -> None:
    threading: Any = sys.modules.get("threading")
    if threading and sys.exc_info()[0] is None and sys.platform != "win32":
        threading._shutdown()  # Scripts start a thread for its deeper stack, and do not wait.
    atexit._run_exitfuncs()
    atexit._clear()
