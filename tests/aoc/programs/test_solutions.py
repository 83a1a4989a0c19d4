"""Every shape of solution, through every command. All sum their lines, then multiply them."""

import json
import sys
import textwrap

import pytest

from support.comparing import ONE_SAMPLE
from support.user import PEBBLE_EXAMPLES, PEBBLES

JARS = "from math import prod\n\ndef jars(lines):\n    return [int(n) for n in lines]\n\n"
BARE = "print(sum(j))\nprint(prod(j))\n"
C = r"""
    #include <stdio.h>
    int main(int count, char **words) {
        FILE *input = count > 1 ? fopen(words[1], "r") : stdin;
        long jar, sum = 0, product = 1;
        while (fscanf(input, "%ld", &jar) == 1) sum += jar, product *= jar;
        printf("Part 1: %ld\nPart 2: %ld\n", sum, product);
    }
"""
C_ENTRY = """
    [[tool.aoc.solutions]]
    name = "c"
    files = "it's $HOME/{day}.c"
    build = "cc {file} -o {build}/day"
    run = "{build}/day {input}"
"""
# Each is the whole of a day, in `src/dayNN/`.
SHAPES = {
    "pair": {"go.py": "def solve(text):\n j = jars(text.split())\n return sum(j), prod(j)"},
    "yields": {"go.py": "def solve(lines):\n yield sum(jars(lines))\n yield prod(jars(lines))"},
    "other names": {"go.py": "def p1(f): return sum(jars(f))\ndef p2(f): return prod(jars(f))"},
    "longer names": {
        "go.py": "def part1_answer(): return sum(jars(open('input.txt')))\n"
        "def part2_answer(): return prod(jars(open('input.txt')))"
    },
    "given the part": {
        "go.py": "def solve(path, part):\n return (sum if part == 1 else prod)(jars(open(path)))"
    },
    "class": {
        "go.py": """
            class Day:
                def __init__(self, text): self.j = jars(text.splitlines())
                def part_one(self): return sum(self.j)
                def part_two(self): return prod(self.j)
        """
    },
    "class with a base that reads": {
        "go.py": """
            from ..base import Base
            class Day(Base):
                def part_a(self): return sum(jars(self.lines))
                def part_b(self): return prod(jars(self.lines))
        """
    },
    "class with a base that is given the text": {
        "go.py": """
            from src.given import Given
            class Day(Given):
                def solve_part_one(self): return sum(jars(self.text.split()))
                def solve_part_two(self): return prod(jars(self.text.split()))
        """
    },
    "descriptor 0": {"go.py": f"j = jars(open(0))\n{BARE}"},
    "argument": {"go.py": f"import sys\nj = jars(open(sys.argv[1]))\n{BARE}"},
    "argument that a helper wants": {"go.py": f"import cli\nj = jars(cli.lines())\n{BARE}"},
    "downloader": {
        "go.py": "from pathlib import Path\nfile = Path(__file__).parent / 'input.txt'\n"
        f"if not file.exists(): raise SystemExit('downloading')\nj = jars(file.open())\n{BARE}"
    },
    "no last newline": {"go.py": f"j = jars(open('in.txt').read().split('\\n'))\n{BARE}"},
    "aocd": {
        "go.py": "from aocd import data, submit\nj = jars(data.split())\n"
        "submit(sum(j), part='a')\nsubmit(prod(j), part='b')"
    },
    "aocd's puzzle": {
        "go.py": "from aocd.models import Puzzle\np = Puzzle(2023, DAY)\n"
        "j = jars(p.input_data.split())\np.answer_a = sum(j)\np.answer_b = prod(j)"
    },
    "a script for each part": {
        "part1.py": "print('total', sum(jars(open('input'))))",
        "part2.py": f"j = jars(open('input'))\n{BARE}",
    },
    "a second script for part 2": {
        "go.py": "print(sum(jars(open(0))))",
        "go_2.py": "print(prod(jars(open(0))))",
    },
    "after debugging": {"go.py": "j = jars(open(0))\nprint(len(j))\nprint(sum(j))\nprint(prod(j))"},
    "the sample first": {
        "go.py": "for j in [2, 3, 4], jars(open(0)):\n print(sum(j))\n print(prod(j))"
    },
    "a package to install": {"go.py": f"import kit\nj = jars(kit.lines())\n{BARE}"},
}
HELPERS = {
    "src/base.py": "class Base:\n def __init__(self): self.lines = open('data/in.txt').readlines()",
    "src/cli.py": "import sys\ndef lines(): return open(*sys.argv[1:] or exit(2))",
    "src/given.py": "class Given:\n def __init__(self, text=None): self.text = text",
    "kit/setup.py": "",
    "kit/kit.py": "def lines(): return open(0)",
}
RIGHT = {1: "60", 2: "6000"}


def add_days(user, shapes):
    for name, text in HELPERS.items():
        user.write(name, text)
    for day, shape in enumerate(shapes, 1):
        for name, source in SHAPES[shape].items():
            source = textwrap.dedent(source).replace("DAY", str(day))
            user.write(f"src/day{day:02}/{name}", JARS + source)
        user.write(f"days/day{day:02}.toml", PEBBLE_EXAMPLES)
        user.write(f"inputs/2023/{day:02}.txt", "10\n20\n30\n")
    user.aoc("init")


def add_c(user, day):
    user.write(f"it's $HOME/{day}.c", C)
    user.extend("pyproject.toml", C_ENTRY)


@pytest.mark.slow
def test_every_shape_runs_and_passes_its_examples_after_init_alone(user, site):
    add_days(user, SHAPES)
    names = dict(enumerate(SHAPES, 1))

    def rows(outcome, key):
        found = outcome.column("puzzle", "part", key)
        return {(names[int(puzzle[-2:])], part): value for puzzle, part, value in found}

    every_part = [(name, part) for name in SHAPES for part in RIGHT]
    ran = user.aoc("run", "all", "--json", "--save", "--force")
    assert rows(ran, "answer") == {(name, part): RIGHT[part] for name, part in every_part}
    assert rows(user.aoc("test", "all", "--json"), "status") == dict.fromkeys(every_part, "right")
    assert site.requests == []
    status = user.aoc("status", "--json", AOC_SESSION="").json["days"][: len(names)]
    assert all(day["file"].startswith("src/") and day["seconds"]["part1"] for day in status)


@pytest.mark.toolchain("cc")
def test_each_kind_is_submitted_once_and_is_an_item_for_pytest(user, site):
    add_days(user, ["yields", "a script for each part", "aocd"])
    add_c(user, 4)
    user.write("days/day04.toml", PEBBLE_EXAMPLES)
    for day in (1, 2, 3, 4):
        user.aoc("submit", day)
    assert [post for post in site.posts if post[0] == 1] == [(1, "60")] * 4
    program = [sys.executable, "-P", "-m", "pytest", "-v", "-p", "no:xdist"]
    out = user.aoc("-k", "example", program=program).out
    assert out.count("PASSED") == 8


@pytest.mark.toolchain("cc")
def test_all_kinds_are_compared_fuzzed_and_scaled_together(user):
    generate = "def generate(rng, size): return '1\\n' * min(size, 3) + rng.choice('23') + '\\n2'"
    user.day(textwrap.dedent(PEBBLES) + generate, input="10\n20\n30\n")
    for name in ("pair", "class", "descriptor 0", "aocd"):
        source = JARS + textwrap.dedent(SHAPES[name]["go.py"])
        user.write(f"days/day01_{name.replace(' ', '')}.py", source)
    add_c(user, 1)
    everyone = {"default", "pair", "class", "descriptor0", "aocd", "c"}
    compared = user.aoc("compare", 1, "-p", 2, "--json", *ONE_SAMPLE)
    assert {*compared.column("impl")} == everyone
    assert {*compared.column("answer")} == {"24", "6000"}
    scaled = user.aoc("compare", 1, "-p", 1, "--scale", *ONE_SAMPLE, "--json").json
    assert {curve["impl"] for curve in scaled["scale"] if curve["points"]} == everyone
    user.write("it's $HOME/1.c", C.replace("sum += jar", "sum += jar == 1 ? 0 : jar"))
    fuzz = ["compare", 1, "-p", 1, "--fuzz", "--seed", 1, "--budget", 40, "--json"]
    answers = user.aoc(*fuzz, expect=1).json["counterexample"]["answers"]
    assert {name for name in everyone if answers[name] != answers["default"]} == {"c"}


@pytest.mark.toolchain("cc")
def test_a_failed_build_shows_the_compilers_message(user):
    add_c(user, 1)
    user.write("inputs/2023/01.txt", "10\n20\n30\n")
    assert user.aoc("run", 1, "--json").column("answer") == ["60", "6000"]
    user.write("it's $HOME/1.c", C.replace("sum += jar", "sum += pebble"))
    text = user.aoc("run", 1, expect=1).text
    assert "The build of it's $HOME/1.c failed" in text
    assert "pebble" in text


def test_the_settings_that_cover_the_rest(user):
    user.write("a/1.py", "print('10 20', sum(map(int, open(0))), 'of 7')")
    user.write("b/2.py", "def part1(x): return len(x)\ndef part2(x): return x[-1]")
    user.write("c/3.py", "print('Part 1:', len(open('my test').read()))")
    user.write("c/my test", "the author's")
    user.write("d/4.txt", "")
    user.write(
        "run.py", "import sys\nprint('?ab'.index(sys.argv[2]) * int(open(sys.argv[1]).readline()))"
    )
    entries = [
        {"files": "a/{day}.py", "answers": r"(?P<part1>\d+) of (?P<part2>\d+)"},
        {"files": "b/{day}.py", "takes": "lines"},
        {"files": "c/{day}.py", "input": "my test", "newline": False},
        {"files": "d/{day}.txt", "run": "{python} run.py {input} {part:a}"},
    ]
    for day, entry in enumerate(entries, 1):
        keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items())
        user.extend("pyproject.toml", f"[[tool.aoc.solutions]]\n{keys}")
        user.write(f"inputs/2023/0{day}.txt", "10\n20\n30\n")
    answers = user.aoc("run", "all", "--json").column("answer")
    assert answers == ["60", "7", "3", "30", "8", None, "10", "20"]


def test_what_is_not_plainly_an_answer_is_not_taken_for_one(user, site):
    sources = [
        "print([len(input())])",
        "print('Part 1:', 10 + 20 + 30)",
        "print(sum(map(int, open(0))))\n1 / 0",
        "print('Part 2:', len(input()))",
        "import math\nprint(math.prod(map(int, open(0))))",
    ]
    for day, source in enumerate(sources, 1):
        user.write(f"day{day}.py", source)
        user.write(f"inputs/2023/0{day}.txt", "10\n20\n30\n")
    user.write("days/day05.toml", PEBBLE_EXAMPLES)
    user.write("day7.py", sources[-1])
    user.write("inputs/2023/07.txt", "10\n20\n")
    user.write("day6b.py", "print(input())\nprint(7)\n1 / 0")
    user.write("inputs/2023/06.txt", "10\n")
    user.aoc("init")
    outcome = user.aoc("run", "all", "--json", expect=1)
    rows = outcome.column("puzzle", "part", "status", "answer")
    assert [(int(day[-1]), *rest) for day, *rest in rows if rest[1] != "unsolved"] == [
        (1, 1, "error", None),
        (1, 2, "error", None),
        (2, 1, "skipped", "60"),
        (3, 1, "ok", "60"),
        (3, 2, "error", None),
        (4, 2, "ok", "2"),
        (5, 2, "ok", "6000"),
        (6, 2, "error", None),
        (7, 1, "error", None),
        (7, 2, "error", None),
    ]
    unclear = outcome.json["results"][0]
    assert unclear["error"].split()[-1] == "[2]"
    assert "answers = " in unclear["hint"]
    assert user.aoc("run", 7, "--part", 1, "--json").column("answer") == ["200"]
    assert "never read" in user.aoc("submit", 2, expect=1).text
    assert site.posts == []
    user.aoc("submit", 2, "--force")
    assert site.posts == [(1, "60")]
