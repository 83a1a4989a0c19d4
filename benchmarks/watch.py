"""From a save to the result under `--watch`, against starting the same command afresh.

python benchmarks/watch.py
"""

import subprocess
import sys

from harness import AOC, day7_workspace, medians, report, run, scratch

COMMAND = [*AOC, "test", "7", "--impl", "default"]


def main():
    with scratch() as (root, env):
        day = day7_workspace(root) / "days/day07.py"
        watcher = subprocess.Popen(
            [*COMMAND, "--watch"],
            cwd=root,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

        def await_result():
            total = next(line for line in watcher.stdout if line.startswith("Total"))
            assert "12 right" in total, total

        def save():
            with day.open("a", encoding="utf-8") as source:
                source.write("# saved\n")
            await_result()

        try:
            await_result()
            tasks = {"save to result": save, "the command afresh": lambda: run(COMMAND, root, env)}
            watched, afresh = medians(tasks, rounds=30)
        finally:
            watcher.terminate()
            watcher.wait()
    return report("save to result / afresh", watched / afresh, at_most=1)


if __name__ == "__main__":
    sys.exit(not main())
