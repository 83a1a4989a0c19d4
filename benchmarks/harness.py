"""What the benchmarks share: scratch workspaces, and timing commands in turn."""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

CHECKOUT = Path(__file__).parents[1]
AOC = [shutil.which("aoc", path=Path(sys.executable).parent)]
# Nothing listens here, so a request that should not be made fails on this machine.
NOWHERE = "http://127.0.0.1:9"
NOW, EARLIER = "now", "earlier"


def releases(description):
    """The `aoc` commands to measure, by name: this checkout's, and the one given as `--earlier`."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--earlier",
        metavar="AOC",
        help="the `aoc` command of an earlier release, in an environment of its own",
    )
    earlier = parser.parse_args().earlier
    if earlier is None:
        return {NOW: AOC}
    if not (found := shutil.which(earlier)):
        parser.error(f"{earlier} is not a command. Give a path such as old/.venv/bin/aoc.")
    return {NOW: AOC, EARLIER: [str(Path(found).absolute())]}


@contextmanager
def scratch():
    """A folder, and an environment with no token of the user's and with bytecode caching on."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        dropped = (
            "AOC",
            "ADVENT_OF_CODE",
            "VIRTUAL_ENV",
            "CONDA_PREFIX",
            "PYTHONDONTWRITEBYTECODE",
            "PYTHONUNBUFFERED",
        )
        env = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
        env |= {"HOME": name, "USERPROFILE": name, "AOCD_DIR": f"{name}/aocd"}
        env |= {"AOC_BASE_URL": NOWHERE, "http_proxy": NOWHERE, "https_proxy": NOWHERE}
        yield Path(name), env


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def day7_workspace(root):
    write(root / "pyproject.toml", "[tool.aoc]\nyear = 2023\n")
    for file in (CHECKOUT / "days").glob("day07*"):
        write(root / "days" / file.name, file.read_text(encoding="utf-8"))
    return root


def solved_day7(aoc, root, env):
    """A workspace in which day 7 has a stored input of 1,000 hands, and known answers."""
    write(day7_workspace(root) / "inputs/2023/07.txt", hands(1000, random.Random(0)))
    run([*aoc, "run", "7", "--save"], root, env)
    return root


def hands(count, rng):
    """Like a real input: bids up to 1,000, and no hand twice while there are enough to go round."""
    numbers = (
        rng.sample(range(13**5), count) if count < 13**5 else rng.choices(range(13**5), k=count)
    )
    cards = ("".join("23456789TJQKA"[n // 13**place % 13] for place in range(5)) for n in numbers)
    return "\n".join(f"{hand} {rng.randint(1, 1000)}" for hand in cards)


def run(command, cwd, env):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def medians(tasks, rounds):
    """Each task's median seconds. They take turns, after one round to warm the caches."""
    times = {name: [] for name in tasks}
    for _ in range(rounds + 1):
        for name, task in tasks.items():
            began = time.perf_counter()
            task()
            times[name].append(time.perf_counter() - began)
    result = {name: median(samples[1:]) for name, samples in times.items()}
    for name, seconds in result.items():
        print(f"{name:44} {seconds * 1000:10.3f} ms")
    return list(result.values())


def report(what, figure, *, at_most=float("inf"), at_least=0):
    """Prints a figure beside its target, and returns whether it was met."""
    met = at_least <= figure <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{what:44} {figure:10.2f}    target {target}: {'met' if met else 'MISSED'}")
    return met
