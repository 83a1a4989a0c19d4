"""Programs in other languages that find their input beside their source."""

import os
from pathlib import Path

import pytest

from support.scripts import INPUT, files, source, write_example

# Read on import, since each test has a home of its own, in which rustup finds no toolchain.
RUSTUP_HOME = os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup"))
PROGRAMS = {
    "node": ("reads_beside_itself.js", 'run = "node {file}"'),
    "rustc": (
        "includes_its_input.rs",
        'build = "rustc {file} -o {build}/day"\nrun = "{build}/day"',
    ),
}


@pytest.fixture(params=[pytest.param(tool, marks=pytest.mark.toolchain(tool)) for tool in PROGRAMS])
def program(request, user):
    name, commands = PROGRAMS[request.param]
    file = f"solve{Path(name).suffix}"
    user.env["RUSTUP_HOME"] = RUSTUP_HOME
    user.write(f"day01/{file}", source(f"commands/{name}"))
    entry = f'files = "day{{day}}/{file}"\ninput = "day{{day}}/input.txt"\n{commands}'
    user.extend("pyproject.toml", f"[[tool.aoc.solutions]]\n{entry}\n")
    write_example(user, 9, 4)


@pytest.mark.usefixtures("program")
@pytest.mark.parametrize("input_path", ["day01/input.txt", "inputs/2023/01.txt"])
def test_each_case_reaches_the_program_and_leaves_no_trace(user, input_path):
    user.write(input_path, INPUT)
    user.write("friend.txt", "5\n6\n")
    user.aoc("init")
    before = files(user.root)
    for arguments, answers in [
        (["test", 1], ["9", "4"]),
        (["run", 1], ["60", "30"]),
        (["run", 1, "--input", "friend.txt"], ["11", "6"]),
    ]:
        assert user.aoc(*arguments, "--json").column("answer") == answers
        if arguments == ["run", 1]:  # The user's own run gets its missing input file.
            before["day01/input.txt"] = INPUT.encode()
            before.pop(".gitignore", None)
        assert files(user.root) == before
