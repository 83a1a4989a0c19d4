"""Makes the `aoc` script ours even when advent-of-code-data wrote it last.

Both distributions install a script of that name, and aocd's submits answers by default. Its script
says `from aocd.runner import main`, so a stand-in for that module turns it into ours.
`aoc_workbench.pth` imports this file at start-up, and only when the running script is named `aoc`.
"""

import sys


def _main() -> None:
    from aoc.cli.main import main

    main()


class _StepAside:
    """Withdraws the stand-in before the real aocd loads, so that aocd gets its own runner."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "aocd" and sys.modules.get("aocd.runner") is _stand_in:
            del sys.modules["aocd.runner"]


_stand_in = type(sys)("aocd.runner")
vars(_stand_in)["main"] = _main
sys.modules["aocd.runner"] = _stand_in
sys.meta_path.insert(0, _StepAside())
