"""Core by itself, with no discovery plugged in, takes an empty folder to a day's solutions."""

import sys

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.model.job import Progress
from aoc.setting_up.init import carry_out, plan_workspace
from aoc.setting_up.new import start_alternative, start_day
from aoc.workspace.outline import NO_INTERPRETER, generator_of, implementation_names, solutions_in
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace

PUZZLE = PuzzleId(2022, 3)


@pytest.fixture
def workspace(tmp_path):
    carry_out(plan_workspace(tmp_path / "fresh", 2022))
    workspace = find_workspace(tmp_path / "fresh" / "inputs")
    start_day(workspace.registry.planned(PUZZLE))
    return workspace


def test_a_new_day_has_parts_alternatives_siblings_and_a_generator(workspace):
    with (workspace.root / "days/day03.py").open("a") as module:
        module.write("def part2_heap(lines): ...\ndef generate(rng, size): ...\n")
    start_alternative(Session(workspace, Progress()), "3", "fast")
    day = workspace.registry.find(PUZZLE)
    solutions = [found for file in day.files for found in solutions_in(day, file, NO_INTERPRETER)]
    assert [(found.name, found.kind.function, found.kind.parse) for found in solutions] == [
        ("default", "part1", "always"),
        ("default", "part2", "always"),
        ("heap", "part2_heap", "always"),
        ("fast", "part1", "always"),
        ("fast", "part2", "always"),
    ]
    assert implementation_names(day) == ["default", "heap", "fast"]
    assert generator_of(day, lambda _: NO_INTERPRETER).file == day.path


def test_any_other_file_is_left_to_the_discovery(workspace):
    (workspace.root / "days/day03.py").write_text("print(input())")
    day = workspace.registry.find(PUZZLE)
    with pytest.raises(SetupError, match="not a plain day"):
        solutions_in(day, day.files[0], NO_INTERPRETER)


@pytest.mark.parametrize("folder", ["days", "days/y2019"])
def test_a_helper_beside_the_day_is_imported_by_its_name_and_is_no_puzzle(user, folder):
    puzzle = "2019/01" if "y2019" in folder else "2023/01"
    user.write(f"{folder}/day01.py", "from intcode import VM\ndef part1(text): return VM + 1")
    user.write(f"{folder}/day01.toml", "[[example]]\ninput = 'x'\npart1 = 8")
    user.write(f"{folder}/intcode.py", "VM = 7")
    for command in (["run"], ["test", "all"]):
        assert user.aoc(*command, "-p", 1, "--json").column("puzzle", "answer") == [(puzzle, "8")]
    in_a_notebook = f"import aoc\nfrom {folder.replace('/', '.')}.day01 import VM\nprint(VM)"
    assert user.aoc("-c", in_a_notebook, program=[sys.executable]).out == "7\n"
