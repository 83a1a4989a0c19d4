"""A module that is not there: a library to install, a misspelling, or a helper's wrong name."""

from aoc.guest.wire import Message
from aoc.runner.interpreters import install_command
from aoc.values.puzzle import DEFAULT_IMPL
from aoc.values.result import Failure, Fault
from aoc.values.solution import Interpreter, Solution

PACKAGE_OF = {
    **{"z3": "z3-solver", "PIL": "pillow", "cv2": "opencv-python", "yaml": "pyyaml"},
    **{"sklearn": "scikit-learn", "skimage": "scikit-image", "bs4": "beautifulsoup4"},
    **{"dotenv": "python-dotenv", "dateutil": "python-dateutil", "attr": "attrs"},
}
# Real libraries that are one letter from another module.
NO_MISSPELLINGS = frozenset(
    {"cupy", "simpy", "sympy", "scipy", "numpy", "parse", "parsy", "attrs", "tomli", "toml", "mypy"}
)
SHORTEST_MISSPELLING = 4


def explain_missing(
    failure: Failure, missing: Message, solution: Solution, python: Interpreter
) -> Failure:
    name: str = missing["name"]
    folders = [solution.root / "days", *([solution.file.parent] if solution.file else [])]
    if "." in name or name[0] == "_" or any((at / f"{name}.py").exists() for at in folders):
        is_day = solution.habitat.module.startswith("days.")
        hint = "Days and helpers are imported by their full names, as in `days._grid`."
        return failure._replace(hint=hint if is_day else None)
    if meant := next((other for other in missing["present"] if _is_slip(name, other)), None):
        return failure._replace(hint=f"Did you mean `{meant}`?")
    command = install_command(python.path, solution.root, PACKAGE_OF.get(name, name))
    hint = f"It ran in {python.path}, from {python.why}. To install {name}: `{command}`."
    if solution.name == DEFAULT_IMPL:
        return failure._replace(hint=hint)
    return Failure(Fault.NO_LIBRARY, f"It needs {name}, which is not installed.", hint=hint)


def _is_slip(typed: str, real: str) -> bool:
    """One letter missing, added, changed, or swapped with its neighbour."""
    if typed in NO_MISSPELLINGS or max(len(typed), len(real)) < SHORTEST_MISSPELLING:
        return False
    typed, real = typed.lower(), real.lower()
    while typed[:1] == real[:1] and typed:
        typed, real = typed[1:], real[1:]
    swapped = typed[1::-1] + typed[2:]
    return real in (typed[1:], swapped) or real[1:] in (typed, typed[1:])
