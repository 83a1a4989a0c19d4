"""The sentences for what went wrong in a job, with tracebacks that show only the user's own frames.

A run that goes well needs none of this, so the runner imports it only where something has failed.
"""

import linecache
import re
from collections.abc import Sequence
from pathlib import Path

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.text import amount
from aoc.guest.protocol import (
    RECURSION_LIMIT,
    Breached,
    Frames,
    ProfileFigures,
    Raised,
    Ready,
    Variable,
)
from aoc.model.result import Callee, Failure, Fault, HotLine, HotSpot, Profile
from aoc.model.solution import Solution, shown
from aoc.model.written_parts import hint_on_the_input
from aoc.runner.interpreters import UNCHOSEN, install_command
from aoc.runner.system import crash_named_by

DEEP_RECURSION = "That is usually very deep recursion, or a fault in a compiled library."
CRASH_HINTS = {
    "SIGSEGV": DEEP_RECURSION,
    "SIGKILL": "The system does that when memory runs out.",
    "a stack overflow": "The recursion is too deep. Look for a missing base case, or use a loop.",
    "an access violation": DEEP_RECURSION,
}
RETURN_IT = "Return the answer, rather than exiting."
OTHER_MANAGERS = (
    "If it is in an environment of Pipenv, pixi or the like, run aoc through that tool, as in "
    "`pipenv run aoc`, or set `python` under [tool.aoc]."
)
CUT_SHORT = Failure(Fault.NOT_RUN, "It was stopped, so that part 1 could be submitted.")
BREACHES = {
    "no_parts": "{file} has no part1 or part2. Define one, or start the file's name with an "
    "underscore if it is a helper.",
    "no_shape": "{file} has no function that can be called, and is no script. Name a function "
    "`solve`, or give the file's entry in the settings a `run` command, or `exclude` it.",
    "absent": "There is no function {function} yet.",
    "not_a_function": "{place} is not a plain function. Write `{wanted}`.",
    "arguments": "{place}{has} has the wrong arguments. Write `{wanted}`, and give any further "
    "argument a default{helper}.",
    "no_value": "{place} has no value for `{name}`. Give it a default, or set it with "
    "--param {name}=VALUE or an example's `params`.",
    "lacks_parameter": "{place} lacks the parameter `{name}`, which the default takes. "
    "Add `{name}=...` to its arguments.",
    "unknown_parameter": "{file} declares no parameter `{name}` (it has: {declared}). "
    "Correct the name, or add `{name}=...` to the arguments of {bare}, with your input's value "
    "as the default.",
    "not_a_pair": "{place} did not return a pair of answers. Write `return first, second`.",
    "not_text": "{place} returned {type}. Return the input as one string.",
    "cannot_enter": "The run could not be set up: {why}. Check that the temporary folder has "
    "room, and try again.",
    "no_keyboard": "{file} asks for typed input. Run it alone, with `aoc run {puzzle}`, or put "
    '`by_hand = ["part2"]` at the top of its examples file.',
    "cannot_start": "Cannot start `{program}`: {why}. Check `run` in the settings.",
}
FAULT_OF_BREACH = {"absent": Fault.ABSENT, "no_value": Fault.NO_PARAMETER}
PACKAGE_OF = {
    **{"z3": "z3-solver", "PIL": "pillow", "cv2": "opencv-python", "yaml": "pyyaml"},
    **{"sklearn": "scikit-learn", "skimage": "scikit-image", "bs4": "beautifulsoup4"},
    **{"dotenv": "python-dotenv", "dateutil": "python-dateutil", "attr": "attrs"},
}
# These are real libraries, although each is one letter away from another module.
NO_MISSPELLINGS = frozenset(
    {"cupy", "simpy", "sympy", "scipy", "numpy", "parse", "parsy", "attrs", "tomli", "toml", "mypy"}
)
SHORTEST_MISSPELLING = 4
BUILD_LINES_SHOWN = 40


def failure_in(event: Breached | Raised, solution: Solution, ready: Ready) -> Failure:
    if isinstance(event, Breached):
        return _breach(event, solution)
    if "BdbQuit" in event.families:
        return Failure(Fault.DEBUGGER_QUIT, "The debugger was quit.")
    failure = Failure(
        Fault.EXCEPTION,
        summary(event),
        traceback_of(event, solution.root),
        _hint(event, solution, ready),
        event.families[0],
        on_loading=bool(event.syntax),
        with_variables=traceback_of(event, solution.root, event.variables),
    )
    return _missing_module(failure, *event.missing, solution) if event.missing else failure


def timed_out(seconds: float, stack: str | None) -> Failure:
    hint = "Look for a loop that never ends, or allow more time with --timeout."
    return Failure(Fault.TIMEOUT, f"No answer after {seconds:g} s.", stack, hint)


def out_of_memory(limit: float, stack: str | None = None) -> Failure:
    hint = "Look for a search that revisits states, or allow more with --memory."
    return Failure(Fault.MEMORY, f"It used more than {amount(limit)} of memory.", stack, hint)


def crash(status: int, *, returns: bool) -> Failure:
    """The failure for a process that died. `returns` is true of a function, which should not
    exit."""
    if cause := crash_named_by(status):
        message = f"The process was killed by {cause}."
        return Failure(Fault.CRASH, message, hint=CRASH_HINTS.get(cause))
    message = f"The process exited with status {status} and no answer."
    return Failure(Fault.CRASH, message, hint=RETURN_IT if returns else None)


def build_failed(solution: Solution, status: int, said: str) -> Failure:
    lines = said.rstrip().splitlines()
    if len(lines) > BUILD_LINES_SHOWN:
        lines[BUILD_LINES_SHOWN:] = [f"[{len(lines) - BUILD_LINES_SHOWN} more lines]"]
    message = f"The build of {solution.place} failed, with status {status}."
    return Failure(Fault.BUILD, message, "\n".join(lines) or None, on_loading=True)


def profile_from(figures: ProfileFigures | None, root: Path) -> Profile | None:
    if figures is None:
        return None
    linecache.checkcache()  # In a watch, the files change.
    lines = [
        HotLine(f"{shown(file, root)}:{line}", linecache.getline(file, line).strip(), hits, seconds)
        for file, line, hits, seconds in figures.lines
    ]
    functions = [
        HotSpot(name, f"{shown(file, root)}:{line}", calls, own, total)
        for file, line, name, calls, own, total in figures.functions
    ]
    return Profile(figures.seconds, lines, functions, [Callee(*row) for row in figures.callees])


def summary(error: Raised) -> str:
    return ": ".join(filter(None, (error.families[0], error.message)))


def traceback_of(error: Raised, root: Path, variables: Sequence[list[Variable]] = ()) -> str | None:
    syntax = re.sub(
        r'(?<=\A  File ").*(?=", line)', lambda file: shown(Path(file[0]), root), error.syntax
    ).rstrip("\n")
    pieces = [formatted(error.frames, root, variables), syntax]
    cause = error.cause
    # A library may raise its own error again in the same words, which tells the user nothing.
    if cause and (cause.frames or summary(cause) != summary(error)):
        pieces[:0] = [formatted(cause.frames, root), f"  {summary(cause)}\n  ...which led to:"]
    return "\n".join(filter(None, pieces)) or None


def formatted(frames: Frames, root: Path, variables: Sequence[list[Variable]] = ()) -> str:
    """Frames as a traceback shows them. `variables` are shown under the last few."""
    lines: list[str] = []
    for from_end, frame in enumerate(frames, -len(frames)):
        if isinstance(frame, int):
            lines.append(f"  [{frame:,} more frames]")
            continue
        file, line, function, source = frame
        entry = f'  File "{shown(Path(file), root)}", line {line}, in {function}'
        if source.strip():
            entry += f"\n    {source.strip()}"
        if -from_end <= len(variables):
            entry += "".join(f"\n      {_stated(*variable)}" for variable in variables[from_end])
        if lines[-3:] != [entry] * 3:
            lines.append(entry)
    return "\n".join(lines)


def _stated(name: str, value: str, lines: tuple[int, ...]) -> str:
    where = f"line {lines[0]:,}" if len(lines) == 1 else "a line"
    return f"{name} = {value}  ({where} of the input)" if lines else f"{name} = {value}"


def _breach(event: Breached, solution: Solution) -> Failure:
    rule, facts = event
    if rule == "build_failed":
        return build_failed(solution, facts["status"], facts["said"])
    function = facts.get("function", "")
    bare = function.rpartition(".")[2]
    is_alternative = bare.startswith(("part1_", "part2_"))
    words = {
        "file": solution.place,
        "puzzle": solution.puzzle,
        "place": solution.place_of(function),
        "bare": bare,
        "wanted": f"def {bare}({', '.join(facts.get('positional', ()))})",
        "helper": ". If it is a helper, start its name with `_`" if is_alternative else "",
        "declared": ", ".join(facts.get("known", ())) or "none",
    }
    if rule == "no_parts" and not solution.context.module.startswith("days."):
        rule = "no_shape"
    kind = FAULT_OF_BREACH.get(rule, Fault.BREACH)
    return Failure(
        kind, BREACHES[rule].format(**facts, **words), on_loading=event.rule == "no_parts"
    )


def _hint(error: Raised, solution: Solution, ready: Ready) -> str | None:
    families, version = error.families, ready.version[:2]
    if "SystemExit" in families and not solution.is_program:
        return RETURN_IT
    if "NoStoredInputError" in families:
        return f"It asks for another day's input. Store that with `aoc fetch {error.message}`."
    if "RecursionError" in families:
        if error.message.startswith("Stack overflow"):  # Python 3.14 says this before the limit.
            return (
                "The stack is full. If the recursion does end: calls that pass through C, as "
                "functools.cache's do, fill it fast. Memoise in a dict, or use a loop."
            )
        if (limit := ready.recursion_limit) < RECURSION_LIMIT:
            return (
                f"The limit here is {limit:,} calls. Look for a missing base case, or raise it "
                "with sys.setrecursionlimit."
            )
        if ready.implementation == "cpython" and version in ((3, 12), (3, 13)):
            return (
                "If the recursion does end: this Python has a fixed ceiling on calls that pass "
                "through C, as functools.cache's do. Memoise in a dict, or use a loop."
            )
        return f"The limit is about {RECURSION_LIMIT:,} calls. Look for a missing base case."
    if version < (3, 11) and families[0] in ("SyntaxError", "TypeError", "ImportError"):
        name = Path(solution.python.path).name
        return f"This ran in {name}, which is Python {version[0]}.{version[1]}."
    return hint_on_the_input(error, solution)


def _missing_module(failure: Failure, name: str, present: list[str], solution: Solution) -> Failure:
    """The failure, with a hint that suits a missing library, a misspelling or a helper's wrong
    name.
    """
    folders = [solution.root / "days", *([solution.file.parent] if solution.file else [])]
    if "." in name or name[0] == "_" or any((folder / f"{name}.py").exists() for folder in folders):
        is_day = solution.context.module.startswith("days.")
        hint = "A helper in another folder is imported by its full name, as in `days._grid`."
        return failure._replace(hint=hint if is_day else None)
    if meant := next((other for other in present if _is_slip(name, other)), None):
        return failure._replace(hint=f"Did you mean `{meant}`?")
    python = solution.python
    command = install_command(python, solution.root, PACKAGE_OF.get(name, name))
    hint = f"It ran in {python.path}, from {python.why}. To install {name}: `{command}`."
    if solution.name == DEFAULT_IMPL:
        return failure._replace(hint=f"{hint} {OTHER_MANAGERS}" if python.why in UNCHOSEN else hint)
    return Failure(Fault.NO_LIBRARY, f"It needs {name}, which is not installed.", hint=hint)


def _is_slip(typed: str, real: str) -> bool:
    """Whether `typed` is `real` with one letter missing, added, changed, or swapped with its
    neighbour.
    """
    if typed in NO_MISSPELLINGS or max(len(typed), len(real)) < SHORTEST_MISSPELLING:
        return False
    typed, real = typed.lower(), real.lower()
    while typed[:1] == real[:1] and typed:
        typed, real = typed[1:], real[1:]
    swapped = typed[1::-1] + typed[2:]
    return real in (typed[1:], swapped) or real[1:] in (typed, typed[1:])
