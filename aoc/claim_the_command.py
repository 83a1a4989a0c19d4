"""Makes the `aoc` script ours even when advent-of-code-data wrote it last.

Both distributions install a script of that name, and aocd's submits answers by default. Its script
says `from aocd.runner import main`, so a stand-in for that module turns it into ours.
`aoc_workbench_start` imports this at start-up, and only when the running script is named `aoc`.
"""

import os
import sys

from aoc.cli.main import end_at_once_on_interrupt, main


class _StepAside:
    """Withdraws the stand-in before the real aocd loads, so that aocd gets its own runner."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "aocd" and sys.modules.get("aocd.runner") is _stand_in:
            del sys.modules["aocd.runner"]


_stand_in = type(sys)("aocd.runner")
vars(_stand_in)["main"] = main
sys.modules["aocd.runner"] = _stand_in
sys.meta_path.insert(0, _StepAside())

# The rest of Python's start-up, and the script's own imports, come before `main`. A script of the
# user's that is also named `aoc` is not beside the interpreter, and keeps its KeyboardInterrupt.
_realpath, _dirname = os.path.realpath, os.path.dirname  # pathlib is slow to load.
if _dirname(_realpath(sys.argv[0])) == _realpath(_dirname(sys.executable)):
    end_at_once_on_interrupt()
