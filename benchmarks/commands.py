"""Whole commands, each against a yardstick: an empty typer app, plain Python or aocd's runner.

    python benchmarks/commands.py [--earlier AOC]

A command and its yardstick take turns, and each figure is a median. aocd's runner is timed only if
advent-of-code-wim is installed, which gives it a day 7 to run.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from harness import EARLIER, NOW, releases, run, scratch, solved_day7, write

from aoc.basics.calendar import dates_in

PAUSE_SECONDS = 0.1
"""A watch gets ready for the next save in this time, as it would while the user types."""
DATES = [date for year in range(2015, 2026) for date in dates_in(year)]
EMPTY_TYPER_APP = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
AOCD_RUNNER = [
    *(sys.executable, "-c", "from aocd.runner import main; main()"),
    *("-p", "wim", "-y", "2023", "-d", "7", "--no-submit"),
]
SETTINGS = "[tool.aoc]\nyear = 2023\n"
TRIVIAL_DAY = "def part1(text):\n    return len(text)\n"
BUSY_DAY = "def part1(text):\n    return sum(n % 7 for n in range({steps})) + len(text)\n"
MAIN_BLOCK = "\nif __name__ == '__main__':\n    print('Part 1:', part1(open({path!r}).read()))\n"
FRAME_WRITER = "def part1(text):\n    open('frames/0.txt', 'w').write(text)\n    return len(text)\n"


class Scene(NamedTuple):
    """Something that a user types, in a workspace that has been made for it."""

    task: Callable[[], object]
    yardstick: str = "an empty typer app"
    yardstick_commands: Sequence[list[str]] = (EMPTY_TYPER_APP,)
    rounds: int = 15


class Stage(NamedTuple):
    """One release's command, an empty folder, and what has to be ended afterwards."""

    aoc: list[str]
    root: Path
    env: dict[str, str]
    stack: ExitStack

    def typing(self, *arguments, **variables):
        return partial(run, [*self.aoc, *arguments], self.root, self.env | variables)

    def with_day7(self):
        solved_day7(self.aoc, self.root, self.env)
        return self

    def add_days(self, source, dates, text="input"):
        """Returns the commands that run these days under plain Python."""
        write(self.root / "pyproject.toml", SETTINGS)
        commands = []
        for date in dates:
            folder = "days" if date.year == 2023 else f"days/y{date.year}"
            day, path = f"{folder}/day{date.day:02}.py", f"inputs/{date}.txt"
            write(self.root / day, source + MAIN_BLOCK.format(path=path))
            write(self.root / path, text)
            commands.append([sys.executable, day])
        return commands


def run_7(stage):
    return Scene(stage.with_day7().typing("run", "7"), rounds=40)


def run_7_against_aocd(stage):
    """With all of these files in its folder, aocd's runner makes no request."""
    results = json.loads(stage.with_day7().typing("run", "7", "--json")())["results"]
    folder = stage.root.parents[1] / "aocd"
    write(folder / "token2id.json", json.dumps({"0": "bench.bench.0"}))
    account = folder / "bench.bench.0"
    write(account / "2023_07_input.txt", (stage.root / "inputs/2023/07.txt").read_text("utf-8"))
    write(account / "2023_07_prose.2.html", "<h2>--- Day 7: Camel Cards ---</h2>")
    for letter, result in zip("ab", results, strict=True):
        write(account / f"2023_07{letter}_answer.txt", result["answer"])
    write(folder / "token", "0")
    stage.stack.callback((folder / "token").unlink, missing_ok=True)
    return Scene(stage.typing("run", "7"), "aocd's runner", [AOCD_RUNNER])


def a_save_in_the_watch(stage):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [*stage.with_day7().aoc, "run", "7", "--watch"]
    watch = subprocess.Popen(command, cwd=stage.root, env=stage.env, text=True, **streams)

    def wait_for_the_round():
        if not any("Watching" in line for line in watch.stdout):
            sys.exit("The watch has ended.")

    def save():
        with (stage.root / "days/day07.py").open("a", encoding="utf-8") as source:
            source.write("# saved\n")
        wait_for_the_round()

    def end():
        processes = [first := psutil.Process(watch.pid), *first.children(recursive=True)]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
        print(f"    The watch of `{stage.root.name}` holds {megabytes:.0f} MB.")
        watch.terminate()
        watch.communicate()

    wait_for_the_round()
    stage.stack.callback(end)
    return Scene(save, rounds=25)


def test_7(stage):
    return Scene(stage.with_day7().typing("test", "7"))


def test_7_without_fork(stage):
    return Scene(stage.with_day7().typing("test", "7", AOC_NO_FORK="1"))


def test_7_among_eleven_years(stage):
    others = [date for date in DATES if date.year != 2023]
    stage.add_days(TRIVIAL_DAY * 40, others, "1234567\n" * 2000)
    return test_7(stage)


def five_examples_beside_30000_frames(stage):
    write(stage.root / "pyproject.toml", SETTINGS)
    write(stage.root / "days/day01.py", FRAME_WRITER)
    examples = (f'[[example]]\ninput = "{"x" * size}"\npart1 = {size}\n' for size in range(1, 6))
    write(stage.root / "days/day01.toml", "\n".join(examples))
    for number in range(30_000):
        write(stage.root / f"frames/{number}.txt", "#")
    return Scene(stage.typing("test", "1"))


def run_a_slow_day_with_a_main_block(stage):
    plain = stage.add_days(BUSY_DAY.format(steps=40_000_000), DATES[:1])
    return Scene(stage.typing("run", "2015/1"), "plain Python", plain, rounds=5)


def run_on_50_megabytes(stage):
    plain = stage.add_days(TRIVIAL_DAY, DATES[:1], "123456789\n" * 5_000_000)
    return Scene(stage.typing("run", "2015/1"), "plain Python", plain, rounds=7)


def run_all_on_12_busy_days(stage):
    plain = stage.add_days(BUSY_DAY.format(steps=5_000_000), DATES[:12])
    return Scene(stage.typing("run", "all"), "plain Python", plain, rounds=3)


def run_all_on_eleven_years_of_trivial_days(stage):
    plain = stage.add_days(TRIVIAL_DAY, DATES)
    return Scene(stage.typing("run", "all"), "plain Python", plain, rounds=3)


def shrink_1000_lines_to_one(stage):
    write(stage.root / "pyproject.toml", SETTINGS)
    faulty = "def part1_faulty(text):\n    return len(text) + ('x' in text)\n"
    write(stage.root / "days/day01.py", f"{TRIVIAL_DAY}\n{faulty}")
    lines = ("x" if number == 617 else f"a{number}" for number in range(1000))
    write(stage.root / "inputs/2023/01.txt", "\n".join(lines))
    command = [*stage.aoc, "compare", "1", "--fuzz", "--json"]

    def shrink():
        done = subprocess.run(command, cwd=stage.root, env=stage.env, capture_output=True)
        if json.loads(done.stdout)["counterexample"]["input"].strip() != "x":
            sys.exit("The input was not shrunk to its faulty line.")

    return Scene(shrink, rounds=7)


def init_among_5000_files(stage):
    script = TRIVIAL_DAY * 25 + "print(len(open('input.txt').read()))\n"
    for date in DATES:
        for name in ("part1.py", "part2.py", "part2_fast.py", "grid.py", "input.txt", "notes.md"):
            write(stage.root / f"{date.year}/day{date.day:02}/{name}", f"{script}# {date}\n")
    for number in range(5000 - 6 * len(DATES)):
        write(stage.root / f"lib/package{number // 20}/module{number}.py", TRIVIAL_DAY * 25)
    return Scene(stage.typing("init", "--dry-run"), rounds=5)


SCENES = [
    run_7,
    *([run_7_against_aocd] if entry_points(group="adventofcode.user", name="wim") else []),
    a_save_in_the_watch,
    test_7,
    test_7_without_fork,
    test_7_among_eleven_years,
    five_examples_beside_30000_frames,
    run_a_slow_day_with_a_main_block,
    run_on_50_megabytes,
    run_all_on_12_busy_days,
    run_all_on_eleven_years_of_trivial_days,
    shrink_1000_lines_to_one,
    init_among_5000_files,
]


def median_seconds(tasks, rounds):
    """The tasks take turns, after one round to warm the caches."""
    times = {name: [] for name in tasks}
    for _ in range(rounds + 1):
        for name, task in tasks.items():
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            task()
            times[name].append(time.perf_counter() - began)
    return {name: median(samples[1:]) for name, samples in times.items()}


def measure(make_scene, commands, root, env):
    with ExitStack() as stack:
        scenes = {
            name: make_scene(Stage(aoc, root / name, env, stack)) for name, aoc in commands.items()
        }
        scene, tasks = scenes[NOW], {name: scene.task for name, scene in scenes.items()}
        tasks[scene.yardstick] = lambda: [
            run(command, root / NOW, env) for command in scene.yardstick_commands
        ]
        seconds = median_seconds(tasks, scene.rounds)
        ratios = (
            f"{seconds[NOW] / seconds[other]:5.2f} of {other} ({seconds[other] * 1000:.0f} ms)"
            for other in (scene.yardstick, EARLIER)
            if other in seconds
        )
        title = make_scene.__name__.replace("_", " ")
        print(f"{title:42} {seconds[NOW] * 1000:6.0f} ms", *ratios, sep="  ", flush=True)


def main(commands):
    with scratch() as (root, env):
        for make_scene in SCENES:
            measure(make_scene, commands, root / make_scene.__name__, env)


if __name__ == "__main__":
    main(releases(__doc__))
