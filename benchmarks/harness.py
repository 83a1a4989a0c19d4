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


def run_for_memory(command, cwd, env):
    """Run a command, and return the peak bytes of its largest process. Windows cannot tell."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, cwd=cwd, env=env, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed, with status {process.returncode}.")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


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


def time_and_memory(commands, rounds):
    """Each command's median seconds, and its median peak bytes, as two tables by name.

    `commands` gives, for each name, the arguments of `run_for_memory`.
    """
    peaks = {name: [] for name in commands}

    def task(name):
        return lambda: peaks[name].append(run_for_memory(*commands[name]))

    seconds = medians({name: task(name) for name in commands}, rounds)
    memory = {name: median(samples) for name, samples in peaks.items()}
    for name, peak in memory.items():
        print(f"{name:44} {peak / 1e6:10.1f} MB")
    return dict(zip(commands, seconds, strict=True)), memory


def is_no_worse(what, figures):
    """Reports a time or a size against the earlier release's, if that was measured too."""
    if EARLIER not in figures:
        return True
    return report(f"{what}: now / earlier", round(figures[NOW] / figures[EARLIER], 2), at_most=1)


def report(what, figure, *, at_most=float("inf"), at_least=0):
    """Prints a figure beside its target, and returns whether it was met."""
    met = at_least <= figure <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{what:44} {figure:10.2f}    target {target}: {'met' if met else 'MISSED'}")
    return met
