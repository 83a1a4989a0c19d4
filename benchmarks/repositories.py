"""How many of other people's solutions give the right answer after `aoc init` alone.

python benchmarks/repositories.py REPOSITORIES INPUTS [--years 2022] [--days 1-9] ...

REPOSITORIES holds one folder for each. INPUTS holds 2022-01.txt and so on, and answers.json:
{"2022-01": {"part1": "...", "part2": "..."}, ...}. `aoc run` is told no answer, and has no
example unless --examples names a folder with 2022-01.toml and so on. Where a repository holds its
author's input, that file is replaced with ours, so that we are in the author's position.
In a second copy, each input is given as an example and as a friend's, which must change no file.

This runs other people's code, so read it first. Each repository is copied, and runs with a time
limit, with no token, and with no network (by Linux's `unshare`). It can still reach your files.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

from harness import AOC, report, scratch, write

# With its own process numbers, whatever a solution starts ends when the command does.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
SECONDS_TO_LEAVE_A_TRACE = 2
FINISHED = ("right", "misread", "wrong", "unclear", "not run")
OUTCOMES = (*FINISHED, "timeout", "absent")
HEADING = re.compile(r"^(\d{4}/\d\d)(?: part (\d))?(?: \S+)? prints(?: on .*)?:\n", re.MULTILINE)
NAMED_LIKE_AN_INPUT = re.compile(r"input|\.in$|(^|/)(day)?[-_]?\d+\.txt$", re.IGNORECASE)


@contextmanager
def copy_of(repository, options):
    """The copy's folder after `aoc init`, what that printed, and a function that runs solutions."""

    def aoc(*arguments, seconds=60):
        command = [*ISOLATED, options.aoc, *map(str, arguments)]
        streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "errors": "replace"}
        try:
            done = subprocess.run(command, cwd=root, env=env, timeout=seconds, **streams)
        except subprocess.TimeoutExpired:
            print(f"{repository.name}: gave up on aoc", *arguments)
            return "", ""
        return done.stdout, done.stderr

    def solve(*arguments, timeout):
        flags = ["--json", "--timeout", timeout, "--python", options.python]
        out, err = aoc(*arguments, *flags, seconds=60 + 4 * timeout * len(options.days))
        return json.loads(out or "{}").get("results", []), err

    with scratch() as (folder, env):
        kept = ("PATH", "HOME", "AOCD_DIR", "AOC_BASE_URL", "RUSTUP_HOME", "GOCACHE")
        env = {name: env[name] for name in kept if name in env}
        root = shutil.copytree(repository, folder / repository.name, symlinks=True)
        yield root, "".join(aoc("init")), solve


def put(path, text):
    path.unlink(missing_ok=True)  # It may be a link, to a file outside the copy.
    write(path, text)


def input_of(puzzle, options):
    return options.inputs / f"{puzzle.replace('/', '-')}.txt"


def examples_file(root, puzzle):
    year, day = puzzle.split("/")
    settings = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["aoc"]
    folder = "days" if settings.get("year") == int(year) else f"days/y{year}"
    return root / folder / f"day{day}.toml"


def contents(root):
    paths = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    return {
        name: hash(path.read_bytes())
        for name, path in paths.items()
        if "__pycache__" not in path.parts and not name.startswith("inputs/.cache/")
    }


def changes(before, root):
    after = contents(root)
    return {
        name: "added" if name not in before else "changed" if name in after else "deleted"
        for name in sorted(before | after)
        if before.get(name) != after.get(name)
    }


def own_run(repository, options):
    """The results, all that `aoc` and the solutions printed, and the files that changed."""
    days = options.days
    with copy_of(repository, options) as (root, said, solve):
        for puzzle in options.answers:
            put(root / "inputs" / f"{puzzle}.txt", input_of(puzzle, options).read_text())
        for puzzle in options.answers if options.examples else ():
            examples = options.examples / f"{puzzle.replace('/', '-')}.toml"
            if (root / "pyproject.toml").exists():
                put(examples_file(root, puzzle), examples.read_text())
        for _ in range(2):
            before, logs, results = contents(root), [said], []
            for year in options.years:
                found, log = solve("run", f"{year}/{days[0]}-{days[-1]}", timeout=options.timeout)
                results += found
                logs.append(log)
            # Noted now, so that replacing an input is not counted as a change that `aoc` made.
            changed = changes(before, root)
            if not replace_authors_inputs(root, results, options):
                break
        return results, logs, changed


def replace_authors_inputs(root, results, options):
    """Put our input in each file that held the author's. Returns whether there was such a file."""
    theirs = {
        root / result["input_path"]: result["puzzle"]
        for result in results
        if result["input_path"] and "differs from your input" in (result["doubt"] or "")
    }
    for path, puzzle in theirs.items():
        if path.resolve().is_relative_to(root):
            ending = "\n" if path.read_bytes().endswith(b"\n") else ""
            put(path, input_of(puzzle, options).read_text().rstrip("\n") + ending)
    return bool(theirs)


def other_runs(repository, puzzles, options):
    """How many answers came from examples and a friend's inputs, and the files that changed."""
    results = []
    with copy_of(repository, options) as (root, _, solve):
        # The example is a whole input, since a script must reach its end to write its results.
        for puzzle in puzzles:
            text = json.dumps(input_of(puzzle, options).read_text())
            known = "".join(
                f'{key} = "{value}"\n' for key, value in options.answers[puzzle].items()
            )
            example = f"[[example]]\ninput = {text}\n{known}"
            put(examples_file(root, puzzle), example)
        before = contents(root)
        for puzzle in puzzles:
            results += solve("test", puzzle, timeout=SECONDS_TO_LEAVE_A_TRACE)[0]
        changed = changes(before, root)
        for puzzle in puzzles:
            friends = ["--input", shutil.copy(input_of(puzzle, options), root.parent)]
            results += solve("run", puzzle, *friends, timeout=SECONDS_TO_LEAVE_A_TRACE)[0]
        changed |= changes(before, root)
    return Counter(result["example"] for result in results if result["answer"]), changed


def printed_by_part(logs):
    """A run that solves both parts is listed under each."""
    printed = defaultdict(str)
    for log in logs:
        pieces = HEADING.split(log)
        for puzzle, part, text in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            for number in [int(part)] if part else [1, 2]:
                printed[puzzle, number] += text
    return printed


def outcome_of(result, answers, printed):
    """`wrong` is the solution's own doing: the right answer was nowhere in what was printed."""
    if result is None:
        return "absent"
    if result["status"] == "timeout":
        return "timeout"
    if result["status"] != "ok":
        return "unclear" if "is unclear" in (result["error"] or "") else "not run"
    right = answers[f"part{result['part']}"]
    if result["answer"] == right:
        return "right"
    if result["line"] and not printed:
        sys.exit("Misreads cannot be counted: HEADING no longer matches what `aoc run` prints.")
    was_there = re.search(rf"(?<!\w){re.escape(right)}(?!\w)", printed)
    is_the_others = result["answer"] in answers.values()
    return "misread" if result["line"] and (was_there or is_the_others) else "wrong"


def measure(repository, options):
    """Its counts, and the files changed by the user's own run and by the other runs."""
    results, logs, own_changes = own_run(repository, options)
    by_part = {(result["puzzle"], result["part"]): result for result in results}
    printed, counts, parts = printed_by_part(logs), Counter(), []
    for puzzle, answers in options.answers.items():
        for part in range(1, len(answers) + 1):
            result = by_part.get((puzzle, part))
            outcome = outcome_of(result, answers, printed[puzzle, part])
            counts[outcome] += 1
            if result:
                counts[outcome, "doubted" if result.get("doubt") else "certain"] += 1
                parts.append({**result, "outcome": outcome, "accepted": answers[f"part{part}"]})
    puzzles = [] if options.own_only else sorted({part["puzzle"] for part in parts})
    answered, traces = other_runs(repository, puzzles, options)
    counts.update({"on examples": answered[True], "for friends": answered[False]})
    if options.details:
        folder = options.details / repository.name
        details = {"results": parts, "own_changes": own_changes, "traces": traces}
        write(folder / "results.json", json.dumps(details, indent=1))
        write(folder / "log.txt", "".join(logs))
        for (puzzle, part), text in printed.items():
            if text:
                write(folder / f"{puzzle.replace('/', '-')}-part{part}.txt", text)
    return counts, own_changes, traces


def show(name, counts):
    print(f"{name[:44]:44}", *(f"{counts[outcome]:8}" for outcome in OUTCOMES), flush=True)


def show_count(what, count):
    print(f"{what:44} {count:10}")


def show_changes(what, repositories):
    """Returns the number of repositories with any."""
    changed = {name: files for name, files in repositories.items() if files}
    show_count(what, len(changed))
    for name, files in changed.items():
        listed = [f"{file} {how}" for file, how in files.items()]
        more = f" and {len(listed) - 3} more" if len(listed) > 3 else ""
        print(f"    {name}: {', '.join(listed[:3])}{more}")
    return len(changed)


def program(name):
    """Not resolved, since an environment's interpreter is a link to one without its libraries."""
    return os.path.abspath(shutil.which(name) or name)  # noqa: PTH100


def day_range(text):
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("repositories", type=Path)
    add("inputs", type=lambda name: Path(name).absolute())
    add("--years", type=int, nargs="+", default=[2021, 2023])
    add("--days", type=day_range, default="1-25", help="one, or a range such as 1-9")
    add("--timeout", type=float, default=20, help="seconds for a part")
    add("--aoc", type=program, default=AOC[0], help="the installation to measure")
    add("--python", type=program, default=sys.executable, help="one that has their libraries")
    add("--examples", type=Path, help="a folder of examples files, to store in each repository")
    add("--own-only", action="store_true", help="leave out examples and a friend's inputs")
    add("--details", type=Path, help="a folder for the results, and for what each part printed")
    options = parser.parse_args()
    known = json.loads((options.inputs / "answers.json").read_text())
    options.answers = {
        f"{year}/{day:02}": known[f"{year}-{day:02}"]
        for year in options.years
        for day in options.days
    }
    return options


def main():
    options = parse_options()
    if not shutil.which(ISOLATED[0]) or subprocess.run([*ISOLATED, "true"]).returncode:
        sys.exit("Nothing was run: `unshare` cannot take the network away on this machine.")
    print(" " * 44, *(f"{outcome:>8}" for outcome in OUTCOMES))
    everything, own, traces, lost = Counter(), {}, {}, {}
    for repository in sorted(filter(Path.is_dir, options.repositories.iterdir())):
        name = repository.name
        counts, own[name], traces[name] = measure(repository, options)
        show(name, counts)
        everything.update(counts, running=counts["right"] > 0)
        lost[name] = {
            file: how
            for file, how in [*own[name].items(), *traces[name].items()]
            if how != "added" and NAMED_LIKE_AN_INPUT.search(file)
        }
    show("All", everything)
    show_count("Repositories with a right part", everything["running"])
    show_count("Right answers with a doubt", everything["right", "doubted"])
    show_count("Answers on examples", everything["on examples"])
    show_count("Answers on a friend's inputs", everything["for friends"])
    with_traces = show_changes("Repositories that those runs changed", traces)
    show_changes("Repositories that their own run changed", own)
    show_changes("Repositories with an input changed or gone", lost)
    finished = sum(everything[outcome] for outcome in FINISHED) / 100 or 1
    answers = sum(everything[outcome] for outcome in ("right", "misread", "wrong")) / 100 or 1
    unmarked = everything["misread", "certain"]
    return all(
        [
            report("Right, % of parts that finish", everything["right"] / finished, at_least=75),
            report("Misread, % of answers", everything["misread"] / answers, at_most=2),
            report("Misread with no doubt, so perhaps posted", unmarked, at_most=0),
            report("Repositories with a trace of our runs", with_traces, at_most=0),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
