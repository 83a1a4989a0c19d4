"""A workspace with one program that sums its input: 9 on the example, and 60 on the input."""

from support.scripts import write_example

INPUT = "10\n20\n30\n"
READ = "text = open('input.txt').read()\n"
SUM = "\nprint('Part 1:', sum(map(int, text.split())))\n"


def bring(user, source, file="day01/solve.py", keys=""):
    user.write(file, source)
    user.write("inputs/2023/01.txt", INPUT)
    write_example(user, 9)
    pattern = file.replace("01", "{day}")
    user.extend("pyproject.toml", f'[[tool.aoc.solutions]]\nfiles = "{pattern}"\n{keys}')


def answer_of(user, command):
    return user.aoc(command, 1, "--json", expect=None).json["results"][0]["answer"]
