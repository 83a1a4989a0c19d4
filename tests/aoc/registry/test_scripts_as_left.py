"""Scripts as their authors left them. On the input, the answers are 60 and 6000."""

import sys

from support.user import AOC

JARS = "import os\nfrom math import prod\ndef jars(name): return [int(n) for n in open(name)]\n"
BOTH = "print(sum(j))\nprint(prod(j))\n"
READS = "j = jars('input.txt')\n"
RIGHT, UNCLEAR = ["60", "6000"], ["error", "error"]
DAYS = {
    "left on its sample": (f"j = jars('sample.txt')\n{BOTH}", RIGHT),
    "samples that git ignores": (f"jars('gone/test.txt'), jars('ex2.txt')\n{READS}{BOTH}", RIGHT),
    "a file named for the story": (f"j = jars('pebbles.txt')\n{BOTH}", RIGHT),
    "its own copy of this input": (f"j = jars('mine.txt')\n{BOTH}", RIGHT),
    "an input cut in two": (f"j = jars('pebbles.txt') + jars('lids.txt')\n{BOTH}", ["skipped"] * 2),
    "a pasted input beside the sample": (
        f"jars('sample.txt')\nj = [7, 8]\n{BOTH}",
        ["skipped", "skipped"],
    ),
    "the sample before each part": (
        "for f in sum, prod:\n print(f(jars('sample.txt')))\n print(f(jars('input.txt')))",
        RIGHT,
    ),
    "both read before either is solved": (
        f"{READS}s = jars('sample.txt')\nprint(sum(j))\n{READS}print(prod(j))",
        RIGHT,
    ),
    "a cookie that git ignores": (
        f"open('session.cookie')\nassert os.path.exists('data/09')\nj = jars('data/09')\n{BOTH}",
        RIGHT,
    ),
    "a token in a variable, and no last newline": (
        "os.environ['AOC_SESSION']\nimport socket\n"
        "try: socket.getaddrinfo('127.0.0.1', 80)\n"
        "except OSError: j = [int(n) for n in open('input.txt').read().split('\\n')]\n" + BOTH,
        RIGHT,
    ),
    "a path from Windows": (f"j = jars('..\\\\data\\\\input.txt')\n{BOTH}", RIGHT),
    "a prompt for the file": (f"j = jars(input('Which file? '))\n{BOTH}", RIGHT),
    "parts that print, for a runner": (
        "def part1(path): print(sum(jars(path)))\ndef part2(path): print(prod(jars(path)))",
        RIGHT,
    ),
    "a main for a runner": (f"def main():\n {READS} print(sum(j), prod(j))", RIGHT),
    "variables for a runner": (f"{READS}p1 = sum(j)\np2 = prod(j)", RIGHT),
    "part 2 under its heading": (
        f"# Part 1\n{READS}# Part 2\nprint(prod(j))",
        ["unsolved", "6000"],
    ),
    "part 1, by its name": (f"{READS}p1, p2 = sum(j), 7\nprint(p1)", ["60", "unsolved"]),
    "an old name for part 1": (f"def part1():\n {READS} print(prod(j))\npart1()", UNCLEAR),
    "an old heading for part 1": (f"# Part 1\n{READS}print(prod(j))", UNCLEAR),
    "two values for part 1": (f"# Part 1\n{READS}print(3)\nprint(sum(j))\n# Part 2", ["error"]),
    "a template's zero": (f"{READS}print('Part 1:', sum(j), 'Part 2:', 0)", ["60", "unsolved"]),
    "one value twice": (f"{READS}print(sum(j))\nprint(sum(j))", ["60", "error"]),
    "its author's answers asserted": (
        f"{READS}a = sum(j)\nprint(a)\nassert a == 512\nprint(prod(j))",
        RIGHT,
    ),
    "another assertion": (
        f"{READS}a = sum(j)\nprint(a)\nassert a == 512\nassert len(j) == 999\nprint(prod(j))",
        ["60", "error"],
    ),
    "a sample's answer, then one part's": (
        f"{READS}test = [2, 3]\nprint(sum(test))\nprint(sum(j))",
        UNCLEAR,
    ),
    "no last newline, then a crash": (
        "print(sum(map(int, open(0).read().split('\\n'))))\n1 / 0",
        ["60", "error"],
    ),
}
FILES = {"sample.txt": "2\n3\n4", "pebbles.txt": "5\n6", "lids.txt": "7", "mine.txt": "10\n20\n30"}


def test_each_is_read_rightly_or_not_at_all(user):
    names = {f"{2022 + at // 20}/{at % 20 + 1:02}": name for at, name in enumerate(DAYS)}
    for puzzle, name in names.items():
        user.write(f"src/{puzzle.replace('/', '-')}.py", JARS + DAYS[name][0])
        user.write(f"inputs/{puzzle}.txt", "10\n20\n30\n")
    for name, text in FILES.items():
        user.write(f"src/{name}", text)
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{year}-{day}.py"')
    outcome = user.aoc("run", "all", "--json", expect=1)
    found = {name: [] for name in DAYS}
    for puzzle, status, answer in outcome.column("puzzle", "status", "answer"):
        found[names[puzzle]].append(answer if status == "ok" else status)
    assert found == {name: expected for name, (_, expected) in DAYS.items()}
    assert "(Again, with the input in place of sample.txt.)" in outcome.err
    assert {name: user.read(f"src/{name}") for name in FILES} == FILES


def test_the_known_part_1_checks_a_part_2_that_is_read_by_position(user):
    user.write("days/day01.py", JARS + READS + BOTH)
    user.write("inputs/2023/01.txt", "10\n20\n30\n")
    user.aoc("run", 1, "--part", 1, "--save")
    user.write("days/day01.py", f"{JARS}{READS}print(prod(j))\nprint(len(j))")
    outcome = user.aoc("run", 1, "--part", 2, expect=1)
    assert "the first is not the answer to part 1" in outcome.text


def test_a_dropped_in_part1_is_given_lines_if_its_own_main_gives_it_lines(user):
    part1 = "import sys\ndef part1(lines): return len(lines)\n"
    guard = "if __name__ == '__main__':"
    mains = [
        f"{guard} print(part1(open('input.txt').readlines()))",
        f"def main(lines): print(part1(lines))\n{guard} main(sys.stdin.read().split())",
        f"from aocd import lines\n{guard} print(part1(lines))",
        f"from kit import read_lines\n{guard} print(part1(read_lines()))",
    ]
    user.write("kit.py", "def read_lines(): return list(open(0))")
    for day, main in enumerate(mains, 1):
        user.day(number=day, examples=None, input="10\n20\n30\n")
        user.write(f"days/day{day:02}_friend.py", part1 + main)
    outcome = user.aoc("run", "all", "--impl", "friend", "--part", 1, "--json")
    assert outcome.column("answer") == ["3"] * len(mains)


def test_a_plain_day_loads_none_of_the_rules_for_other_layouts(user):
    user.day(input="10\n20\n30\n")
    loaded = user.aoc("run", 1, program=[sys.executable, "-X", "importtime", *AOC[1:]]).err
    assert "aoc.registry.shapes" in loaded
    for name in ("habits", "patterns", "entry_checks", "scripts", "clues", "leftovers"):
        assert f"aoc.registry.{name}" not in loaded
