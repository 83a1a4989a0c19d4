"""What must work before the package does. Python calls `start` each time that it starts.

The files in this folder are installed beside `aoc` and not inside it, since importing `aoc` changes
where `days` is found.
"""

import os
import sys

HIDDEN_PTH = """\
error: Python has not followed the .pth file that leads to this editable install of aoc-workbench.
If its folder has moved, install it again. On macOS the file may be flagged as hidden, as happens
under Documents and Desktop: run `chflags -R nohidden {}`, or keep the environment elsewhere."""


def start() -> None:
    """Do nothing, unless the program is the `aoc` command or a day that uses our API."""
    sys.modules.pop(__name__, None)  # Or pytest warns that it was imported too soon to rewrite.
    words = getattr(sys, "argv", None) or [""]
    if os.path.basename(words[0]).lower() in ("aoc", "aoc.exe", "aoc-script.py"):
        __import__("aoc.claim_the_command")
    scripts = (os.path.abspath(word) for word in words if word.endswith(".py"))
    if "_AOC_FAMILY" not in os.environ and any(map(_is_a_day_of_ours, scripts)):
        __import__("aoc")  # The day's helpers can now be imported before its own `import aoc`.


def _is_a_day_of_ours(script: str) -> bool:
    """Whether a script is in `days/` and calls our API, and has no `aoc` of its own beside it."""
    if "days" not in script.split(os.sep)[-3:-1]:
        return False
    own_module = os.path.join(os.path.dirname(script), "aoc")
    if os.path.exists(own_module) or os.path.exists(own_module + ".py"):
        return False
    try:
        with open(script, "rb") as file:
            source = file.read()
    except OSError:
        return False
    return b"aoc.main(__file__)" in source or b"aoc.puzzle(" in source


def main() -> None:
    """The installed scripts' entry point."""
    try:
        from aoc.cli.main import main as command
    except ModuleNotFoundError as error:
        if error.name not in ("aoc", "aoc.cli"):
            raise
        import shlex

        print(HIDDEN_PTH.format(shlex.quote(sys.prefix)), file=sys.stderr)
        sys.exit(2)
    command()
