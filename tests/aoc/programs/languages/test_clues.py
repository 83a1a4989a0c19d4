"""What the source of a program in another language says about its files."""

import os
from pathlib import Path

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.programs.languages.clues import absolute_path_in, clues_in
from support.user import posix_only


@posix_only
@pytest.mark.parametrize(
    ("code", "is_found"),
    [
        ('#define OUT "FOLDER/out.txt"', True),
        ("sort input.txt >FOLDER/out.txt", True),
        ('getResource("/input.txt"); fopen("/dev/stdin", "r"); x = a /b;', False),
    ],
)
def test_an_absolute_path_is_noticed_far_from_the_line_that_writes_it(tmp_path, code, is_found):
    (source := tmp_path / "solve.c").write_text(code.replace("FOLDER", str(tmp_path)))
    assert absolute_path_in(str(source), []) == (f"{tmp_path}/out.txt" if is_found else None)


def test_a_name_that_is_passed_to_a_part_is_taken_for_the_input(tmp_path):
    (source := tmp_path / "main.rs").write_text('fn main() { show(part1("input")); }\nread(f);')
    assert clues_in(source, tmp_path, tmp_path, PuzzleId(2023, 1)).path == "input"


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('open("input.txt")', "day04/input.txt"),
        ('open("input")', "day04/input"),
        ('open("day04/input.txt")', "day04/input.txt"),
        ('open("../inputs/4.txt")', "inputs/4.txt"),
        ('read(__dirname + "/in.txt")', "day04/in.txt"),
        ('read(path.join(__dirname, "input.txt"))', "day04/input.txt"),
        ('open(false ? "input4.txt" : "input.txt")', "day04/input.txt"),
        ("//go:embed input.txt", "day04/input.txt"),
        ('// open("old.txt")\nopen("calories.txt")\nopen("out.txt", "w")', "day04/calories.txt"),
        ('open("input.txt")\n#[test]\nfn t() {\n  open("04.txt")\n}', "day04/input.txt"),
        ('open("stacks.txt"); open("moves.txt")', "standard input"),
        ('open("test.txt")', "standard input"),
        ('cin >> n; open("primes.txt")', "standard input"),
        ('import "./input"; scanf("%d", &n)', "standard input"),
        ("int main(int argc, char *argv[]) { fopen(argv[1]); }", "argument"),
    ],
)
def test_the_input_path_is_found_in_the_source(user, code, found):
    file = user.write("day04/solve.c", code)
    intake = clues_in(file, file.parent, user.root, PuzzleId(2023, 4))
    how = "argument" if intake.takes_argument else "standard input"
    path = intake.path and Path(os.path.relpath(intake.folder / intake.path, user.root))
    assert (path.as_posix() if path else how) == found
