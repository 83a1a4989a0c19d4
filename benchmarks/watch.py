"""From a save to its results under `--watch`, and the memory that the watch holds between saves.

python benchmarks/watch.py [--earlier AOC]
"""

import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from statistics import median
from typing import NamedTuple

import psutil
from harness import AOC, NOW, is_no_worse, releases, report, run, scratch, solved_day7

ROUNDS = 20
WARMING_ROUNDS = 3  # Libraries are loaded in these.
THINKING_SECONDS = 0.15


class Scene(NamedTuple):
    arguments: list[str]
    lines: dict[str, str]
    """What is timed, in the order in which it comes, with words of the line that shows it."""
    most_of_a_fresh_run: float | None = None
    """The bound for the last line, as a share of the time of `aoc run 7`."""


BOTH_ANSWERS = Scene(
    ["run", "7"], {"the examples": "part 2  examples: 6 right", "both answers": "part 2  "}, 0.6
)
WITH_NUMPY = Scene(
    ["run", "7", "--impl", "numpy"],
    {"the examples": "part 2 numpy  examples: 6 right", "both answers": "part 2 numpy  "},
)
EVERY_TEST = Scene(["test", "7"], {"all 48 runs": "48 right"})


class Watch:
    """A running watch, with the times of the saves that it has been given."""

    def __init__(self, aoc, scene, root, env):
        self._scene, self._day = scene, root / "days/day07.py"
        self._process = subprocess.Popen(
            [*aoc, *scene.arguments, "--watch"],
            cwd=root,
            env=env,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.seconds = {what: [] for what in scene.lines}
        self._wait_for("Watching")

    def save(self):
        time.sleep(THINKING_SECONDS)
        began = time.perf_counter()
        with self._day.open("a", encoding="utf-8") as source:
            source.write("# saved\n")
        for what, words in self._scene.lines.items():
            self._wait_for(words)
            self.seconds[what].append(time.perf_counter() - began)
        self._wait_for("Watching")
        time.sleep(THINKING_SECONDS)

    def memory(self):
        """The resident bytes of the command and of all its processes, added up."""
        head, total = psutil.Process(self._process.pid), 0
        for process in (head, *head.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    def close(self):
        self._process.terminate()
        self._process.communicate()

    def _wait_for(self, words):
        if not any(words in line for line in self._process.stdout):
            sys.exit(f"The watch ended before it printed {words!r}.")


def measure(scene, commands, root, env):
    """Saves in each release's watch take turns with a fresh `aoc run 7` of this checkout."""
    print(f"aoc {' '.join(scene.arguments)} --watch")
    folders = {name: solved_day7(aoc, root / name, env) for name, aoc in commands.items()}
    fresh = []
    with ExitStack() as stack:
        watches = {
            name: stack.enter_context(closing(Watch(aoc, scene, folders[name], env)))
            for name, aoc in commands.items()
        }
        for _ in range(WARMING_ROUNDS + ROUNDS):
            for watch in watches.values():
                watch.save()
            began = time.perf_counter()
            run([*AOC, "run", "7"], folders[NOW], env)
            fresh.append(time.perf_counter() - began)
        memory = {name: watch.memory() for name, watch in watches.items()}
    met = []
    for what in scene.lines:
        seconds = {
            name: median(watch.seconds[what][WARMING_ROUNDS:]) for name, watch in watches.items()
        }
        for name, taken in seconds.items():
            print(f"{f'{what}, {name}':44} {taken * 1000:10.0f} ms")
        met.append(is_no_worse(what, seconds))
    print(f"{'a fresh aoc run 7':44} {median(fresh) * 1000:10.0f} ms")
    if bound := scene.most_of_a_fresh_run:
        met.append(report(f"{what} / a fresh run", seconds[NOW] / median(fresh), at_most=bound))
    for name, held in memory.items():
        print(f"{f'memory, {name}':44} {held / 1e6:10.1f} MB")
    return all([*met, is_no_worse("memory", memory)])


def main(commands):
    with scratch() as (root, env):
        scenes = (BOTH_ANSWERS, WITH_NUMPY, EVERY_TEST)
        met = [measure(scene, commands, root, env) for scene in scenes]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(releases(__doc__)))
